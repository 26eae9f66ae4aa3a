// The live board's state, and what it asks the engine. Whenever the position changes, all earlier questions are dropped.

import { Store } from "#report/store.js";
import { isExplanation, pathTo } from "#report/tree.js";
import { call, complain, sentence, stream } from "./api.js";
import { movesTo } from "./tries.js";
/** @import { Color } from "@lichess-org/chessground/types" */
/** @import { Node } from "#report/tree.js" */
/** @import { Tries } from "./tries.js" */
/** @import { Deepening, Reply, Threat, TopLine } from "./types" */

/**
 * @typedef {object} State
 * @property {Node} node
 * @property {boolean} isOn Whether the engine's lines are wanted.
 * @property {TopLine[]} lines Of that position.
 * @property {boolean} isDeepening
 * @property {Threat} [threat]
 * @property {Color} [opponent] The side that the engine plays.
 * @property {string} [note] Why the game is over, or why there are no lines.
 * @property {number} edits Counts the changes to the tree.
 */

export class Live {
  #asking = new AbortController();
  #deepening = new AbortController();
  /** Moves are kept in the order played, and before anything is said of them. */
  #saved = Promise.resolve();

  /**
   * @param {number} id The game's.
   * @param {Tries} tries
   * @param {boolean} isOn
   */
  constructor(id, tries, isOn) {
    this.path = `games/${id}`;
    this.tries = tries;
    const node = tries.tree.nodes[0];
    this.store = new Store(/** @type {State} */ ({ node, isOn, lines: [], isDeepening: false, edits: 0 }));
  }

  /** @param {string[]} moves From the position on the board. */
  play(moves) {
    const { node, added } = this.tries.reach([...movesTo(this.store.state.node), ...moves]);
    for (const move of added) {
      const keep = () => call(`${this.path}/tries`, { json: movesTo(move), keepalive: true });
      this.#saved = this.#saved.then(keep).catch(complain);
    }
    this.visit(node, true);
    this.store.set({ edits: this.store.state.edits + added.length });
  }

  /** @type {(node: Node, isPlayed?: boolean) => void} The engine answers a move that is played, but not a step. */
  visit(node, isPlayed = false) {
    this.#asking.abort();
    const { signal } = (this.#asking = new AbortController());
    this.store.set({ node, lines: [], threat: undefined, note: undefined });
    this.deepen();
    const isEnginesTurn = isPlayed && node.position.turn === this.store.state.opponent;
    (isEnginesTurn ? this.#reply(node, signal) : this.#judge(node, signal)).catch(complain);
  }

  /** Starts the search for the top lines anew, or only stops it if nobody would see them. */
  async deepen() {
    this.#deepening.abort();
    const { signal } = (this.#deepening = new AbortController());
    const { node, isOn, opponent } = this.store.state;
    const isSeen = isOn && !opponent && !document.hidden && !document.body.classList.contains("blind");
    this.store.set({ isDeepening: isSeen, lines: [] });
    if (!isSeen) return;
    let note;
    try {
      /** @type {AsyncGenerator<Deepening>} */
      const depths = stream(`${this.path}/lines`, { json: movesTo(node), signal });
      for await (const depth of depths) {
        if ("error" in depth) note = depth.error;
        else if (!signal.aborted) this.store.set({ lines: depth.lines });
      }
    } catch (error) {
      note = error;
    }
    if (!signal.aborted) this.store.set({ isDeepening: false, note: note === undefined ? note : sentence(note) });
  }

  /** @param {boolean} isOn */
  turn(isOn) {
    this.store.set({ isOn });
    this.deepen();
  }

  toggleThreat() {
    if (this.store.state.threat) return this.store.set({ threat: undefined });
    const asked = call(`${this.path}/threat`, { json: movesTo(this.store.state.node), signal: this.#asking.signal });
    asked.then((threat) => this.store.set({ threat }), complain);
  }

  /** @param {Color | undefined} opponent None ends the game against the engine. */
  playOut(opponent) {
    this.store.set({ opponent });
    this.visit(this.store.state.node, true);
  }

  /** @param {Node} node Takes it out of the library, with all that was tried after it. */
  async forget(node) {
    await this.#saved;
    await call(`${this.path}/tries`, { method: "DELETE", json: movesTo(node) });
  }

  /** @type {(node: Node, signal: AbortSignal) => Promise<void>} */
  async #reply(node, signal) {
    /** @type {Reply} */
    const { san, end } = await call(`${this.path}/reply`, { json: movesTo(node), signal });
    if (san) this.play([san]);
    else this.visit(node);
    if (end) this.store.set({ note: end });
  }

  /** @type {(node: Node, signal: AbortSignal) => Promise<void>} The move, and then any before it that were hurried past. */
  async #judge(node, signal) {
    const isDue = (/** @type {Node} */ move) =>
      move.move && !move.data.eval && !isExplanation(move.branch) && (move === node || this.tries.own.has(move));
    for (const move of pathTo(node).filter(isDue).reverse()) {
      await this.#saved;
      this.tries.judge(move, await call(`${this.path}/verdict`, { json: movesTo(move), signal }));
      this.store.set({ edits: this.store.state.edits + 1 });
    }
  }
}
