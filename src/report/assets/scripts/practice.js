// "Try again": one side's errors in turn. The review has judged every legal move; this only looks the verdict up.

import { recall, remember } from "./storage.js";
/** @import { Color } from "@lichess-org/chessground/types" */
/** @import { State } from "./game.js" */
/** @import { Store } from "./store.js" */
/** @import { Node, Tree } from "./tree.js" */
/** @import { Attempt, Exercise, Game } from "./types" */

/**
 * @typedef {object} Session
 * @property {Color} side
 * @property {Exercise} [exercise] None after the last.
 * @property {{ attempt: Attempt, node: Node }} [tried] The reader's latest move.
 * @property {boolean} [open] The answer is out.
 */

/** @typedef {Record<number, "found" | "shown" | "skipped">} Progress By the ply of each exercise that has been met. */

/** @type {(game: Game) => Progress} */
export const savedProgress = (game) => JSON.parse(recall(`progress-${game.id}`) ?? "{}");

/** @type {(game: Game, side: Color) => Exercise[]} */
export const exercisesOf = (game, side) => game.exercises.filter((exercise) => exercise.side === side);

/** The changes that practice makes to a game's state. */
export class Practice {
  /**
   * @param {Game} game
   * @param {Tree} tree
   * @param {Store<State>} store
   */
  constructor(game, tree, store) {
    this.game = game;
    this.tree = tree;
    this.store = store;
    store.watch(({ progress }, before) => {
      if (before.progress && progress !== before.progress) remember(`progress-${game.id}`, JSON.stringify(progress));
    });
  }

  /** The position in which the reader is to move. */
  get question() {
    const exercise = this.store.state.session?.exercise;
    return exercise && this.tree.nodes[exercise.ply - 1];
  }

  /**
   * Goes on where the reader left off.
   * @param {Color} side
   * @param {number} [ply] The error to go to, if it is one.
   */
  start(side, ply) {
    const [all, { progress }] = [exercisesOf(this.game, side), this.store.state];
    if (all.length) this.#ask(side, all.find((it) => it.ply === ply) ?? all.find((it) => !progress[it.ply]));
  }

  restart() {
    const { session, progress } = this.store.state;
    if (!session) return;
    const others = exercisesOf(this.game, session.side === "white" ? "black" : "white");
    const kept = others.filter(({ ply }) => progress[ply]).map(({ ply }) => [ply, progress[ply]]);
    this.store.set({ progress: Object.fromEntries(kept) });
    this.start(session.side);
  }

  /** @param {string} san */
  play(san) {
    const { session } = this.store.state;
    const attempt = session?.exercise?.attempts.find(({ ply }) => ply.san === san);
    if (!session?.exercise || !attempt) return;
    const error = this.tree.nodes[session.exercise.ply];
    const [node] = this.tree.branch(error, { kind: "variation", moves: [attempt.ply] }).nodes;
    const open = attempt.passes === true;
    this.store.set({ node, session: { ...session, tried: { attempt, node }, open }, ...(open && this.#note("found")) });
  }

  takeBack() {
    const { session } = this.store.state;
    if (session?.exercise) this.#ask(session.side, session.exercise);
  }

  reveal() {
    const { session } = this.store.state;
    if (!session?.exercise) return;
    const better = this.tree.nodes[session.exercise.ply].branches.find(({ kind }) => kind === "better");
    const shown = { ...session, tried: undefined, open: true };
    this.store.set({ node: better?.nodes[0] ?? this.store.state.node, session: shown, ...this.#note("shown") });
  }

  next() {
    const { session } = this.store.state;
    if (!session?.exercise) return;
    this.store.set(this.#note("skipped"));
    this.start(session.side);
  }

  /** Leaves the board before the error, where nothing gives an open question away. */
  close() {
    const { session, node } = this.store.state;
    const ply = session?.exercise?.ply;
    this.store.set({ session: undefined, node: ply ? this.tree.nodes[session.open ? ply : ply - 1] : node });
  }

  /** @type {(side: Color, exercise: Exercise | undefined) => void} */
  #ask(side, exercise) {
    const { session, bottom } = this.store.state;
    const node = this.tree.nodes[(exercise ? exercise.ply : this.tree.main.nodes.length) - 1];
    this.store.set({ node, session: { side, exercise }, bottom: session ? bottom : side });
  }

  /** @param {Progress[number]} outcome Only a skipped exercise can still get another. */
  #note(outcome) {
    const { session, progress } = this.store.state;
    const ply = session?.exercise?.ply ?? 0;
    return (progress[ply] ?? "skipped") === "skipped" ? { progress: { ...progress, [ply]: outcome } } : {};
  }
}
