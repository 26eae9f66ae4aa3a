// The board with its badge, its eval bar and its choice of promotions.

import { Chessground } from "@lichess-org/chessground";
import { badge, fill, find, html } from "./dom.js";
import { Moves } from "./moves.js";
/** @import { Color, Key } from "@lichess-org/chessground/types" */
/** @import { Choice } from "./moves.js" */
/** @import { Attempt, Eval, Exercise, Step, Verdict } from "./types" */

export class Board {
  /**
   * @param {HTMLElement} root
   * @param {Color} orientation
   */
  constructor(root, orientation) {
    this.root = root;
    this.overlay = find(".overlay", root);
    root.dataset.bottom = orientation;
    this.ground = Chessground(find(".board", root), {
      orientation,
      autoCastle: false,
      animation: { duration: matchMedia("(prefers-reduced-motion)").matches ? 0 : 140 },
      movable: { free: false },
      premovable: { enabled: false },
    });
  }

  flip() {
    this.ground.toggleOrientation();
    this.root.dataset.bottom = this.ground.state.orientation;
  }

  /**
   * @param {Step} step
   * @param {{ verdict?: Verdict | null, arrows?: Record<string, Step | undefined> }} marks Arrows go by colour.
   */
  show(step, { verdict, arrows = {} } = {}) {
    const autoShapes = Object.entries(arrows).flatMap(([brush, arrow]) =>
      arrow ? { orig: arrow.squares[0], dest: arrow.squares[1], brush } : [],
    );
    this.ground.cancelMove();
    this.ground.set({
      fen: step.fen,
      lastMove: step.squares,
      check: step.check ?? false,
      movable: { color: undefined, dests: new Map() },
      drawable: { autoShapes },
    });
    find(".board", this.root).ariaLabel = `${step.text}: ${step.fen}`;
    const square = step.squares[1];
    fill(this.overlay, verdict && square && badge(verdict));
    if (square) {
      this.overlay.style.setProperty("--file", String("abcdefgh".indexOf(square[0])));
      this.overlay.style.setProperty("--rank", String(Number(square[1]) - 1));
    }
  }

  /** @param {Eval | null} value */
  gauge(value) {
    const gauge = find(".gauge", this.root);
    gauge.classList.toggle("unknown", !value);
    gauge.style.setProperty("--chance", `${value?.chance ?? 50}%`);
  }

  /**
   * Lets the reader make a move in the position shown.
   * @param {Exercise} exercise
   * @param {(attempt?: Attempt) => void} play Gets nothing if a promotion is called off.
   */
  ask(exercise, play) {
    const [{ side }, moves] = [exercise, new Moves(exercise)];
    /** @type {Map<Key, Key[]>} */
    const dests = new Map();
    for (const { from, targets } of moves.all) dests.set(from, [...(dests.get(from) ?? []), ...targets]);
    /** @type {(from: Key, to: Key) => void} */
    const after = (from, to) => {
      const meant = moves.between(from, to);
      if (meant.length > 1) this.choose(side, meant, play);
      else play(meant[0].attempt);
    };
    this.ground.set({ turnColor: side, movable: { color: side, dests, events: { after } } });
  }

  /**
   * @param {Color} side
   * @param {Choice[]} promotions
   * @param {(attempt?: Attempt) => void} play
   */
  choose(side, promotions, play) {
    const buttons = promotions.map(({ attempt, move }) =>
      html(
        "button",
        { "aria-label": `Promote to ${move.promotion}`, click: () => play(attempt) },
        html("piece", { class: `${side} ${move.promotion}` }),
      ),
    );
    const dismiss = (/** @type {Event} */ event) => event.target === event.currentTarget && play();
    fill(this.overlay, html("div", { class: "promotion cg-wrap", pointerdown: dismiss }, ...buttons));
    buttons[0].focus();
  }
}
