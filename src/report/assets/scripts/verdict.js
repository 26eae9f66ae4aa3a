// The panel that tells about the current move.

import { badge, html } from "./dom.js";
/** @import { Other, Ply } from "./types" */

/**
 * A line whose moves can be clicked.
 * @param {Other} other
 * @param {number} depth How many of its moves are on the board.
 */
export function lineView({ title, eval: value, line }, depth) {
  const moves = line.map(({ text }, at) =>
    html("button", { "data-depth": at + 1, "aria-current": String(at + 1 === depth) }, text),
  );
  return html(
    "div",
    { class: "line eval" },
    html("span", { class: "caption" }, title, value && html("b", {}, value.score)),
    ...moves,
  );
}

/**
 * @param {Ply} ply
 * @param {number} depth How many moves of its other line are on the board.
 */
export function verdictView({ step, eval: value, verdict, other, facts, comment, spent }, depth) {
  return [
    html(
      "header",
      { class: verdict?.label ?? "" },
      verdict && badge(verdict),
      html("h2", {}, step.text),
      verdict && html("span", { class: "name eval" }, verdict.name),
      value && html("span", { class: "score eval" }, value.score),
    ),
    verdict?.reason && html("p", { class: "reason eval" }, verdict.reason),
    other && lineView(other, depth),
    depth > 0 && html("button", { class: "link", "data-action": "leave" }, "Back to the game (Esc)"),
    // Comments give verdicts away as surely as scores do.
    comment && html("blockquote", { class: "eval" }, comment),
    value && html("p", { class: "faint eval" }, value.words),
    html(
      "p",
      { class: "facts faint" },
      spent && html("span", {}, `Played in ${spent.text}`),
      ...facts.map((fact) => html("span", { class: "eval" }, fact)),
    ),
  ];
}
