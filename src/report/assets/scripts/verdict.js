// The panel that tells about the current move.

import { badge, html } from "./dom.js";
/** @import { Other, Ply } from "./types" */

/** @typedef {"other" | "refutation"} Aside Which of a move's lines. */

/**
 * A line whose moves can be clicked.
 * @param {Other} other
 * @param {number} depth How many of its moves are on the board.
 * @param {Aside} aside
 */
export function lineView({ title, eval: value, line }, depth, aside = "other") {
  const moves = line.map(({ text }, at) =>
    html("button", { "data-aside": aside, "data-depth": at + 1, "aria-current": String(at + 1 === depth) }, text),
  );
  return html(
    "div",
    { class: `line ${aside} eval` },
    html("span", { class: "caption" }, title, value && html("b", {}, value.score)),
    ...moves,
  );
}

/**
 * @param {Ply} ply
 * @param {number} depth How many moves of one of its lines are on the board.
 * @param {Aside} aside
 */
export function verdictView(ply, depth, aside) {
  const { step, verdict, facts, comment, spent } = ply;
  const value = depth ? ply[aside]?.eval : ply.eval;
  const line = (/** @type {Aside} */ which) => ply[which] && lineView(ply[which], which === aside ? depth : 0, which);
  return [
    html(
      "header",
      { class: verdict?.label ?? "" },
      verdict && badge(verdict),
      html("h2", {}, step.text),
      verdict && html("span", { class: "name eval" }, verdict.name),
      ply.class && html("span", { class: "class faint eval" }, ply.class),
      value && html("span", { class: "score eval" }, value.score),
    ),
    verdict?.reason && html("p", { class: "reason eval" }, verdict.reason),
    line("refutation"),
    line("other"),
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
