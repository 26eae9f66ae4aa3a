// Where each step, jump and key leads in a game's tree. These are pure: they name a node, or none if there is no way.

import { variationsOf } from "./notation.js";
import { isExplanation, subjectOf } from "./tree.js";
/** @import { Branch, Node, Tree } from "./tree.js" */

/** @type {(node: Node) => Node} The move of the game that a position belongs to. */
const anchor = (node) => (node.branch.about ? anchor(node.branch.about) : node);

/**
 * The nearest such move of the game, round its end if need be.
 * @param {Tree} tree
 * @param {Node} node
 * @param {(node: Node) => unknown} wanted
 */
export function seek(tree, node, wanted, direction = 1) {
  const [found, { ply }] = [tree.main.nodes.filter(wanted), anchor(node)];
  if (direction < 0) found.reverse();
  return found.find((it) => (it.ply - ply) * direction > 0) ?? found.at(0);
}

/** @type {(node: Node, kinds: Branch["kind"][]) => Node | undefined} Into such a line of the move, or out of it again. */
function toggle(node, kinds) {
  const subject = subjectOf(node);
  return kinds.includes(node.branch.kind) ? subject : subject.branches.find((it) => kinds.includes(it.kind))?.nodes[0];
}

/** @type {(node: Node) => Node | undefined} From a move to each of its variations in turn, and back. */
function nextVariation(node) {
  const { branch } = node;
  const move = branch.kind === "variation" && branch.nodes[0] === node && branch.about ? branch.about : subjectOf(node);
  const ring = [move, ...variationsOf(move).map(({ nodes }) => nodes[0])];
  return ring[(ring.indexOf(node) + 1) % ring.length];
}

/** @typedef {(node: Node, tree: Tree) => Node | undefined} Step */

/** @type {Record<string, Step>} */
export const STEPS = {
  first: (_, tree) => tree.main.nodes[0],
  last: (_, tree) => tree.main.nodes.at(-1),
  back: (node) => (isExplanation(node.branch) && node.branch.nodes[0] === node ? node.branch.about : node.parent),
  forward: (node) => node.next,
  leave: (node) => node.branch.about,
};

/** @type {Record<string, Step>} These would give evaluations away while they are hidden. */
export const JUMPS = {
  label: (node, tree) => seek(tree, node, ({ data }) => data.verdict),
  earlierLabel: (node, tree) => seek(tree, node, ({ data }) => data.verdict, -1),
  better: (node) => toggle(node, ["better", "other", "choice"]),
  refutation: (node) => toggle(node, ["refutation"]),
  variation: nextVariation,
};

/** @type {Record<string, string>} */
export const KEYS = {
  ArrowLeft: "back",
  ArrowRight: "forward",
  Home: "first",
  End: "last",
  Escape: "leave",
  f: "flip",
  n: "label",
  p: "earlierLabel",
  b: "better",
  r: "refutation",
  v: "variation",
};

/**
 * The same during an exercise, where no step leads to the game's later moves.
 * @param {Node} question
 * @param {Node | undefined} answer The move that was tried, or the better one.
 * @returns {Record<string, Step>}
 */
export const stepsFrom = (question, answer) => ({
  first: () => question,
  leave: () => question,
  last: (node) => (node === question ? undefined : (node.branches[0] ?? node.branch).nodes.at(-1)),
  back: (node) => (node === question ? undefined : node.parent?.branch.about ? node.parent : question),
  forward: (node) => (node === question ? answer : (node.next ?? node.branches[0]?.nodes[0])),
});
