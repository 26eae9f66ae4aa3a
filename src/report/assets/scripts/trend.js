// Accuracy over time. It is laid out in percentages, so it fits any width without being drawn again.

import { fill, find, isolated, svg } from "./dom.js";
import { gameLink } from "./route.js";
/** @import { Listing } from "./types" */

/** More dots than this would hide each other, so the chart starts later instead. */
const MOST_DOTS = 1000;

/**
 * The profile's side of each game, oldest first.
 * @param {Listing[]} games
 * @param {string | undefined} player Nobody means everyone.
 */
function dotsOf(games, player) {
  const when = (/** @type {Listing} */ game) => `${game.date ?? ""} ${String(game.time ?? 0).padStart(5, "0")}`;
  return games
    .flatMap((game) =>
      [game.white, game.black].flatMap(({ player: name, accuracy }) =>
        accuracy !== null && (player ?? name) === name ? { game, accuracy, when: when(game) } : [],
      ),
    )
    .sort((a, b) => Number(a.when > b.when) - Number(a.when < b.when))
    .slice(-MOST_DOTS);
}

/**
 * @param {HTMLElement} profile
 * @param {Listing[]} games
 */
export function drawTrend(profile, games) {
  const dots = dotsOf(games, profile.dataset.player);
  const floor = Math.floor(Math.min(60, ...dots.map((dot) => dot.accuracy)) / 20) * 20;
  const x = (/** @type {number} */ at) => `${(100 * at) / dots.length}%`;
  const y = (/** @type {number} */ accuracy) => `${(100 * (100 - accuracy)) / (100 - floor)}%`;

  const levels = [0, 20, 40, 60, 80, 100].filter((level) => level >= floor);
  const grid = levels.flatMap((level) => [
    svg("line", { class: "level", x2: "100%", y1: y(level), y2: y(level) }),
    svg("text", { x: -6, y: y(level), dy: 4, "text-anchor": "end" }, String(level)),
  ]);
  const marks = dots.map(({ game, accuracy }, at) =>
    svg(
      "a",
      { href: gameLink(game.index), "data-game": game.index, tabindex: -1 },
      svg("title", {}, `${isolated(game.white.name)} – ${isolated(game.black.name)}: ${accuracy}%`),
      svg("circle", { cx: x(at + 0.5), cy: y(accuracy), r: dots.length > 400 ? 2 : 3.5 }),
    ),
  );
  const months = /** @type {[string, number][]} */ (JSON.parse(profile.dataset.months ?? ""));
  const means = months.flatMap(([month, accuracy]) => {
    const within = (/** @type {(typeof dots)[0]} */ dot) => dot.when.startsWith(month);
    const [from, to] = [dots.findIndex(within), dots.findLastIndex(within) + 1];
    const line = { class: "mean", x1: x(from), x2: x(to), y1: y(accuracy), y2: y(accuracy) };
    return from < 0 ? [] : svg("line", line, svg("title", {}, `${month}: ${accuracy}%`));
  });
  const dates = ["start", "middle", "end"].map((anchor, at) => {
    const date = dots[Math.round((at * (dots.length - 1)) / 2)]?.game.date;
    return svg("text", { x: `${50 * at}%`, y: "100%", dy: 17, "text-anchor": anchor }, date);
  });
  fill(find(".trend svg", profile), ...grid, ...marks, ...means, ...dates);
  find(".trend", profile).hidden = dots.length < 2;
}
