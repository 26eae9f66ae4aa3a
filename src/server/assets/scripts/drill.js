// A sitting with the cards: its state, and what each move, hint and button does to it. The server does all judging.

import { Store } from "#report/store.js";
import { Tree } from "#report/tree.js";
import { call, complain } from "./api.js";
import { movesTo } from "./tries.js";
/** @import { Fields } from "#report/route.js" */
/** @import { Node } from "#report/tree.js" */
/** @import { Ply } from "#report/types.d.ts" */
/** @import { Deal, Hint, HintStep, Judgement } from "./types" */

/**
 * @typedef {object} Card
 * @property {Deal} deal
 * @property {Tree} tree
 * @property {Node} start The card's position.
 * @property {Node} question The position in which the next move is to be found.
 * @property {Node} node The one on the board.
 * @property {"asking" | "judging" | "wrong" | "solved"} stage
 * @property {Node} [tried] The move that is being judged, or was.
 * @property {boolean} [isRepeat] It is the error of the game.
 * @property {Hint} [hint] For this move.
 * @property {HintStep[]} hints Those that are left for it.
 * @property {boolean} isHinted
 * @property {boolean} isMissed
 * @property {Extract<Judgement, { outcome: "solved" }> & { node: Node }} [solved]
 */

/** @typedef {{ card?: Card | null, found: number, missed: number }} State The card is `null` when none is left. */

/** Milliseconds between moves that are played for the user. */
const PACE = 650;
/** A refutation is played by itself for no more plies than this. */
const SHOWN = 5;

export class Drill {
  store = new Store(/** @type {State} */ ({ found: 0, missed: 0 }));
  /** @type {Fields} The player and the choice of cards. */
  query = {};
  #ahead = false;
  /** @type {string[]} */
  #skipped = [];
  #asking = new AbortController();
  #timer = 0;

  /** @type {(query: Fields, ahead: boolean) => void} Working `ahead`, cards that are not due come too, once each. */
  start(query, ahead) {
    [this.query, this.#ahead, this.#skipped] = [query, ahead, []];
    this.store.set({ card: undefined, found: 0, missed: 0 });
    this.next();
  }

  stop() {
    clearTimeout(this.#timer);
    this.#asking.abort();
    this.#asking = new AbortController();
  }

  next() {
    const { card } = this.store.state;
    if (card && (this.#ahead || card.stage !== "solved")) this.#skipped.push(card.deal.position);
    const json = { skipped: this.#skipped, ahead: this.#ahead };
    this.#ask("next", json).then((deal) => this.store.set({ card: deal && dealt(deal) }), complain);
  }

  /** @param {string} san */
  async play(san) {
    const { card } = this.store.state;
    if (!card || card.stage === "judging" || card.stage === "solved") return;
    const tried = after(card, card.question, { san });
    this.#change({ stage: "judging", tried, node: tried });
    /** @type {Judgement} */
    let judgement;
    try {
      judgement = await this.#ask("move", progress(card, tried));
    } catch (error) {
      if (this.store.state.card?.tried === tried) this.#change({ stage: "asking", node: card.question });
      return complain(error);
    }
    if (judgement.outcome === "wrong") {
      card.tree.describe(tried, judgement.ply);
      this.#change({ stage: "wrong", isMissed: true, isRepeat: judgement.is_repeat });
      const line = tried.branches[0]?.nodes.slice(0, SHOWN) ?? [];
      this.#playThrough(
        line.slice(
          0,
          1 +
            Math.max(
              0,
              line.findLastIndex(({ data }) => data.shapes?.length),
            ),
        ),
      );
    } else if (judgement.outcome === "right") {
      const question = after(card, tried, { san: judgement.defence });
      /** @type {Partial<Card>} */
      const asking = { stage: "asking", question, node: question, hint: undefined, hints: ["piece", "move"] };
      this.#timer = window.setTimeout(() => this.#change(asking), PACE / 2);
    } else {
      const tally = card.isMissed ? "missed" : "found";
      this.store.set({ [tally]: this.store.state[tally] + 1 });
      const solved = { ...judgement, node: after(card, card.start, judgement.error) };
      this.#change({ stage: "solved", hint: undefined, solved });
    }
  }

  async hint() {
    const { card } = this.store.state;
    if (!card?.hints.length || card.stage === "judging" || card.stage === "solved") return;
    const [step, ...hints] = card.hints;
    /** @type {Hint} */
    const hint = await this.#ask("hint", progress(card, card.question), { step });
    const isMissed = card.isMissed || step === "move";
    this.#change({ hint, hints, isHinted: true, isMissed, stage: "asking", node: card.question });
  }

  retry() {
    const { card } = this.store.state;
    if (card?.stage !== "wrong") return;
    this.stop();
    this.#change({ stage: "asking", node: card.question });
  }

  /** @param {Node | undefined} node Of a line that is on show. */
  go(node) {
    const { card } = this.store.state;
    if (!node || !card || card.stage === "judging") return;
    if (card.stage === "wrong" && node === card.question) return this.retry();
    clearTimeout(this.#timer);
    this.#change({ node });
  }

  /** @param {Node[]} line */
  #playThrough([node, ...rest]) {
    if (!node) return;
    this.#timer = window.setTimeout(() => {
      this.#change({ node });
      this.#playThrough(rest);
    }, PACE);
  }

  /** @type {(path: string, json: unknown, query?: Fields) => Promise<any>} It takes the place of any earlier question. */
  #ask(path, json, query) {
    this.stop();
    return call(`cards/${path}`, { json, query: { ...this.query, ...query }, signal: this.#asking.signal });
  }

  /** @param {Partial<Card>} changes */
  #change(changes) {
    const { card } = this.store.state;
    if (card) this.store.set({ card: { ...card, ...changes } });
  }
}

/** @type {(deal: Deal) => Card} */
function dealt(deal) {
  const tree = new Tree(
    deal.fen,
    ["", ...deal.lead].map((san) => ({ san })),
  );
  const start = tree.nodes[deal.lead.length];
  const hints = /** @type {HintStep[]} */ (["idea", "piece", "move"]);
  return { deal, tree, start, question: start, node: start, stage: "asking", hints, isHinted: false, isMissed: false };
}

/** @type {(card: Card, from: Node, move: Ply) => Node} */
const after = ({ tree }, from, move) => tree.branch(from, { kind: "variation", moves: [move] }, from).nodes[0];

/** @type {(card: Card, node: Node) => unknown} */
const progress = ({ deal, start, isHinted }, node) => ({
  card: deal.card,
  moves: movesTo(node).slice(start.ply),
  is_hinted: isHinted,
});
