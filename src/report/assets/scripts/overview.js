// The opening page of a batch: one player's charts at a time, and the list of games.

import { Chessground } from "@lichess-org/chessground";
import { find, findAll } from "./dom.js";
import { GameList } from "./list.js";
import { drawTrend } from "./trend.js";
/** @import { Color } from "@lichess-org/chessground/types" */
/** @import { Listing } from "./types" */

/** Draws each small board when it is scrolled to, since each makes the browser lay out the page. */
const diagrams = new IntersectionObserver((seen) => {
  for (const { target } of seen.filter(({ isIntersecting }) => isIntersecting)) {
    const diagram = /** @type {HTMLElement} */ (target);
    const { fen, side } = diagram.dataset;
    Chessground(diagram, { fen, orientation: /** @type {Color} */ (side), viewOnly: true, coordinates: false });
    diagrams.unobserve(diagram);
  }
});

/** @param {Listing[]} games */
export function startOverview(games) {
  const list = new GameList(games);
  const [tabs, profiles] = [findAll(".tabs button"), findAll(".profile")];
  const choose = (/** @type {number} */ chosen) => {
    tabs.forEach((tab, at) => (tab.ariaPressed = String(at === chosen)));
    profiles.forEach((profile, at) => (profile.hidden = at !== chosen));
    drawTrend(profiles[chosen], games);
  };
  tabs.forEach((tab, at) => (tab.onclick = () => choose(at)));
  for (const diagram of findAll(".diagram")) diagrams.observe(diagram);
  if (profiles.length) choose(0);
  find("#to-list")?.addEventListener("click", () => {
    find(".games").scrollIntoView();
    list.heads[0].querySelector("button")?.focus({ preventScroll: true });
  });
}
