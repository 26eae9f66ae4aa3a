// Moves in the letters that `--pieces` chose. All data has English ones, until the moment that it is shown.

import { findAll } from "./dom.js";

const ENGLISH = "KQRBN";
const letters = document.body.dataset.pieces?.split(" ") ?? [...ENGLISH];

/** @type {(text: string) => string} A move, or our own words with moves in them. Once only: R is French for K. */
export const spell = (text) =>
  text.replace(
    /\b[KQRBN](?=[a-h]?[1-8]?x?[a-h][1-8]\b)|(?<=[18]=)[QRBN]/g,
    (letter) => letters[ENGLISH.indexOf(letter)],
  );

/** @type {(typed: string) => string} A move in English, as far as it is in the reader's letters. */
export const inEnglish = (typed) =>
  typed.replace(/Кр|\p{Lu}/gu, (letter) => ENGLISH[letters.indexOf(letter)] ?? letter);

/** @param {ParentNode} root Spells the moves that a template has put in elements of the class `san`. */
export function spellWithin(root) {
  for (const element of findAll(".san", root)) {
    const text = (element.firstElementChild ?? element).firstChild;
    if (text) text.textContent = spell(text.textContent ?? "");
  }
}
