// A field to type moves in. It refuses an illegal one, and asks which is meant when several fit.

import { fill, html } from "./dom.js";
import { readMove } from "./moves.js";
import { inEnglish, spell } from "./pieces.js";
/** @import { Chess } from "chessops/chess" */
/** @import { Choice } from "./moves.js" */

const NAME = "Type a move";

export class MoveField {
  input = /** @type {HTMLInputElement} */ (
    html("input", {
      placeholder: NAME,
      "aria-label": NAME,
      autocapitalize: "off",
      autocomplete: "off",
      spellcheck: "false",
      enterkeyhint: "go",
    })
  );
  #question = html("p", { class: "question", role: "status" });
  /** Put this in the page. */
  element = html("form", { class: "move-field" }, this.input, this.#question);

  /**
   * @param {() => Chess} position The one in which moves are read.
   * @param {(choice: Choice) => void} onMove
   */
  constructor(position, onMove) {
    const play = (/** @type {Choice} */ choice) => {
      this.input.focus({ preventScroll: true });
      this.clear();
      onMove(choice);
    };
    // Without its sign, which would give a mate away.
    const option = (/** @type {Choice} */ choice) =>
      html(
        "button",
        { type: "button", class: "button", click: () => play(choice) },
        spell(choice.san.replace(/[+#]/, "")),
      );
    this.input.oninput = () => fill(this.#question);
    this.element.onsubmit = (event) => {
      event.preventDefault();
      if (!this.input.value.trim()) return;
      const meant = readMove(position(), inEnglish(this.input.value));
      if (meant.length === 1) return play(meant[0]);
      if (meant.length) return fill(this.#question, "Which one?", ...meant.map(option));
      fill(this.#question, spell("That is not a legal move here. Write it like Nf3 or g1f3."));
      this.input.select();
    };
  }

  clear() {
    this.input.value = "";
    fill(this.#question);
  }
}
