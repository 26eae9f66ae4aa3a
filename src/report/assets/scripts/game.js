// One open game: where the reader is in it, and the clicks and keys that change that.

import { Board } from "./board.js";
import { Chart } from "./chart.js";
import { fill, find, html } from "./dom.js";
import { Practice } from "./practice.js";
import { plyLink, rememberPly } from "./route.js";
import { verdictView } from "./verdict.js";
/** @import { Attempt, Game, Ply } from "./types" */
/** @import { Aside } from "./verdict.js" */

/** @type {Record<string, string>} */
const KEYS = {
  ArrowLeft: "back",
  ArrowRight: "forward",
  Home: "first",
  End: "last",
  Escape: "leave",
  f: "flip",
  n: "label",
  p: "earlierLabel",
  b: "line",
  r: "refutation",
};
/** How long a wrong move stays on the board, in milliseconds. */
const TAKE_BACK = 700;

const evalsShown = () => !document.body.classList.contains("blind");

export class GameView {
  ply = 0;
  /** How many moves of a line of the move at `ply` are on the board. */
  depth = 0;
  /** @type {Aside} */
  aside = "other";
  /** @type {Practice | undefined} */
  practice;
  takeBack = 0;

  /** @type {Record<string, (button?: HTMLElement) => void>} */
  actions = {
    first: () => this.go(0),
    last: () => this.go(Infinity),
    back: () => this.step(-1),
    forward: () => this.step(1),
    flip: () => this.board.flip(),
    label: () => this.seek((ply) => ply.verdict),
    earlierLabel: () => this.seek((ply) => ply.verdict, -1),
    line: () => this.toggle("other"),
    refutation: () => this.practice ?? this.toggle("refutation"),
    leave: () => this.go(this.ply),
    reveal: () => {
      this.practice?.reveal();
      this.enter(1);
    },
    next: () => {
      this.practice?.next();
      this.enter(0);
    },
    download: () => {
      const href = URL.createObjectURL(new Blob([this.game.pgn], { type: "application/x-chess-pgn" }));
      html("a", { href, download: `${this.game.title}.pgn` }).click();
    },
    copy: async (button) => {
      try {
        await navigator.clipboard.writeText(plyLink(this.ply));
        button?.classList.add("done");
        setTimeout(() => button?.classList.remove("done"), 1500);
      } catch {
        prompt("The link to this move:", plyLink(this.ply));
      }
    },
  };

  /**
   * @param {HTMLElement} root
   * @param {Game} game
   */
  constructor(root, game) {
    // The only markup that is ever inserted. Its template has escaped all that comes from the game.
    root.innerHTML = game.html;
    root.onclick = (event) => this.click(event);
    this.root = root;
    this.game = game;
    this.panel = find(".panel", root);
    this.board = new Board(find(".table", root), game.orientation);
    this.chart = new Chart(find(".chart", root), game, (ply) => this.go(ply));
  }

  close() {
    clearTimeout(this.takeBack);
    this.board.ground.destroy();
    this.chart.observer.disconnect();
    fill(this.root);
  }

  /** @param {MouseEvent} event */
  click(event) {
    const button = /** @type {Element} */ (event.target).closest("button");
    if (!button) return;
    const { action, ply, aside, depth, label, side, practise } = button.dataset;
    if (action) this.actions[action](button);
    else if (ply) this.go(Number(ply));
    else if (depth) this.enter(Number(depth), /** @type {Aside} */ (aside));
    else if (label) this.seek((ply) => ply.side === side && ply.verdict?.label === label);
    else if (practise) this.practise(practise, event.detail === 0);
    // On a phone the board may be far above the summary.
    if ((ply || label || practise) && button.closest(".summary")) this.board.root.scrollIntoView({ block: "nearest" });
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const action = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    this.actions[action]();
  }

  /** @param {number} ply */
  go(ply) {
    this.ply = Math.max(0, Math.min(ply, this.game.plies.length - 1));
    this.depth = 0;
    this.practice = undefined;
    this.render();
  }

  /** @param {number} by */
  step(by) {
    if (this.depth || this.practice) this.enter(this.depth + by, this.aside);
    else this.go(this.ply + by);
  }

  /** @param {Aside} aside */
  toggle(aside) {
    this.enter(this.depth && this.aside === aside ? 0 : 1, aside);
  }

  /**
   * Shows so many moves of a line, unless it is a secret.
   * @param {number} depth
   * @param {Aside} aside
   */
  enter(depth, aside = "other") {
    this.aside = aside;
    this.ply = this.practice?.exercise?.ply ?? this.ply;
    const secret = !evalsShown() || (this.practice && !this.practice.open);
    const length = secret ? 0 : (this.game.plies[this.ply][aside]?.line.length ?? 0);
    this.depth = Math.max(0, Math.min(depth, length));
    this.render();
  }

  /**
   * Goes to the nearest such move, round the end of the game if need be.
   * @param {(ply: Ply) => unknown} wanted
   */
  seek(wanted, direction = 1) {
    const found = this.game.plies.flatMap((ply, at) => (wanted(ply) ? at : []));
    if (direction < 0) found.reverse();
    if (found.length && evalsShown()) this.go(found.find((at) => (at - this.ply) * direction > 0) ?? found[0]);
  }

  /**
   * @param {string} side
   * @param {boolean} byKeyboard
   */
  practise(side, byKeyboard) {
    this.practice = new Practice(this.game.exercises.filter((exercise) => exercise.side === side));
    if (this.board.ground.state.orientation !== side) this.board.flip();
    this.enter(0);
    if (byKeyboard) find("input", this.panel).focus();
  }

  /** @param {Attempt} [attempt] */
  play = (attempt) => {
    this.practice?.play(attempt);
    this.enter(0);
    if (attempt && !attempt.passes) {
      this.board.show(attempt.step);
      this.takeBack = window.setTimeout(() => this.renderBoard(), TAKE_BACK);
    }
  };

  render() {
    clearTimeout(this.takeBack);
    this.renderBoard();
    this.renderPanel();
    this.renderClocks();
    this.renderSheet();
    this.chart.point(this.ply);
    rememberPly(this.ply);
  }

  renderBoard() {
    const { board, depth, practice } = this;
    const [before, now] = [this.game.plies[this.ply - 1], this.game.plies[this.ply]];
    const aside = now[this.aside];
    if (depth && aside) {
      board.show(aside.line[depth - 1]);
      board.gauge(aside.eval);
    } else if (practice?.exercise) {
      if (practice.attempt?.passes) board.show(practice.attempt.step);
      else board.show(before.step, { arrows: { red: now.step } });
      if (!practice.open) board.ask(practice.exercise, this.play);
      board.gauge(before.eval);
    } else {
      const green = evalsShown() && now.other?.better ? now.other.line[0] : undefined;
      board.show(now.step, { verdict: now.verdict, arrows: { green } });
      board.gauge(now.eval);
    }
    board.root.classList.toggle("aside", Boolean(depth));
  }

  renderPanel() {
    const { panel, depth } = this;
    const [now, focused] = [this.game.plies[this.ply], panel.querySelector(":focus-visible")];
    fill(panel, ...(this.practice?.view(now, depth, this.play) ?? verdictView(now, depth, this.aside)));
    // The focused control has just been replaced, and the keyboard must not lose its place.
    const heir = ["input", ".primary", "[aria-current=true]"].map((selector) => find(selector, panel)).find(Boolean);
    if (focused) heir?.focus({ preventScroll: true });
  }

  renderClocks() {
    const past = this.game.plies.slice(0, this.practice ? this.ply : this.ply + 1);
    for (const [at, side] of ["white", "black"].entries()) {
      const timed = this.game.plies.some((ply) => ply.side === side && ply.clock);
      const latest = past.findLast((ply) => ply.side === side && ply.clock);
      fill(find(`.player.${side} time`, this.root), timed && (latest?.clock ?? this.game.clocks[at]));
    }
  }

  renderSheet() {
    const sheet = find(".sheet", this.root);
    sheet.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = find(`[data-ply="${this.ply}"]`, sheet);
    current?.setAttribute("aria-current", "true");
    // Not scrollIntoView, which would move the whole page on a phone.
    sheet.scrollTop = current ? current.offsetTop - (sheet.clientHeight - current.offsetHeight) / 2 : 0;
  }
}
