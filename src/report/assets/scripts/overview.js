// The opening page of a batch: one player's charts at a time, and the list of games.

import { diagram } from "./diagram.js";
import { find, findAll } from "./dom.js";
import { GameList } from "./list.js";
import { drawTrend } from "./trend.js";
/** @import { Listing } from "./types" */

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
  for (const it of findAll("[data-fen]")) it.replaceWith(diagram(it.dataset.fen ?? "", it.dataset.side ?? ""));
  if (profiles.length) choose(0);
  find("#to-list")?.addEventListener("click", () => {
    find(".games").scrollIntoView();
    list.heads[0].querySelector("button")?.focus({ preventScroll: true });
  });
}
