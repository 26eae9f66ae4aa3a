// Moves, signs and comments as a reader sees them: in the list of moves, in the panel and in print.

import { html } from "./dom.js";
import { spell } from "./pieces.js";
import { moveText } from "./tree.js";
/** @import { Child } from "./dom.js" */
/** @import { Branch, Node } from "./tree.js" */
/** @import { Class, Remark, Shape, Verdict } from "./types" */

/** @type {(verdict: Verdict) => HTMLElement} */
export const badge = ({ label, mark }) =>
  html("span", { class: `badge eval ${label}`, role: "img", "aria-label": label, title: label }, mark);

/** @type {(name: Class) => HTMLElement} */
export const classBadge = (name) =>
  html("span", { class: `badge class eval ${name}`, role: "img", "aria-label": name, title: name });

/** @type {(node: Node) => string} With its number and our mark: `3... Nf6??`. */
export const markedText = (node) => moveText(node) + (node.data.verdict?.mark.replace("✓", "") ?? "");

/** @type {(sentence: string) => string} One of ours, spelled, and with no break between a move and its number. */
export const worded = (sentence) => spell(sentence.replace(/(\d\.+) (?=[A-Z]?[a-h1-8x]{2}|O-O)/g, "$1\u00a0"));

/** @type {(node: Node) => Child} The author's signs, without a mark that our badge repeats. */
export function signs({ data }) {
  const text = data.signs?.replace(/^[!?]+/, (mark) => (mark === data.verdict?.mark ? "" : mark));
  return text && html("span", { class: "signs eval" }, text);
}

/** @type {(remark: Remark | null | undefined) => Child[]} */
export const words = (remark) => (remark?.text ? [html("bdi", { class: "comment" }, remark.text), " "] : []);

/** @type {(node: Node) => Branch[]} The author's. */
export const variationsOf = (node) => node.branches.filter(({ kind }) => kind === "variation");

/** @type {(node: Node) => boolean} Whether words or variations follow the move. */
export const isAnnotated = (node) => Boolean(node.data.comment?.text || node.data.after?.text || variationsOf(node)[0]);

/** @type {(node: Node) => Shape[]} Ours and the author's. Those before a variation show with its first move. */
export function shapesOf(node) {
  const { data, branch } = node;
  const intro = branch.nodes[0] === node ? branch.intro : undefined;
  return [data, data.comment, data.after, intro].flatMap((part) => part?.shapes ?? []);
}

/** @type {(node: Node, follows: boolean) => HTMLElement} Black's move needs no number if it `follows` White's. */
function moveButton(node, follows) {
  const text = follows && node.position.turn === "white" ? spell(node.data.san) : moveText(node);
  const { verdict } = node.data;
  return html("button", { "data-node": node.id, "data-key": node.id }, text, signs(node), verdict && badge(verdict));
}

/** @type {(nodes: Node[]) => Child[]} Bare moves. */
export const run = (nodes) => nodes.flatMap((node, at) => [moveButton(node, at > 0), " "]);

/**
 * What the author says after a move, in the order written, so that a sentence can run around a variation.
 * @param {Node} node
 * @param {(variation: Branch) => Child[]} show
 * @returns {Child[]}
 */
export function annotation(node, show = whole) {
  const variation = (/** @type {Branch} */ branch) => {
    const parts = [...words(branch.intro), ...show(branch)];
    return [html("span", { class: "variation" }, ...(parts.at(-1) === " " ? parts.slice(0, -1) : parts)), " "];
  };
  return [...words(node.data.comment), ...variationsOf(node).flatMap(variation), ...words(node.data.after)];
}

/** @type {(branch: Branch) => Child[]} A variation with all that is in it. */
const whole = ({ nodes }) =>
  nodes.flatMap((node, at) => [moveButton(node, at > 0 && !isAnnotated(nodes[at - 1])), " ", ...annotation(node)]);
