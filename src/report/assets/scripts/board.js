// The board: a position with its arrows, badge and eval bar, on which moves are made by mouse, touch or keyboard.
// It keeps no game. It shows a `Scene`, and tells its owner of a move, who answers with the next scene.

import { Chessground } from "@lichess-org/chessground";
import { makeBoardFen } from "chessops/fen";
import { makeSquare, parseSquare } from "chessops/util";
import { fill, html } from "./dom.js";
import { arrival, between, legalMoves } from "./moves.js";
import { moveText } from "./tree.js";
/** @import { Color, Key } from "@lichess-org/chessground/types" */
/** @import { Chess } from "chessops/chess" */
/** @import { Choice } from "./moves.js" */
/** @import { Node } from "./tree.js" */
/** @import { Brush, Shape } from "./types" */

/**
 * @typedef {object} Scene
 * @property {Chess} position
 * @property {Color} bottom
 * @property {string} [name] For those who cannot see it, such as `4... Nf6`.
 * @property {Key[]} [lastMove] From and to.
 * @property {Shape[]} [shapes] Arrows, and rings on squares.
 * @property {HTMLElement | null | false} [badge] Sits where the last move ended.
 * @property {number} [chance] White's, for the bar.
 * @property {boolean} [movable] The side to move may move.
 * @property {boolean} [aside] It is off the game, which another colour shows.
 */

/** @type {Record<Brush, { color: string, lineWidth: number }>} The thin ones are for what a man attacks. */
export const BRUSHES = {
  green: { color: "#15781b", lineWidth: 10 },
  red: { color: "#c0262c", lineWidth: 10 },
  blue: { color: "#1f4fb8", lineWidth: 10 },
  yellow: { color: "#e68f00", lineWidth: 10 },
  threat: { color: "#e0480f", lineWidth: 6 },
  chance: { color: "#0a8f5a", lineWidth: 6 },
};

/** @type {Record<string, [number, number]>} In files and ranks, as White sees them. */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** @type {(node: Node) => Pick<Scene, "position" | "name" | "lastMove">} A position of a tree, as part of a scene. */
export function sceneOf(node) {
  const { position, parent, move } = node;
  const lastMove = parent && move && [move.from, arrival(parent.position, move)].map(makeSquare);
  return { position, name: moveText(node), lastMove };
}

/** @type {(element: HTMLElement, square: Key) => HTMLElement} */
function placed(element, square) {
  element.style.setProperty("--file", String("abcdefgh".indexOf(square[0])));
  element.style.setProperty("--rank", String(Number(square[1]) - 1));
  return element;
}

export class Board {
  #gauge = html("div", { class: "gauge eval", "aria-hidden": "true" }, html("div"));
  #squares = html("div", { class: "board" });
  #overlay = html("div", { class: "overlay" });
  #cursor = html("div", { class: "cursor", role: "status", hidden: "" });
  /** @type {Key} The square that the keyboard is on. */
  #at = "e4";
  /** @type {Choice[]} */
  #legal = [];
  /** @type {Scene | undefined} */
  #scene;
  #root;
  #onMove;
  #ground;

  /**
   * @param {HTMLElement} root An element of the class `table`, to which the board and its bar are added.
   * @param {(choice: Choice) => void} onMove
   */
  constructor(root, onMove) {
    this.#root = root;
    this.#onMove = onMove;
    const keys = html("div", { class: "overlay" }, this.#cursor);
    root.append(this.#gauge, html("div", { class: "stage" }, this.#squares, keys, this.#overlay));
    this.#ground = Chessground(this.#squares, {
      autoCastle: false,
      animation: { duration: matchMedia("(prefers-reduced-motion)").matches ? 0 : 140 },
      movable: { free: false, events: { after: (from, to) => this.#moved(from, to) } },
      premovable: { enabled: false },
    });
    const { drawable, dom } = this.#ground.state;
    for (const [key, brush] of Object.entries(BRUSHES)) drawable.brushes[key] = { key, opacity: 1, ...brush };
    // Chessground remembers where it is, and does not notice when what is above it grows.
    root.addEventListener("pointerdown", () => dom.bounds.clear(), { capture: true });
    this.#squares.onpointerdown = this.#squares.onblur = () => (this.#cursor.hidden = true);
    this.#squares.onfocus = () => this.#squares.matches(":focus-visible") && this.#point(this.#at);
    this.#squares.onkeydown = (event) => this.#key(event);
  }

  /** @param {Scene} scene Showing the same position again does not disturb a move that is being made. */
  show(scene) {
    const { position, bottom, name, lastMove, shapes = [], badge, chance, movable, aside } = scene;
    const isSame = this.#scene?.position === position && this.#scene.movable === movable;
    this.#scene = scene;
    if (!isSame) this.#setUp(scene);
    if (this.#ground.state.orientation !== bottom) this.#ground.toggleOrientation();
    this.#ground.setAutoShapes(shapes.map(({ orig, dest, brush }) => ({ orig, dest: dest ?? undefined, brush })));
    if (!isSame || !this.#overlay.querySelector(".promotion")) {
      fill(this.#overlay, badge && lastMove && placed(badge, lastMove[1]));
    }
    const help = movable ? ". Arrow keys choose a square, and Enter takes it." : "";
    this.#squares.ariaLabel = `${name ?? "Position"}: ${makeBoardFen(position.board)}${help}`;
    this.#root.dataset.bottom = bottom;
    this.#root.classList.toggle("aside", Boolean(aside));
    this.#gauge.classList.toggle("unknown", chance === undefined);
    this.#gauge.style.setProperty("--chance", `${chance ?? 50}%`);
  }

  destroy() {
    this.#ground.destroy();
  }

  /** @param {Scene} scene */
  #setUp({ position, lastMove, movable }) {
    this.#legal = movable ? legalMoves(position) : [];
    /** @type {Map<Key, Key[]>} */
    const dests = new Map();
    for (const { from, targets } of this.#legal) dests.set(from, [...(dests.get(from) ?? []), ...targets]);
    this.#ground.cancelMove();
    this.#ground.set({
      fen: makeBoardFen(position.board),
      lastMove,
      turnColor: position.turn,
      check: position.isCheck(),
      movable: { color: movable ? position.turn : undefined, dests },
    });
    this.#squares.role = movable ? "application" : "img";
    this.#squares.tabIndex = movable ? 0 : -1;
  }

  /** @type {(from: Key, to: Key) => void} */
  #moved(from, to) {
    const meant = between(this.#legal, from, to);
    if (meant.length < 2) return this.#answer(meant[0]);
    const side = this.#scene?.position.turn;
    const buttons = meant.map((choice) =>
      html(
        "button",
        { "aria-label": `Promote to ${choice.move.promotion}`, click: () => this.#answer(choice) },
        html("piece", { class: `${side} ${choice.move.promotion}` }),
      ),
    );
    const dialog = html("div", { class: "promotion cg-wrap", role: "dialog", "aria-label": "Promotion" }, ...buttons);
    dialog.onpointerdown = (event) => event.target === dialog && this.#answer();
    dialog.onkeydown = (event) => {
      event.stopPropagation();
      if (event.key === "Escape") this.#answer();
    };
    fill(this.#overlay, dialog);
    buttons[0].focus();
  }

  /** @param {Choice} [choice] None if a promotion is called off. The men go back unless the owner shows the move. */
  #answer(choice) {
    const [scene, hadFocus] = [this.#scene, this.#overlay.contains(document.activeElement)];
    if (hadFocus) this.#squares.focus({ preventScroll: true });
    this.#scene = undefined;
    if (choice) this.#onMove(choice);
    if (!this.#scene && scene) this.show(scene);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    // After a click on the board, the arrow keys still step through the game.
    if (this.#cursor.hidden || !this.#scene?.movable) return;
    const step = STEPS[event.key]?.map((by) => (this.#scene?.bottom === "white" ? by : -by));
    const at = /** @type {number} */ (parseSquare(this.#at));
    const onBoard = (/** @type {number} */ line) => Math.max(0, Math.min(line, 7));
    if (step) this.#point(makeSquare(onBoard((at & 7) + step[0]) + 8 * onBoard((at >> 3) + step[1])));
    else if (event.key === "Enter" || event.key === " ") this.#ground.selectSquare(this.#at);
    else if (event.key === "Escape" && this.#ground.state.selected) this.#ground.selectSquare(null);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {Key} square */
  #point(square) {
    const piece = this.#ground.state.pieces.get(square);
    const words = html("span", { class: "spoken" }, square, piece && `, ${piece.color} ${piece.role}`);
    this.#at = square;
    fill(placed(this.#cursor, square), words).hidden = !this.#scene?.movable;
  }
}
