// A game as a book would print it: the moves in bold, the notes between them, and diagrams where it turned.

import { makeBoardFen } from "chessops/fen";
import { diagram } from "./diagram.js";
import { html } from "./dom.js";
import { annotation, markedText, run, shapesOf, worded, words } from "./notation.js";
import { START, moveText } from "./tree.js";
import { TITLES, scoreOf } from "./verdict.js";
/** @import { Child } from "./dom.js" */
/** @import { State } from "./game.js" */
/** @import { Branch, Node, Tree } from "./tree.js" */
/** @import { Game } from "./types" */

const DIAGRAMS = 6;
/** Plies of an engine's line. Its tail proves little, and paper cannot step through it. */
const QUOTED = 6;
/** The labels that earn a diagram, the most deserving first. */
const SHOWN = ["brilliant", "blunder", "mistake", "excellent"];

/** @param {Node[]} moves The gravest moments, and the positions that the author drew on. */
function illustrated(moves) {
  const rank = (/** @type {Node} */ { data }) => SHOWN.indexOf(data.verdict?.label ?? "");
  const chance = (/** @type {Node | undefined} */ node) => node?.data.eval?.chance ?? 50;
  const swing = (/** @type {Node} */ node) => Math.abs(chance(node) - chance(node.parent));
  const labelled = moves.filter((node) => rank(node) >= 0).sort((a, b) => rank(a) - rank(b) || swing(b) - swing(a));
  const drawn = moves.filter(({ data }) => data.comment?.shapes.length);
  return [...labelled.slice(0, DIAGRAMS), ...drawn.slice(0, DIAGRAMS)];
}

/** @type {(moves: string) => string} So that no line ends within `O-O` or `+−`. */
const unbroken = (moves) => moves.replace(/[-+−=](?=[O+−=])/g, "$&\u2060");

/** @type {(branch: Branch) => Child[]} */
function quote(branch) {
  const [{ kind, nodes }, score] = [branch, scoreOf(branch)];
  return [html("i", {}, `${TITLES[kind]}: `), ...run(nodes.slice(0, QUOTED)), score && `(${score}). `];
}

/** @type {(node: Node) => Child[]} */
function notesOn(node) {
  const { verdict } = node.data;
  const lines = node.branches.filter((branch) => ["better", "refutation"].includes(branch.kind));
  const ours = verdict?.reason ? [`${worded(verdict.reason)} `, ...lines.flatMap(quote)] : [];
  return [ours, annotation(node)].map((parts) => parts.length > 0 && html("p", {}, ...parts)).filter(Boolean);
}

/**
 * @param {Tree} tree
 * @param {Pick<Game, "fen" | "result">} game
 * @param {Pick<State, "bottom" | "evals">} state
 * @param {number[]} [diagrams] Their plies. By default those of the gravest moments, and the end.
 * @returns {Child[]}
 */
export function bookView(tree, game, { bottom, evals }, diagrams) {
  const [start, ...moves] = tree.main.nodes;
  const usual = () => [...(evals ? illustrated(moves) : []), moves.at(-1)];
  const pictured = new Set(diagrams?.map((ply) => tree.main.nodes[ply]) ?? usual());
  const figure = (/** @type {Node} */ node, /** @type {string} */ caption) => {
    const picture = diagram(makeBoardFen(node.position.board), bottom, evals ? shapesOf(node) : []);
    return html("figure", {}, picture, html("figcaption", {}, caption));
  };
  /** @type {Child[]} */
  const parts = [evals && start.data.comment?.text && html("p", {}, ...words(start.data.comment))];
  if (!game.fen.startsWith(START.split(" ", 2).join(" "))) parts.unshift(figure(start, "The start"));
  /** @type {string[]} The moves since the last note. */
  let score = [];
  const flush = () => {
    if (score.length) parts.push(html("p", { class: "moves" }, unbroken(score.join(" "))));
    score = [];
  };
  for (const node of moves) {
    const ours = evals ? markedText(node) : moveText(node);
    // The author's own mark stands in the score, and ours under the diagram.
    const theirs = evals ? (node.data.signs ?? "") : "";
    const text = /^[!?]/.test(theirs) ? moveText(node) + theirs : ours + theirs;
    const follows = score.length > 0 && node.position.turn === "white";
    score.push(follows ? text.slice(node.number.length + 1) : text.replace(" ", "\u00a0"));
    const caption = node.data.verdict ? ours : text.replace(/\u00a0.*/, "");
    const notes = evals ? notesOn(node) : [];
    const picture = pictured.has(node) && figure(node, node.next ? `After ${caption}` : "The final position");
    if (!node.next && game.result !== "*") score.push(`\u2002${game.result.replace(/-/g, "\u2060–\u2060")}`);
    if (notes.length || picture || !node.next) flush();
    parts.push(picture, ...notes);
  }
  return parts;
}
