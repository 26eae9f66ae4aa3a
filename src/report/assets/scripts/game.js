// One open game: its state, the clicks and keys that change it, and the views that are drawn from it.

import { Board, sceneOf } from "./board.js";
import { bookView } from "./book.js";
import { Chart } from "./chart.js";
import { fill, find, findAll, html, keepingFocus, markCode } from "./dom.js";
import { MoveField } from "./move-field.js";
import { JUMPS, KEYS, STEPS, seek, stepsFrom } from "./navigation.js";
import { badge, classBadge, shapesOf } from "./notation.js";
import { spellWithin } from "./pieces.js";
import { Practice, exercisesOf, savedProgress } from "./practice.js";
import { practiceScene, practiceView } from "./practice-view.js";
import { shareLink } from "./route.js";
import { drawSheet, pointSheet } from "./sheet.js";
import { Store } from "./store.js";
import { Tree, pathTo } from "./tree.js";
import { verdictView } from "./verdict.js";
/** @import { Color } from "@lichess-org/chessground/types" */
/** @import { Scene } from "./board.js" */
/** @import { Progress, Session } from "./practice.js" */
/** @import { Fields } from "./route.js" */
/** @import { Node } from "./tree.js" */
/** @import { Game } from "./types" */

/**
 * @typedef {object} State
 * @property {Node} node The position on the board.
 * @property {Color} bottom
 * @property {boolean} evals Whether evaluations are shown.
 * @property {Session} [session] Of "Try again".
 * @property {Progress} progress
 */

/** @type {(state: State) => Scene} The board, outside an exercise. */
export function gameScene({ node, bottom, evals }) {
  const { verdict, class: name, eval: value } = node.data;
  return {
    ...sceneOf(node),
    bottom,
    shapes: evals ? shapesOf(node) : [],
    badge: verdict ? badge(verdict) : name && classBadge(name),
    chance: value?.chance,
    aside: Boolean(node.branch.about),
  };
}

/** @type {(state: State) => Fields} The part of the address that says where the reader is in a game. */
export function placeOf({ node, session }) {
  if (session) return { ply: session.exercise?.ply, try: session.side };
  return node.branch.about ? { node: node.id } : { ply: node.ply };
}

export class GameView {
  /** @type {Record<string, (button?: HTMLElement) => void>} What a `data-action` does, unless it is a step. */
  actions = {
    flip: () => this.store.set({ bottom: this.store.state.bottom === "white" ? "black" : "white" }),
    takeBack: () => this.practice.takeBack(),
    reveal: () => this.practice.reveal(),
    next: () => this.practice.next(),
    restart: () => this.practice.restart(),
    close: () => this.practice.close(),
    print: () => print(),
    download: () => {
      const href = URL.createObjectURL(new Blob([this.game.pgn], { type: "application/x-chess-pgn" }));
      html("a", { href, download: `${this.game.players.join(" – ")}.pgn` }).click();
    },
    copy: async (button) => {
      const link = shareLink(placeOf(this.store.state));
      try {
        await navigator.clipboard.writeText(link);
        button?.classList.add("done");
        setTimeout(() => button?.classList.remove("done"), 1500);
      } catch {
        prompt("The link to this move:", link);
      }
    },
  };

  /**
   * @param {HTMLElement} root
   * @param {Game} game
   * @param {boolean} evals
   * @param {{ play(choice: { san: string }): void, amend(scene: Scene): Scene }} [live] Takes any move, with a server.
   */
  constructor(root, game, evals, live) {
    // The only markup that is ever inserted. Its template has escaped all that comes from the game.
    root.innerHTML = game.html;
    root.onclick = (event) => this.click(event);
    markCode(root);
    spellWithin(root);
    this.root = root;
    this.game = game;
    this.live = live;
    this.tree = new Tree(game.fen, game.plies);
    const [node, bottom] = [this.tree.nodes[0], game.orientation];
    this.store = new Store(/** @type {State} */ ({ node, bottom, evals, progress: savedProgress(game) }));
    this.practice = new Practice(game, this.tree, this.store);
    const play = (/** @type {{ san: string }} */ { san }) => (live ? live.play({ san }) : this.practice.play(san));
    this.board = new Board(find(".table", root), (choice) => {
      play(choice);
      find(".panel .primary", root)?.focus({ preventScroll: true });
    });
    this.field = new MoveField(() => (this.practice.question ?? node).position, play);
    this.chart = new Chart(find(".chart", root), this.tree, game.phases, (node) => this.store.set({ node }));
    this.store.watch((state, before) => this.draw(state, before));
  }

  close() {
    this.board.destroy();
    this.chart.destroy();
    fill(this.root);
  }

  /** @param {Record<string, string>} place As `placeOf` gives it. */
  open({ ply, node, try: side }) {
    const { nodes, main } = this.tree;
    const onMain = main.nodes[Math.max(0, Math.min(Math.trunc(Number(ply)) || 0, main.nodes.length - 1))];
    const { evals } = this.store.state;
    this.store.set({ node: (evals && nodes[Number(node)]) || onMain, session: undefined });
    if (evals && (side === "white" || side === "black")) this.practice.start(side, onMain.ply);
  }

  /** @param {boolean} evals Without them, there is only the game to see. */
  showEvals(evals) {
    if (this.store.state.session) this.practice.close();
    const onMain = pathTo(this.store.state.node).findLast(({ branch }) => !branch.about);
    this.store.set({ evals, node: onMain });
  }

  /** Sets the game as a page of a book, which only print shows. */
  typeset() {
    fill(find(".typeset", this.root), ...bookView(this.tree, this.game, this.store.state));
  }

  /** @type {(action: string, button?: HTMLElement) => void} */
  act(action, button) {
    const { node, session, evals } = this.store.state;
    const { question } = this.practice;
    if (this.actions[action]) return this.actions[action](button);
    if (session && action === "leave" && (!question || node === question)) return this.practice.close();
    const better = session?.open ? question?.next?.branches.find(({ kind }) => kind === "better") : undefined;
    const inExercise = question && stepsFrom(question, session?.tried?.node ?? better?.nodes[0]);
    const steps = session ? inExercise : { ...STEPS, ...(evals && JUMPS) };
    this.go(steps?.[action]?.(node, this.tree));
  }

  /** @param {Node | undefined} node */
  go(node) {
    if (node) this.store.set({ node });
  }

  /** @param {MouseEvent} event */
  click(event) {
    const button = /** @type {Element} */ (event.target).closest("button");
    if (!button) return;
    const { action, node, label, side, practise, ply } = button.dataset;
    const isCounted = (/** @type {Node} */ { data, position }) =>
      position.turn !== side && (data.verdict?.label === label || data.class === label);
    if (action) this.act(action, button);
    else if (node) this.go(this.tree.nodes[Number(node)]);
    else if (label) this.go(seek(this.tree, this.store.state.node, isCounted));
    else if (practise) this.practice.start(/** @type {Color} */ (practise), Number(ply));
    // On a phone the board may be far above what was clicked.
    if (node || label || practise) find(".table", this.root).scrollIntoView({ block: "nearest" });
  }

  /** @param {KeyboardEvent} event Tells whether the key was for this game. */
  key(event) {
    const { input } = this.field;
    if (this.store.state.session && event.key.length === 1) {
      // Letters are moves here, wherever the focus is, and never shortcuts.
      if (event.key !== " ") input.focus({ preventScroll: true });
      return true;
    }
    if (event.target === input && input.value) {
      if (event.key === "Escape") this.field.clear();
      return true;
    }
    const action = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
    if (!action) return false;
    event.preventDefault();
    this.act(action);
    return true;
  }

  /** @type {(state: State, before: Partial<State>) => void} */
  draw(state, before) {
    const { root } = this;
    const { node, session, evals } = state;
    // A phone's keyboard would cover the board.
    const entry = matchMedia("(pointer: coarse)").matches ? [] : [".panel input"];
    const heirs = session
      ? [...entry, ".panel .primary", ".panel"]
      : [`.summary [data-practise="${before.session?.side}"]`, ".panel [aria-current=true]", ".panel"];
    keepingFocus(root, () => this.drawParts(state, before), heirs, !session !== !before.session);
    this.drawBoard();
    const sheet = find(".sheet", root);
    if (evals !== before.evals) drawSheet(sheet, this.tree, evals);
    pointSheet(sheet, node);
    this.chart.point(node);
  }

  drawBoard() {
    const { state } = this.store;
    const scene = state.session ? practiceScene(this.practice, state, state.session) : gameScene(state);
    this.board.show(this.live?.amend(scene) ?? scene);
  }

  /** @type {(state: State, before: Partial<State>) => void} The parts whose controls come and go. */
  drawParts(state, before) {
    const { root, game } = this;
    const { node, session, progress } = state;
    const panel = find(".panel", root);
    root.classList.toggle("practising", Boolean(session));
    if (session?.exercise !== before.session?.exercise) this.field.clear();
    fill(panel, ...(session ? practiceView(this.practice, state, session, this.field.element) : verdictView(node)));
    panel.querySelector(`[data-node="${node.id}"]`)?.setAttribute("aria-current", "true");
    for (const button of findAll(".summary [data-practise]", root)) {
      const all = exercisesOf(game, /** @type {Color} */ (button.dataset.practise));
      const done = all.filter(({ ply }) => progress[ply]).length;
      fill(find("small", button), done ? `${done} of ${all.length}` : String(all.length));
    }
    const past = pathTo(node);
    for (const [at, side] of ["white", "black"].entries()) {
      const isTimed = (/** @type {Node} */ { position, data }) => position.turn !== side && data.clock;
      const clock = past.findLast(isTimed)?.data.clock ?? game.clocks[at];
      fill(find(`.player.${side} time`, root), this.tree.main.nodes.some(isTimed) && clock);
    }
  }
}
