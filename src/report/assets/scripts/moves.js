// Which of an exercise's attempts the reader means, by a move on the board or by a typed one.

import { Chess } from "chessops/chess";
import { parseFen } from "chessops/fen";
import { parseSan } from "chessops/san";
import { makeSquare, moveEquals, parseUci, roleToChar } from "chessops/util";
/** @import { NormalMove } from "chessops/types" */
/** @import { Exercise } from "./types" */

/** @typedef {Moves["all"][number]} Choice */

export class Moves {
  /** @param {Exercise} exercise */
  constructor({ fen, attempts }) {
    this.position = Chess.fromSetup(parseFen(fen).unwrap()).unwrap();
    this.all = attempts.map((attempt) => {
      const move = /** @type {NormalMove} */ (parseSan(this.position, attempt.step.text));
      const [from, to] = attempt.step.squares;
      // They differ for a castling king, which chessops moves onto its rook.
      return { attempt, move, from, targets: [to, makeSquare(move.to)] };
    });
  }

  /** @type {(from: string, to: string) => Choice[]} Several for a promotion. */
  between = (from, to) => this.all.filter((it) => it.from === from && it.targets.some((target) => target === to));

  /**
   * The moves that the text may mean. Letter case counts only where it decides, as in `bxc3` and `Bxc3`.
   * @param {string} typed
   */
  read(typed) {
    const text = typed.replace(/^\s*[1-9]\d*|[\s.…+#!?=x-]/gi, "");
    if (/^[o0]+$/i.test(text)) return this.san([...text].fill("O").join("-"));
    const lower = text.toLowerCase();
    const piece = lower.replace(/^./, (letter) => letter.toUpperCase());
    // chessops would take `bb4` for a pawn's move.
    const readings = [this.uci(lower), lower.startsWith("bb") ? [] : this.san(lower), this.san(piece)];
    return (text === piece ? readings.reverse() : readings).find((found) => found.length) ?? [];
  }

  /** @param {string} text */
  uci(text) {
    const move = parseUci(text);
    if (!move || !("from" in move)) return [];
    const found = this.between(makeSquare(move.from), makeSquare(move.to));
    return found.filter((it) => !move.promotion || it.move.promotion === move.promotion);
  }

  /** @param {string} text */
  san(text) {
    const spelt = (/** @type {(choice: Choice) => string} */ spell) =>
      this.all.filter((choice) => {
        const move = parseSan(this.position, spell(choice));
        return move && moveEquals(move, choice.move);
      });
    // chessops refuses an ambiguous move like an illegal one, so fill in what may be missing and count what fits.
    const fitting = spelt(({ from, move: { promotion } }) =>
      promotion ? text + roleToChar(promotion) : text.replace(/^([NBRQ])[a-h]?(?=..$)/, `$1${from}`),
    );
    const exact = spelt(() => text);
    return exact.length || fitting.length < 2 ? exact : fitting;
  }
}
