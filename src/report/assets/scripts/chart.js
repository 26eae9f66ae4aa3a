// White's win chance over the game, with labels and phases, and below it the time spent on each move.

import { assign, fill, find, svg } from "./dom.js";
/** @import { Game } from "./types" */

/** Room for the phases' names above the plot, for the clock below it, and for badges at its sides. */
const MARGIN = { top: 24, clock: 36, side: 8 };

export class Chart {
  width = 0;
  ply = 0;
  cursor = svg("line", { class: "cursor", y1: MARGIN.top, y2: "100%" });

  /**
   * @param {HTMLElement} root
   * @param {Game} game
   * @param {(ply: number) => void} go
   */
  constructor(root, game, go) {
    this.game = game;
    this.last = Math.max(game.plies.length - 1, 1);
    this.tip = find("output", root);
    this.canvas = assign(find("svg", root), { "aria-valuemax": game.plies.length - 1 });
    this.canvas.onpointerdown = (event) => {
      this.canvas.setPointerCapture(event.pointerId);
      if (event.pointerType === "mouse") go(this.plyAt(event));
    };
    // A finger that scrolls the page across the chart must not move through the game.
    this.canvas.onpointerup = (event) => go(this.plyAt(event));
    this.canvas.onpointermove = (event) => {
      if (event.buttons && Math.abs(event.movementX) > Math.abs(event.movementY)) go(this.plyAt(event));
      this.hint(this.plyAt(event));
    };
    this.canvas.onpointerleave = () => (this.tip.hidden = true);
    this.observer = new ResizeObserver(() => this.draw());
    this.observer.observe(root);
  }

  /** @param {number} ply */
  x(ply) {
    return MARGIN.side + (ply / this.last) * (this.width - 2 * MARGIN.side);
  }

  /** @param {PointerEvent} event */
  plyAt(event) {
    const x = event.clientX - this.canvas.getBoundingClientRect().left;
    const ply = Math.round(((x - MARGIN.side) / (this.width - 2 * MARGIN.side)) * this.last);
    return Math.max(0, Math.min(ply, this.game.plies.length - 1));
  }

  /** @param {number} ply */
  point(ply) {
    this.ply = ply;
    assign(this.cursor, { x1: this.x(ply), x2: this.x(ply) });
    assign(this.canvas, { "aria-valuenow": ply, "aria-valuetext": this.game.plies[ply].step.text });
  }

  /** @param {number} ply */
  hint(ply) {
    const { step, verdict, eval: value, spent } = this.game.plies[ply];
    this.tip.textContent = [step.text, verdict?.name, value?.score, spent?.text].filter(Boolean).join(" · ");
    this.tip.hidden = false;
    const room = this.width - this.tip.offsetWidth;
    this.tip.style.translate = `${Math.max(0, Math.min(this.x(ply) - this.tip.offsetWidth / 2, room))}px`;
  }

  draw() {
    const { width, height } = this.canvas.getBoundingClientRect();
    if (!width) return;
    this.width = width;
    const longest = Math.max(...this.game.plies.map(({ spent }) => spent?.seconds ?? 0));
    const bottom = height - (longest ? MARGIN.clock : MARGIN.side);
    const y = (/** @type {number} */ chance) => bottom - (chance / 100) * (bottom - MARGIN.top);
    const [left, right] = [this.x(0), this.x(this.last)];
    fill(
      this.canvas,
      svg("rect", { class: "unjudged", x: left, y: y(100), width: right - left, height: y(0) - y(100) }),
      ...this.areas(y),
      svg("line", { class: "level", x1: left, x2: right, y1: y(50), y2: y(50) }),
      ...this.phases(bottom),
      ...(longest ? this.clock(height - MARGIN.clock / 2 + 2, longest) : []),
      this.cursor,
      ...this.badges(y),
    );
    this.point(this.ply);
  }

  /**
   * Each side's share, for each stretch of positions that have a score.
   * @param {(chance: number) => number} y
   */
  areas(y) {
    /** @type {number[][][]} */
    const stretches = [[]];
    this.game.plies.forEach(({ eval: value }, ply) => {
      if (value) stretches[stretches.length - 1].push([this.x(ply), y(value.chance)]);
      else stretches.push([]);
    });
    return stretches
      .filter((points) => points.length > 1)
      .flatMap((points) => {
        const to = (/** @type {number} */ edge) => `M${points.join("L")}V${edge}H${points[0][0]}Z`;
        return [svg("path", { class: "black", d: to(y(100)) }), svg("path", { class: "white", d: to(y(0)) })];
      });
  }

  /** @param {number} bottom */
  phases(bottom) {
    const starts = [...this.game.phases.map(([, ply]) => this.x(ply - 1)), this.width];
    return this.game.phases.map(([name], at) => {
      const x = starts[at];
      const fits = starts[at + 1] - x > 7 * name.length;
      return svg(
        "g",
        { class: "phase" },
        at > 0 && svg("line", { x1: x, x2: x, y1: 1, y2: bottom }),
        fits && svg("text", { x: x + (at && 5), y: 11 }, name),
      );
    });
  }

  /**
   * White's moves rise from the axis, and Black's hang from it.
   * @param {number} axis
   * @param {number} longest
   */
  clock(axis, longest) {
    const width = Math.max(1, Math.min(6, 1.4 * (this.x(1) - this.x(0))));
    const bars = this.game.plies.flatMap(({ spent, side }, ply) => {
      if (!spent) return [];
      const height = Math.max(0.5, (spent.seconds / longest) * (MARGIN.clock / 2 - 3));
      const y = side === "white" ? axis - height : axis;
      return svg("rect", { class: `time ${side}`, x: this.x(ply) - width / 2, y, width, height });
    });
    return [svg("text", { class: "caption", x: this.x(0), y: axis - 5 }, "Time"), ...bars];
  }

  /** @param {(chance: number) => number} y */
  badges(y) {
    const scale = this.width < 480 ? 0.8 : 1;
    return this.game.plies.flatMap(({ verdict, eval: value }, ply) => {
      if (!verdict || !value) return [];
      const transform = `translate(${this.x(ply)} ${y(value.chance)}) scale(${scale})`;
      return svg(
        "g",
        { class: `mark ${verdict.label}`, transform },
        svg("circle", { r: 8 }),
        svg("text", {}, verdict.mark),
      );
    });
  }
}
