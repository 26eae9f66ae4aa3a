// Which legal moves the reader means, by two squares or by a text.

import { castlingSide } from "chessops/chess";
import { makeSan, parseSan } from "chessops/san";
import { kingCastlesTo, makeSquare, moveEquals, parseUci, roleToChar, squareRank } from "chessops/util";
/** @import { Key } from "@lichess-org/chessground/types" */
/** @import { Chess } from "chessops/chess" */
/** @import { NormalMove, Role } from "chessops/types" */

/**
 * A legal move.
 * @typedef {object} Choice
 * @property {NormalMove} move A king castles onto its rook.
 * @property {string} san
 * @property {Key} from
 * @property {Key[]} targets The squares that mean it: two for a king that can castle by two steps.
 */

/** @type {Role[]} */
const PROMOTIONS = ["queen", "rook", "bishop", "knight"];
const FIGURINES = "♔♕♖♗♘♚♛♜♝♞";

/** @type {(position: Chess, move: NormalMove) => number} Where the man that moves ends up. */
export function arrival(position, move) {
  const side = castlingSide(position, move);
  return side ? kingCastlesTo(position.turn, side) : move.to;
}

/** @type {(position: Chess) => Choice[]} */
export function legalMoves(position) {
  return [...position.allDests()].flatMap(([from, squares]) =>
    [...squares].flatMap((to) => {
      const promotes = position.board.pawn.has(from) && squareRank(to) % 7 === 0;
      const lands = arrival(position, { from, to });
      const targets = (lands !== to && Math.abs(lands - from) === 2 ? [to, lands] : [to]).map(makeSquare);
      return (promotes ? PROMOTIONS : [undefined]).map((promotion) => {
        const move = { from, to, promotion };
        return { move, san: makeSan(position, move), from: makeSquare(from), targets };
      });
    }),
  );
}

/** @type {(legal: Choice[], from: string, to: string) => Choice[]} Several for a promotion. */
export const between = (legal, from, to) =>
  legal.filter((choice) => choice.from === from && choice.targets.some((target) => target === to));

/**
 * The moves that a text may mean: none if it is illegal, several if it is ambiguous. Letter case counts only where it
 * decides, as in `bxc3` and `Bxc3`.
 * @param {Chess} position
 * @param {string} typed
 */
export function readMove(position, typed) {
  const legal = legalMoves(position);
  const text = typed
    .replace(/[♔-♘♚-♞]/g, (figurine) => "KQRBN"[FIGURINES.indexOf(figurine) % 5])
    .replace(/^\s*[1-9]\d*|e\.?p\.?\s*$|[\s.…+#!?=x:()–-]/gi, "");
  if (/^[o0]+$/i.test(text)) return bySan(position, legal, [...text].fill("O").join("-"));
  const lower = text.toLowerCase();
  const piece = lower.replace(/^./, (letter) => letter.toUpperCase());
  // chessops would take `bb4` for a pawn's move.
  const pawn = lower.startsWith("bb") ? [] : bySan(position, legal, lower);
  const readings = [byUci(legal, lower), pawn, bySan(position, legal, piece)];
  return (text === piece ? readings.reverse() : readings).find((found) => found.length) ?? [];
}

/** @type {(legal: Choice[], text: string) => Choice[]} */
function byUci(legal, text) {
  const move = parseUci(text);
  if (!move || !("from" in move)) return [];
  const found = between(legal, makeSquare(move.from), makeSquare(move.to));
  return found.filter((choice) => !move.promotion || choice.move.promotion === move.promotion);
}

/** @type {(position: Chess, legal: Choice[], text: string) => Choice[]} */
function bySan(position, legal, text) {
  const spelt = (/** @type {(choice: Choice) => string} */ spell) =>
    legal.filter((choice) => {
      const move = parseSan(position, spell(choice));
      return move && moveEquals(move, choice.move);
    });
  // chessops refuses an ambiguous move like an illegal one, so fill in what may be missing and count what fits.
  const fitting = spelt(({ from, move: { promotion } }) =>
    promotion
      ? text + roleToChar(promotion)
      : text.replace(/^([NBRQ])([a-h]?[1-8]?)(?=..$)/, (all, role, hint) => (from.includes(hint) ? role + from : all)),
  );
  const exact = spelt(() => text);
  return exact.length ? exact : fitting;
}
