// Positions of a batch, each a diagram with what happened there and a link to the move.

import { diagram } from "./diagram.js";
import { bdi, html } from "./dom.js";
import { badge, worded } from "./notation.js";
import { gameLink } from "./route.js";
/** @import { Card } from "./types" */

/** @param {Card} card */
export function cardView(card) {
  const { index, ply, verdict, date, chances } = card;
  const href = gameLink(index, { ply });
  const title = [verdict && badge(verdict), " ", worded(card.played), " against ", bdi(card.opponent)];
  const swing = chances.map((chance) => `${Math.round(chance)}%`).join(" → ");
  return html(
    "article",
    {},
    html(
      "a",
      { href, "data-game": index, tabindex: -1, "aria-hidden": "true" },
      diagram(card.fen, card.side, card.shapes),
    ),
    html(
      "div",
      {},
      html("h3", {}, html("a", { href, "data-game": index }, ...title)),
      html("p", {}, worded(card.explanation)),
      html(
        "p",
        { class: "facts faint" },
        html("bdi", { class: "mover" }, card.player),
        html("span", { title: "Win chance" }, swing),
        html("span", {}, date ?? `Game ${index}`),
      ),
    ),
  );
}
