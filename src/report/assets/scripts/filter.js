// Which games of a batch the reader asks for.

/** @import { Color } from "@lichess-org/chessground/types" */
/** @import { Listing } from "./types" */

/**
 * @typedef {object} Filter
 * @property {string} text Words that must all fit.
 * @property {string} [player] Whose side `won`, `white` and the like are about. With nobody, either.
 * @property {boolean} [onlyTheirs] Games without that player are left out in any case.
 * @property {string} [lead] A figure that the side must count in.
 */

/** @type {Color[]} */
const COLOURS = ["white", "black"];

/** @type {Map<string, (game: Listing, side: Color) => boolean>} */
const OF_A_SIDE = new Map([
  ["won", (game, side) => game.result === (side === "white" ? "1-0" : "0-1")],
  ["lost", (game, side) => game.result === (side === "white" ? "0-1" : "1-0")],
  ["drawn", (game) => game.result === "1/2-1/2"],
  ["white", (_, side) => side === "white"],
  ["black", (_, side) => side === "black"],
]);

/** @type {Record<string, string>} What Unicode does not take apart into a plain letter and an accent. */
const LETTERS = {
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  ı: "i",
  ß: "ss",
  æ: "ae",
  œ: "oe",
  þ: "th",
  "’": "'",
  "–": "-",
  "½": "1/2",
};
const ODD = new RegExp(`[${Object.keys(LETTERS).join("")}]`, "g");

/** @param {string} text Without letter case and accents. */
const fold = (text) =>
  text
    .toLowerCase()
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .replace(ODD, (letter) => LETTERS[letter]);

/** @type {(word: string) => (game: Listing) => boolean} Results, numbers and dates fit only their own column. */
function test(word) {
  if (["1-0", "0-1", "1/2-1/2", "1/2", "*"].includes(word)) return ({ result }) => result.startsWith(word);
  if (/^#\d+$/.test(word)) return ({ index }) => index === Number(word.slice(1));
  const text = (/** @type {Listing} */ { white, black, opening, speed, error }) =>
    fold([white.name, black.name, opening, speed, error && `${error} not reviewed`].join(" "));
  const isDated = (/** @type {Listing} */ { date }) =>
    /^\d{4}/.test(word) && Boolean(date?.startsWith(word.replace(/[./]/g, "-")));
  if (/^\d+$/.test(word)) return (game) => game.index === Number(word) || isDated(game);
  return (game) => isDated(game) || text(game).includes(word);
}

/**
 * The games that fit, each with the sides by which it does.
 * @param {Listing[]} games
 * @param {Filter} filter
 */
export function select(games, { text, player, onlyTheirs, lead }) {
  const words = fold(text).split(/\s+/).filter(Boolean);
  const others = words.filter((word) => !OF_A_SIDE.has(word));
  const [tests, sideTests] = [others.map(test), words.flatMap((word) => OF_A_SIDE.get(word) ?? [])];
  if (lead) sideTests.push((game, side) => Object.hasOwn(game[side].leads, lead));
  /** @type {(game: Listing) => Color[]} In `carlsen won`, the name says whose win it is. */
  const whose = (game) => {
    if (player) return COLOURS.filter((side) => game[side].player === player);
    const named = COLOURS.filter((side) => others.some((word) => fold(game[side].name).includes(word)));
    return named.length ? named : COLOURS;
  };
  return games.flatMap((game) => {
    if (!tests.every((fits) => fits(game))) return [];
    const sides = whose(game).filter((side) => sideTests.every((fits) => fits(game, side)));
    return sides.length || !(onlyTheirs || sideTests.length) ? { game, sides } : [];
  });
}
