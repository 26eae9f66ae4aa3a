// A position that only needs looking at. Unlike the board it is laid out in percentages, so that it prints at any size.

import { parseBoardFen } from "chessops/fen";
import { parseSquare } from "chessops/util";
import { BRUSHES } from "./board.js";
import { html, svg } from "./dom.js";
/** @import { Shape } from "./types" */

/**
 * @param {string} fen
 * @param {string} bottom
 * @param {Shape[]} shapes
 */
export function diagram(fen, bottom, shapes = []) {
  /** @type {(square: number) => number[]} From the top left. */
  const cell = (square) => (bottom === "white" ? [square & 7, 7 - (square >> 3)] : [7 - (square & 7), square >> 3]);
  const centre = (/** @type {string} */ key) => cell(parseSquare(key) ?? 0).map((line) => line + 0.5);
  const [men] = fen.split(" ");
  const pieces = [...parseBoardFen(men).unwrap()].map(([square, { color, role }]) => {
    const [piece, [x, y]] = [html("piece", { class: `${color} ${role}` }), cell(square)];
    Object.assign(piece.style, { left: `${12.5 * x}%`, top: `${12.5 * y}%` });
    return piece;
  });
  const marks = shapes.map(({ orig, dest, brush }) => {
    const [[x, y], { color, lineWidth }] = [centre(orig), BRUSHES[brush]];
    if (!dest) return svg("circle", { cx: x, cy: y, r: 0.46, fill: "none", stroke: color, "stroke-width": 0.08 });
    const [dx, dy] = centre(dest).map((to, axis) => to - [x, y][axis]);
    const [tip, half] = [Math.hypot(dx, dy) - 0.1, lineWidth / 110];
    const d = `M.2 ${half}H${tip - 0.45}V${3 * half}L${tip} 0L${tip - 0.45} ${-3 * half}V${-half}H.2Z`;
    const transform = `translate(${x} ${y}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`;
    return svg("path", { d, transform, fill: color });
  });
  const dark = [...Array(64).keys()]
    .map((at) => ((at + (at >> 3)) % 2 ? `M${at & 7} ${at >> 3}h1v1h-1Z` : ""))
    .join("");
  const layer = (/** @type {string} */ kind, /** @type {SVGElement[]} */ parts) =>
    svg("svg", { class: kind, viewBox: "0 0 8 8" }, ...parts);
  const edge = (/** @type {string} */ kind, /** @type {string} */ names) =>
    html("div", { class: `${kind} ${bottom}` }, ...[...names].map((name) => html("span", {}, name)));
  return html(
    "div",
    { class: "diagram cg-wrap", role: "img", "aria-label": men },
    layer("squares", [svg("path", { d: dark })]),
    ...pieces,
    layer("marks", marks),
    edge("files", "abcdefgh"),
    edge("ranks", "12345678"),
  );
}
