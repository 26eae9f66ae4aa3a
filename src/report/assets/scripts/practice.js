// "Try again": one side's errors in turn, with the answer hidden until it is found or asked for.

import { html } from "./dom.js";
import { Moves } from "./moves.js";
import { lineView } from "./verdict.js";
/** @import { Attempt, Exercise, Ply } from "./types" */

export class Practice {
  at = 0;
  /** @type {Attempt | undefined} The reader's latest move in this exercise. */
  attempt;
  /** Whether the answer is out. */
  open = false;
  /** @type {Set<number>} */
  solved = new Set();

  /** @param {Exercise[]} exercises */
  constructor(exercises) {
    this.exercises = exercises;
  }

  /** @returns {Exercise | undefined} Nothing after the last. */
  get exercise() {
    return this.exercises[this.at];
  }

  /** @param {Attempt | undefined} attempt */
  play(attempt) {
    this.attempt = attempt;
    this.open = Boolean(attempt?.passes);
    if (this.open) this.solved.add(this.at);
  }

  reveal() {
    this.attempt = undefined;
    this.open = true;
  }

  next() {
    this.at += 1;
    this.play(undefined);
  }

  /**
   * @param {Ply} error The move that was played in the game.
   * @param {number} depth How many moves of its better line are on the board.
   * @param {(attempt: Attempt) => void} play
   */
  view({ verdict, other, step }, depth, play) {
    const { exercise, exercises, attempt, open } = this;
    /** @type {(action: string, text: string, kind?: string) => HTMLElement} */
    const button = (action, text, kind = "") =>
      html("button", { class: `button ${kind}`, "data-action": action }, text);
    const header = html(
      "header",
      {},
      html("h2", {}, "Try again"),
      exercise && html("span", { class: "faint" }, `${this.at + 1} of ${exercises.length}`),
      html("button", { class: "link", "data-action": "leave" }, "Close"),
    );
    if (!exercise) {
      const tally = `You found ${this.solved.size} of ${exercises.length}.`;
      return [header, html("p", { class: "reason" }, tally), button("leave", "Back to the game", "primary")];
    }
    const reply = attempt && html("p", { class: `reply ${open ? "right" : "wrong"}` }, attempt.reply);
    if (open) {
      const why = verdict?.reason && html("p", {}, html("b", {}, step.text + verdict.mark), " ", verdict.reason);
      return [header, reply, why, other && lineView(other, depth), button("next", "Next", "primary")];
    }
    return [
      header,
      html("p", { class: "reason" }, exercise.task),
      reply,
      html(
        "div",
        { class: "actions" },
        this.field(exercise, play),
        button("reveal", "Show answer"),
        button("next", "Skip"),
      ),
      html("p", { class: "faint" }, exercise.rule),
    ];
  }

  /**
   * @param {Exercise} exercise
   * @param {(attempt: Attempt) => void} play
   */
  field(exercise, play) {
    const name = "Type a move";
    const attributes = { placeholder: name, "aria-label": name, autocapitalize: "off", spellcheck: "false" };
    const input = /** @type {HTMLInputElement} */ (html("input", attributes));
    input.oninput = () => input.setCustomValidity("");
    const submit = (/** @type {Event} */ event) => {
      event.preventDefault();
      const meant = new Moves(exercise).read(input.value);
      if (meant.length === 1) return play(meant[0].attempt);
      // Without their signs, which would give a mate away.
      const which = meant.map(({ attempt }) => attempt.step.text.replace(/[+#]/, "")).join(" or ");
      input.setCustomValidity(
        which ? `Which one: ${which}?` : "That is not a legal move here. Write it like Nf3 or g1f3.",
      );
      input.reportValidity();
    };
    return html("form", { submit }, input);
  }
}
