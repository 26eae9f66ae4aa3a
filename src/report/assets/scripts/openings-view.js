// What the opening tree says: of the position on the board, and of the errors and the repertoire of one colour.

import { bdi, html, svg } from "./dom.js";
import { worded } from "./notation.js";
import { spell } from "./pieces.js";
import { gameLink } from "./route.js";
import { moveText } from "./tree.js";
/** @import { Child } from "./dom.js" */
/** @import { Place } from "./openings.js" */
/** @import { Deviation, Finding, Listing, OpeningMove } from "./types" */

/** @type {Record<string, string>} */
const MARKS = { blunder: "??", mistake: "?", inaccuracy: "?!" };
const LISTED = 12;

/** @type {(count: number) => string} */
const games = (count) => `${count} game${count === 1 ? "" : "s"}`;

/** @type {(plies: number, san: string) => string} A move that follows so many plies, with its number. */
const numbered = (plies, san) => `${(plies >> 1) + 1}${plies % 2 ? "..." : "."}\u00a0${spell(san)}`;

/** @type {(finding: Finding) => string} */
const played = ({ line, played, label }) => numbered(line.length, played) + (MARKS[label ?? ""] ?? "");

/** @type {(pawns: number | null) => string} */
const standing = (pawns) => (pawns === null ? "–" : `${pawns > 0 ? "+" : ""}${pawns.toFixed(2)}`);

/** @param {OpeningMove} move */
function bar({ wins, draws, losses }) {
  const part = (/** @type {string} */ name, /** @type {number} */ width) => svg("rect", { class: name, width });
  const all = wins + draws + losses;
  const title = svg("title", {}, `${wins} won, ${draws} drawn, ${losses} lost`);
  const parts = [part("lost", all), part("drawn", wins + draws), part("won", wins)];
  return all > 0 && svg("svg", { viewBox: `0 0 ${all} 1`, preserveAspectRatio: "none", role: "img" }, title, ...parts);
}

/** @type {(place: Place, move: OpeningMove) => HTMLElement} */
function moveRow({ openings, side, line, known, isHere, link }, move) {
  const error = openings.errors.find((error) => isHere(error) && error.played === move.san);
  const { opening } = openings[side].positions[move.to];
  const mark = error && html("span", { class: "eval" }, MARKS[error.label ?? ""]);
  return html(
    "tr",
    {},
    html(
      "th",
      { scope: "row" },
      html("a", { href: link([...line, move.san]) }, html("b", {}, numbered(line.length, move.san), mark)),
      html("small", { class: "faint" }, opening !== known?.opening && opening),
    ),
    html("td", {}, String(move.games)),
    html("td", { class: "bar" }, bar(move)),
    html("td", {}, move.score === null ? "–" : `${Math.round(move.score)}%`),
    html("td", { class: "eval" }, standing(move.standing)),
  );
}

/** @type {(finding: Finding | Deviation) => Child[]} */
function told(finding) {
  const { line, loss, reason, better } = finding;
  const expected = "expected" in finding && finding.expected.map((san) => numbered(line.length, san)).join(", ");
  const best = better[0] && !reason?.includes(better[0]) && ` Better: ${numbered(line.length, better[0])}.`;
  return [
    ` in ${games(finding.games.length)}. `,
    expected && `The repertoire has ${expected}. `,
    html(
      "span",
      { class: "eval" },
      (loss ?? 0) >= 0.5 && `Loses ${loss?.toFixed(1)} points of win chance. `,
      reason && worded(reason),
      best,
    ),
  ];
}

/** @type {(place: Place, listings: Map<number, Listing>) => Child[]} */
export function positionView(place, listings) {
  const { openings, side, line, nodes, known, isHere, link } = place;
  const from = link(line).slice(1);
  const steps = nodes.flatMap((node, at) => [
    html("a", { href: link(line.slice(0, at)) }, at && at % 2 === 0 ? spell(line[at - 1]) : moveText(node)),
    " ",
  ]);
  const game = (/** @type {number} */ index) => {
    const { white, black, result, date } = /** @type {Listing} */ (listings.get(index));
    const opponent = bdi((side === "white" ? black : white).name);
    return html(
      "li",
      {},
      html("a", { href: gameLink(index, { ply: line.length, from }) }, opponent),
      ` ${result} `,
      date,
    );
  };
  const heads = ["Games", "", "Score", "Stands"].map((name) =>
    html("th", { class: name === "Stands" ? "eval" : "" }, name),
  );
  const here = [...openings.errors, ...openings.deviations].filter(isHere);
  // A deviation says all that the same move does as an error.
  const findings = here.filter((it, at) => here.findLastIndex((other) => other.played === it.played) === at);
  const { min_games: least } = openings[side];
  const examples = known?.examples ?? findings.flatMap(({ games }) => games).slice(0, LISTED);
  return [
    html("nav", { class: "path", "aria-label": "Moves so far" }, ...steps),
    html("h2", {}, known ? (known.opening ? `${known.eco} ${known.opening}` : "All games") : "Off the tree"),
    html(
      "p",
      { class: "faint" },
      known ? games(known.games) : least > 1 ? `Fewer than ${least} openings came here.` : "No opening came here.",
      known && known.score !== null && ` · scores ${Math.round(known.score)}%`,
      known && html("span", { class: "eval" }, ` · stands ${standing(known.standing)} when the opening ends`),
    ),
    known?.moves[0] &&
      html(
        "table",
        { class: "figures" },
        html("thead", {}, html("tr", {}, html("td"), ...heads)),
        html("tbody", {}, ...known.moves.map((move) => moveRow(place, move))),
      ),
    ...findings.map((it) =>
      html("p", { class: "expected" in it ? "finding" : "finding eval" }, html("b", {}, played(it)), ...told(it)),
    ),
    examples.length > 0 && html("ul", { class: "examples faint", "aria-label": "Games" }, ...examples.map(game)),
  ];
}

/** @type {(place: Place) => Child[]} */
export function findingLists({ openings: { errors, deviations }, side, link }) {
  const item = (/** @type {Finding} */ it) =>
    html(
      "li",
      {},
      html("a", { href: link(it.line) }, html("b", {}, played(it))),
      ...told(it),
      " ",
      html("small", { class: "faint" }, it.opening),
    );
  const list = (/** @type {string} */ title, /** @type {Finding[]} */ all, kind = "") => {
    const items = all.filter((finding) => finding.side === side).map(item);
    const rest = items.splice(LISTED);
    const more = rest[0] && html("details", {}, html("summary", {}, `${rest.length} more`), html("ul", {}, ...rest));
    return (
      items[0] && html("section", { class: `card ${kind}` }, html("h2", {}, title), html("ul", {}, ...items), more)
    );
  };
  const by = (/** @type {string} */ mover) => deviations.filter(({ by }) => by === mover);
  return [
    list("Errors played again", errors, "eval"),
    list("Where the player left the repertoire", by("player")),
    list("Replies that the repertoire does not cover", by("opponent")),
  ];
}
