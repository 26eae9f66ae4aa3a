// Where the reader is on the overview. Whatever can be returned to has a `data-place`, whose name goes into the address.

import { findAll } from "./dom.js";

const places = () => findAll("[data-place]").filter((place) => place.checkVisibility());

/** @param {Element} element */
function isOnScreen(element) {
  const { top } = element.getBoundingClientRect();
  return top > -1 && top < innerHeight;
}

/** @param {Element} element The place that stands for it: its own, that of its row or card, or its section's. */
export function placeNear(element) {
  const near = element.closest("[data-place], tbody tr, article");
  const place = near?.matches("[data-place]") ? near : near?.querySelector("[data-place]");
  return /** @type {HTMLElement | null | undefined} */ (place)?.dataset.place;
}

/** @param {string | undefined} last The place after scrolling: the same as long as it is on the screen. */
export function placeInView(last) {
  const seen = places().filter(isOnScreen);
  return seen.some(({ dataset }) => dataset.place === last) ? last : scrollY ? seen[0]?.dataset.place : undefined;
}

/**
 * @param {string | undefined} name
 * @param {number} [top] How far the page was scrolled, which Back and reload know and a link does not.
 */
export function returnTo(name, top) {
  const place = places().find(({ dataset }) => dataset.place === name);
  if (top !== undefined || !place) scrollTo(0, top ?? 0);
  if (place?.matches("section") && top === undefined) place.scrollIntoView();
  else if (place && !isOnScreen(place)) place.scrollIntoView({ block: "center" });
  // A phone would open its keyboard.
  if (!(place?.matches("input") && matchMedia("(pointer: coarse)").matches)) place?.focus({ preventScroll: true });
}
