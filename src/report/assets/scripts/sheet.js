// The list of moves: the main line in two columns, broken by the author's words and variations.

import { fill, find, findAll, html } from "./dom.js";
import { annotation, badge, classBadge, isAnnotated, signs, words } from "./notation.js";
import { spell } from "./pieces.js";
import { subjectOf } from "./tree.js";
/** @import { Child } from "./dom.js" */
/** @import { Node, Tree } from "./tree.js" */

/** @param {Node} node */
function cell(node) {
  const { san, verdict, class: name, eval: value } = node.data;
  return html(
    "button",
    { "data-node": node.id, class: node.position.turn === "white" ? "black" : "white" },
    html("span", {}, spell(san), signs(node)),
    verdict && badge(verdict),
    name && (name === "miss" || !verdict) && classBadge(name),
    value && html("small", { class: "eval" }, value.score),
  );
}

/**
 * Lists all of a tree's moves, each a button with its `data-node`.
 * @param {HTMLElement} root
 * @param {Tree} tree
 * @param {boolean} annotated Whether the author's words and variations are shown.
 */
export function drawSheet(root, tree, annotated) {
  const [start, ...moves] = tree.main.nodes;
  const notes = (/** @type {Child[]} */ parts) => annotated && parts.length > 0 && html("p", {}, ...parts);
  const parts = [notes(words(start.data.comment))];
  /** @type {HTMLElement | undefined} The row that waits for Black's move. */
  let open;
  for (const node of moves) {
    const row = open ?? html("div", {}, html("span", { class: "number" }, String(parseInt(node.number))));
    row.append(cell(node));
    if (!open) parts.push(row);
    const isBroken = annotated && isAnnotated(node);
    if (isBroken) parts.push(notes(annotation(node)));
    open = node.position.turn === "black" && !isBroken ? row : undefined;
  }
  fill(root, ...parts, !moves.length && html("p", {}, "No moves."));
  // The arrow keys walk through them; Tab would never get past.
  for (const button of findAll("button", root)) button.tabIndex = -1;
}

/**
 * Marks the move that is on the board, or the one that an engine's line there is about.
 * @param {HTMLElement} root
 * @param {Node} node
 */
export function pointSheet(root, node) {
  root.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const subject = subjectOf(node);
  const current = find(`[data-node="${subject.id}"]`, root);
  current?.setAttribute("aria-current", subject === node ? "true" : "location");
  // Not scrollIntoView, which would move the whole page on a phone.
  root.scrollTop = current ? current.offsetTop - (root.clientHeight - current.offsetHeight) / 2 : 0;
}
