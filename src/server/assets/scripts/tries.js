// The user's own lines in a game's tree. They join the lines that are there, as they do in the download.

import { variationsOf } from "#report/notation.js";
import { pathTo } from "#report/tree.js";
/** @import { Node, Tree } from "#report/tree.js" */
/** @import { Ply } from "#report/types.d.ts" */

/** @type {(node: Node) => string[]} From the game's start. */
export const movesTo = (node) => pathTo(node).flatMap(({ parent, data }) => (parent ? data.san : []));

/** @type {(move: Node | undefined) => Node[]} A move, and those that are written instead of it. */
const withVariations = (move) =>
  move ? [move, ...variationsOf(move).flatMap(({ nodes }) => withVariations(nodes[0]))] : [];

export class Tries {
  /** @type {Set<Node>} The moves that are the user's. */
  own = new Set();

  /** @param {Tree} tree */
  constructor(tree) {
    this.tree = tree;
    /** The game's last move. A bare position has none, and takes the first line as its own. */
    this.end = tree.main.nodes.slice(1).at(-1);
  }

  /** @param {string[]} moves As far as the tree has them. */
  find(moves) {
    let node = this.tree.nodes[0];
    for (const san of moves) {
      const next = this.#next(node, san);
      if (!next) break;
      node = next;
    }
    return node;
  }

  /**
   * The position after these moves from the start, and the moves that had to be added for it.
   * @param {string[]} moves
   */
  reach(moves) {
    const added = [];
    let node = this.find(moves);
    for (const san of moves.slice(node.ply)) {
      node = this.#add(node, san);
      this.own.add(node);
      added.push(node);
    }
    return { node, added };
  }

  /** @type {(node: Node, verdict: Ply) => void} What the author says of the move stays, as do its variations. */
  judge(node, verdict) {
    const variations = variationsOf(node);
    this.tree.describe(node, { ...node.data, lines: [], ...verdict });
    node.branches.push(...variations);
  }

  /** @type {(node: Node, san: string) => Node | undefined} */
  #next(node, san) {
    const from = node === this.end ? this.#repeat() : node;
    return withVariations(from?.next).find(({ data }) => data.san === san);
  }

  /** A game keeps its end, so a line that goes on from there repeats the last move. */
  #repeat() {
    const [, ...others] = withVariations(this.end);
    return others.find(({ data }) => data.san === this.end?.data.san);
  }

  /** @type {(node: Node, san: string) => Node} */
  #add(node, san) {
    const from =
      node === this.end ? (this.#repeat() ?? this.#vary(node, { san: node.data.san, eval: node.data.eval })) : node;
    return from.next ? this.#vary(from.next, { san }) : this.tree.append(from.branch, from, { san });
  }

  /** @type {(about: Node, move: Ply) => Node} */
  #vary(about, move) {
    const branch = this.tree.branch(about, { kind: "variation", moves: [move] });
    about.branches.push(branch);
    return branch.nodes[0];
  }
}
