// A game as a tree of positions: the main line, the author's variations and the engine's lines.

import { Chess } from "chessops/chess";
import { parseFen } from "chessops/fen";
import { parseSan } from "chessops/san";
import { opposite } from "chessops/util";
import { spell } from "./pieces.js";
/** @import { NormalMove } from "chessops/types" */
/** @import { Line, LineKind, Ply, Remark } from "./types" */

/**
 * A position, with the move that led to it.
 * @typedef {object} Node
 * @property {number} id Its place in `Tree.nodes`. On the main line that is its ply.
 * @property {number} ply How many moves lead to it.
 * @property {Chess} position
 * @property {NormalMove} [move] None at the start, and for a null move.
 * @property {string} number Such as `4...`.
 * @property {Ply} data What is said of the move.
 * @property {Branch} branch
 * @property {Node} [parent]
 * @property {Node} [next] In its own branch.
 * @property {Branch[]} branches The lines about this move: those instead of it, and its refutation.
 */

/**
 * A run of moves.
 * @typedef {object} Branch
 * @property {LineKind | "game"} kind
 * @property {Node[]} nodes
 * @property {Node} [about] The move that it replaces or refutes. The main line has none.
 * @property {Remark | null} [intro]
 */

export const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/** @type {(fen: string) => Chess} */
export const positionOf = (fen) => Chess.fromSetup(parseFen(fen).unwrap()).unwrap();

/** @type {(node: Node) => string} Such as `4... Nf6`. */
export const moveText = ({ parent, number, data }) => (parent ? `${number} ${spell(data.san)}` : "Start");

/** @type {(branch: Branch) => boolean} Whether it is a line of the engine's, which explains the move that it is about. */
export const isExplanation = ({ kind }) => kind !== "game" && kind !== "variation";

/** @type {(node: Node) => Node} The move that a position tells about. */
export const subjectOf = (node) => (isExplanation(node.branch) && node.branch.about) || node;

/** @param {Node} node The positions from the start to this one. */
export function pathTo(node) {
  const path = [node];
  while (path[path.length - 1].parent) path.push(/** @type {Node} */ (path[path.length - 1].parent));
  return path.reverse();
}

export class Tree {
  /** @type {Node[]} Only ever grows. */
  nodes = [];
  /** @type {Branch} Its first node is the start. */
  main = { kind: "game", nodes: [] };

  /**
   * @param {string} fen
   * @param {Ply[]} plies The start, and each move of the main line.
   */
  constructor(fen, [start, ...moves]) {
    this.#add({ ply: 0, position: positionOf(fen), number: "", data: start, branch: this.main });
    this.#extend(this.main, this.nodes[0], moves);
  }

  /**
   * Makes a line about that move, with all the lines in it. Put it in `about.branches` to have it listed.
   * @param {Node} about
   * @param {Line} line
   * @param {Node} [from] Its starting position: by default the one before the move, or after it for a refutation.
   */
  branch(about, { kind, intro, moves }, from = kind === "refutation" ? about : (about.parent ?? about)) {
    /** @type {Branch} */
    const branch = { kind, intro, about, nodes: [] };
    this.#extend(branch, from, moves);
    return branch;
  }

  /**
   * Plays a legal move from the end of a branch, or as its first.
   * @param {Branch} branch
   * @param {Node} parent
   * @param {Ply} data
   */
  append(branch, parent, data) {
    const position = parent.position.clone();
    const number = `${position.fullmoves}${position.turn === "white" ? "." : "..."}`;
    const move = /** @type {NormalMove | undefined} */ (parseSan(position, data.san));
    if (move) position.play(move);
    else pass(position);
    const keepsValue = isExplanation(branch) && (parent.branch === branch || branch.kind === "refutation");
    if (keepsValue) data.eval ??= parent.data.eval;
    const node = this.#add({ ply: parent.ply + 1, position, move, number, data, branch, parent });
    if (parent.branch === branch) parent.next = node;
    return node;
  }

  /**
   * Says something new of a move, and replaces the lines that came with what was said before.
   * @param {Node} node
   * @param {Ply} data
   */
  describe(node, data) {
    node.data = data;
    node.branches = (data.lines ?? []).map((line) => this.branch(node, line));
  }

  /** @type {(branch: Branch, from: Node, moves: Ply[]) => void} */
  #extend(branch, from, moves) {
    const added = moves.map((data) => (from = this.append(branch, from, data)));
    for (const node of added) this.describe(node, node.data);
  }

  /** @param {Omit<Node, "id" | "branches">} fields */
  #add(fields) {
    /** @type {Node} */
    const node = { ...fields, id: this.nodes.length, branches: [] };
    this.nodes.push(node);
    node.branch.nodes.push(node);
    return node;
  }
}

/** @param {Chess} position */
function pass(position) {
  if (position.turn === "black") position.fullmoves += 1;
  position.turn = opposite(position.turn);
  position.epSquare = undefined;
}
