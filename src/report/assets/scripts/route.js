// Addresses. All that a view shows is in the fields after `#`: `#game=3&ply=19` within one file, `game-3.html#ply=19`
// in a folder. A game's `from` holds the fields of the overview that led to it.

/** @typedef {Record<string, string | number | undefined>} Fields */

export const layout = document.body.dataset.layout;

/** @returns {Record<string, string>} */
export const currentFields = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** @param {Fields} fields Empty ones are left out. */
export function encode(fields) {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined && value !== "");
  return String(new URLSearchParams(given.map(([name, value]) => [name, String(value)])));
}

/** @type {(index: number, place?: Fields) => string} */
export const gameLink = (index, place = {}) =>
  layout === "whole" ? `#${encode({ game: index, ...place })}` : `game-${index}.html#${encode(place)}`;

/** The way from a game back to the overview, as the reader left it. */
export const homeLink = () => `${layout === "whole" ? "" : "index.html"}#${currentFields().from ?? ""}`;

/** @param {Fields} place In the game that is open. */
export const shareLink = (place) => new URL(`#${encode({ game: currentFields().game, ...place })}`, location.href).href;

/** Browsers limit how often the address may change, so it does at most once in so many milliseconds. */
const PAUSE = 150;
let [timer, written] = [0, -Infinity];

/**
 * Changes the address without a new step in the history.
 * @param {Fields} fields
 * @param {{ state?: unknown, now?: boolean }} options `state` comes back with Back and reload, but is not in a link.
 */
export function replaceFields(fields, { state = null, now = false } = {}) {
  const from = location.href;
  const write = () => {
    written = performance.now();
    if (location.href === from) history.replaceState(state, "", `#${encode(fields)}`);
  };
  clearTimeout(timer);
  if (now || performance.now() - written > PAUSE) write();
  else timer = window.setTimeout(write, PAUSE);
}
