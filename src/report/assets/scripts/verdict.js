// What the panel says of the position on the board.

import { html } from "./dom.js";
import { annotation, badge, classBadge, markedText, run, signs, worded } from "./notation.js";
import { isExplanation, moveText, subjectOf } from "./tree.js";
/** @import { Child } from "./dom.js" */
/** @import { Branch, Node } from "./tree.js" */

/** @type {Record<Branch["kind"], string>} */
export const TITLES = {
  game: "Game",
  variation: "Variation",
  refutation: "Refutation",
  better: "Better",
  other: "Best other move",
  choice: "The engine’s choice",
};

/** The list of moves has the rest of a variation. */
const QUOTED = 8;

/** @type {(branch: Branch) => string | undefined} That of the move which a line proposes, or refutes. */
export const scoreOf = ({ kind, about, nodes }) => (kind === "refutation" ? about : nodes[0])?.data.eval?.score;

/** @type {(branch: Branch) => HTMLElement} One of the engine's lines, whose moves can be clicked. */
export function lineView(branch) {
  const [{ kind, nodes }, score] = [branch, scoreOf(branch)];
  const caption = html("span", { class: "caption" }, TITLES[kind], score && html("b", {}, score));
  return html("p", { class: `line ${kind} eval` }, caption, " ", ...run(nodes));
}

/** @type {(node: Node) => HTMLElement} The move, its label and class, and the position's score. */
export function headline(node) {
  const { verdict, class: name, eval: value } = node.data;
  return html(
    "header",
    { class: verdict?.label ?? "" },
    verdict && badge(verdict),
    html("h2", {}, moveText(node), signs(node)),
    verdict && html("span", { class: "name eval" }, verdict.label),
    name && html("span", { class: "kind eval" }, classBadge(name), name),
    value && html("span", { class: "score eval" }, value.score),
  );
}

/** @type {(node: Node) => Child} Where a position off the game belongs, with the way back. */
function whereabouts({ branch: { kind, about } }) {
  if (!about) return null;
  const relation = { refutation: "of", better: "than" }[/** @type {string} */ (kind)] ?? "instead of";
  const back = html("button", { class: "link", "data-action": "leave", "data-key": "leave" }, "Back (Esc)");
  return html("p", { class: "whereabouts" }, `${TITLES[kind]} ${relation} ${markedText(about)}`, back);
}

/** @type {(node: Node) => Child[]} */
export function verdictView(node) {
  const subject = subjectOf(node);
  const { eval: value, facts = [], spent } = node.data;
  const reason = subject.data.verdict?.reason;
  const said = annotation(node, ({ nodes }) => [...run(nodes.slice(0, QUOTED)), nodes.length > QUOTED && "…"]);
  const isUnjudged = !value && node.branch.kind === "variation";
  return [
    headline(node),
    whereabouts(node),
    reason &&
      html("p", { class: "reason eval" }, subject !== node && html("b", {}, `${markedText(subject)} `), worded(reason)),
    ...subject.branches.filter(isExplanation).map(lineView),
    // Comments give verdicts away as surely as scores do.
    said.length > 0 && html("blockquote", { class: "eval" }, ...said),
    html(
      "p",
      { class: "facts faint" },
      value && html("span", { class: "eval" }, value.words),
      isUnjudged && html("span", { class: "eval" }, "This position has no score."),
      spent && html("span", {}, `Played in ${spent.text}`),
      ...facts.map((fact) => html("span", { class: "eval" }, fact)),
    ),
  ];
}
