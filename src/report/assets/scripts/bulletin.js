// A round's bulletin. Its words come with the page; its games and diagrams are set when it is first seen or printed.

import { bookView } from "./book.js";
import { diagram } from "./diagram.js";
import { assign, fill, find, findAll, html } from "./dom.js";
import { gameLink } from "./route.js";
import { Tree } from "./tree.js";
/** @import { Article } from "./types" */

/** @param {HTMLElement} root */
export function typesetBulletin(root) {
  if (root.querySelector(".typeset > *")) return;
  find("button", root).onclick = () => print();
  for (const link of findAll("a[data-game]", root)) {
    assign(link, { href: gameLink(Number(link.dataset.game), { ply: link.dataset.ply, from: "view=bulletin" }) });
  }
  for (const figure of findAll("[data-fen]", root)) {
    const { fen = "", shapes = "" } = figure.dataset;
    fill(figure, diagram(fen, "white", JSON.parse(shapes)));
  }
  for (const element of findAll("[data-article]", root)) {
    /** @type {Article} */
    const game = JSON.parse(element.dataset.article ?? "");
    const printed = { ...game, result: game.result.replace(/1\/2/g, "½") };
    fill(
      element,
      ...bookView(new Tree(game.fen, game.plies), printed, { bottom: "white", evals: true }, game.diagrams),
    );
    // Only on a game's own page is there a board for a line's moves.
    for (const button of findAll("button", element)) button.replaceWith(html("span", {}, ...button.childNodes));
  }
  // So that no line ends between a move and its number, in whichever letters.
  for (const words of findAll(".comment, .prizes p", root)) {
    fill(words, words.textContent?.replace(/(?<=\b\d+\.+) /g, "\u00a0"));
  }
}
