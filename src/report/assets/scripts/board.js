// The board with its badge, its eval bar and its choice of promotions. It knows no rules of chess.

import { Chessground } from "@lichess-org/chessground";
import { badge, fill, find, html } from "./dom.js";
/** @import { Attempt, Eval, Exercise, Side, Square, Step, Verdict } from "./types" */

/** @type {(attempt: Attempt) => Square[]} */
const targets = ({ step, rook }) => (rook ? [step.squares[1], rook] : [step.squares[1]]);

export class Board {
  /**
   * @param {HTMLElement} root
   * @param {Side} orientation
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
  ask({ side, attempts }, play) {
    /** @type {Map<Square, Square[]>} */
    const dests = new Map();
    for (const attempt of attempts) {
      const from = attempt.step.squares[0];
      dests.set(from, [...(dests.get(from) ?? []), ...targets(attempt)]);
    }
    /** @type {(from: Square, to: Square) => void} */
    const after = (from, to) => {
      const meant = attempts.filter((attempt) => attempt.step.squares[0] === from && targets(attempt).includes(to));
      if (meant.length > 1) this.choose(side, meant, play);
      else play(meant[0]);
    };
    this.ground.set({ turnColor: side, movable: { color: side, dests, events: { after } } });
  }

  /**
   * @param {Side} side
   * @param {Attempt[]} promotions
   * @param {(attempt?: Attempt) => void} play
   */
  choose(side, promotions, play) {
    const buttons = promotions.map((attempt) =>
      html(
        "button",
        { "aria-label": `Promote to ${attempt.promotion}`, click: () => play(attempt) },
        html("piece", { class: `${side} ${attempt.promotion}` }),
      ),
    );
    const dismiss = (/** @type {Event} */ event) => event.target === event.currentTarget && play();
    fill(this.overlay, html("div", { class: "promotion cg-wrap", pointerdown: dismiss }, ...buttons));
    buttons[0].focus();
  }
}
