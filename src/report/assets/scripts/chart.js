// White's win chance over the game, with labels and phases, and below it the time spent on each move.

import { assign, fill, find, svg } from "./dom.js";
import { moveText, pathTo } from "./tree.js";
/** @import { Node, Tree } from "./tree.js" */

/** Room for the phases' names above the plot, for the clock below it, and for badges at its sides. */
const MARGIN = { top: 22, clock: 32, side: 8 };

export class Chart {
  width = 0;
  /** Where a chance of 0 lies. */
  bottom = 0;
  cursor = svg("g", { class: "cursor" });

  /**
   * @param {HTMLElement} root
   * @param {Tree} tree
   * @param {[string, number][]} phases Each with its first ply.
   * @param {(node: Node) => void} go
   */
  constructor(root, tree, phases, go) {
    this.nodes = tree.main.nodes;
    this.node = this.nodes[0];
    this.phases = phases;
    this.last = Math.max(this.nodes.length - 1, 1);
    this.tip = find("output", root);
    this.canvas = assign(find("svg", root), { "aria-valuemax": this.nodes.length - 1 });
    this.canvas.onpointerdown = (event) => {
      this.canvas.setPointerCapture(event.pointerId);
      if (event.pointerType === "mouse") go(this.nodeAt(event));
    };
    // A finger that scrolls the page across the chart must not move through the game.
    this.canvas.onpointerup = (event) => go(this.nodeAt(event));
    this.canvas.onpointermove = (event) => {
      if (event.buttons && Math.abs(event.movementX) > Math.abs(event.movementY)) go(this.nodeAt(event));
      this.hint(this.nodeAt(event));
    };
    this.canvas.onpointerleave = () => (this.tip.hidden = true);
    this.observer = new ResizeObserver(() => this.draw());
    this.observer.observe(root);
  }

  destroy() {
    this.observer.disconnect();
  }

  /** @param {number} ply A line may outlast the game. */
  x(ply) {
    return MARGIN.side + Math.min(ply / this.last, 1) * (this.width - 2 * MARGIN.side);
  }

  /** @param {number} chance */
  y(chance) {
    return this.bottom - (chance / 100) * (this.bottom - MARGIN.top);
  }

  /** @param {PointerEvent} event */
  nodeAt(event) {
    const x = event.clientX - this.canvas.getBoundingClientRect().left;
    const ply = Math.round(((x - MARGIN.side) / (this.width - 2 * MARGIN.side)) * this.last);
    return this.nodes[Math.max(0, Math.min(ply, this.nodes.length - 1))];
  }

  /** @param {Node} node Off the game, its own line is drawn from where it leaves, and the game's later moves fade. */
  point(node) {
    this.node = node;
    const [path, value, x] = [pathTo(node), node.data.eval, this.x(node.ply)];
    const fork = path.findLastIndex(({ branch }) => !branch.about);
    const points = path
      .slice(fork)
      .flatMap(({ ply, data }) => (data.eval ? [this.x(ply), this.y(data.eval.chance)] : []));
    const [left, isAside] = [this.x(fork), fork < node.ply];
    const veil = { class: "veil", x: left, y: MARGIN.top - 9, width: Math.max(0, this.width - left), height: "100%" };
    fill(
      this.cursor,
      isAside && svg("rect", veil),
      svg("line", { x1: x, x2: x, y1: MARGIN.top, y2: "100%" }),
      isAside && svg("polyline", { points: points.join(" ") }),
      value && (isAside || !node.data.verdict) && svg("circle", { cx: x, cy: this.y(value.chance), r: 4 }),
    );
    this.cursor.classList.toggle("aside", isAside);
    // Off the game the cursor covers the badges, and on it they cover the cursor.
    this.canvas.insertBefore(this.cursor, isAside ? null : this.canvas.querySelector(".mark"));
    const text = [moveText(node), value?.score].filter(Boolean).join(", ");
    assign(this.canvas, { "aria-valuenow": Math.min(node.ply, this.last), "aria-valuetext": text });
  }

  /** @param {Node} node */
  hint(node) {
    const { verdict, class: name, eval: value, spent } = node.data;
    this.tip.textContent = [moveText(node), verdict?.label, name, value?.score, spent?.text]
      .filter(Boolean)
      .join(" · ");
    this.tip.hidden = false;
    const room = this.width - this.tip.offsetWidth;
    this.tip.style.translate = `${Math.max(0, Math.min(this.x(node.ply) - this.tip.offsetWidth / 2, room))}px`;
  }

  draw() {
    const { width, height } = this.canvas.getBoundingClientRect();
    if (!width) return;
    const longest = Math.max(...this.nodes.map(({ data }) => data.spent?.seconds ?? 0));
    this.width = width;
    this.bottom = height - (longest ? MARGIN.clock : MARGIN.side);
    const [left, right, top] = [this.x(0), this.x(this.last), this.y(100)];
    fill(
      this.canvas,
      svg("rect", { class: "unjudged", x: left, y: top, width: right - left, height: this.bottom - top }),
      ...this.areas(),
      svg("line", { class: "level", x1: left, x2: right, y1: this.y(50), y2: this.y(50) }),
      ...this.divisions(),
      ...(longest ? this.clock(height - MARGIN.clock / 2 + 3, longest) : []),
      ...this.badges(),
    );
    this.point(this.node);
  }

  /** Each side's share, for each stretch of positions that have a score. */
  areas() {
    /** @type {number[][][]} */
    const stretches = [[]];
    for (const { ply, data } of this.nodes) {
      if (data.eval) stretches[stretches.length - 1].push([this.x(ply), this.y(data.eval.chance)]);
      else stretches.push([]);
    }
    return stretches
      .filter((points) => points.length > 1)
      .flatMap((points) => {
        const to = (/** @type {number} */ chance) => `M${points.join("L")}V${this.y(chance)}H${points[0][0]}Z`;
        return [svg("path", { class: "black", d: to(100) }), svg("path", { class: "white", d: to(0) })];
      });
  }

  divisions() {
    const starts = [...this.phases.map(([, ply]) => this.x(ply - 1)), this.width];
    return this.phases.map(([name], at) => {
      const x = starts[at];
      const fits = starts[at + 1] - x > 7 * name.length;
      return svg(
        "g",
        { class: "phase" },
        at > 0 && svg("line", { x1: x, x2: x, y1: 1, y2: this.bottom }),
        fits && svg("text", { x: x + (at && 5), y: 10 }, name),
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
    return this.nodes.flatMap(({ ply, position, data: { spent } }) => {
      if (!spent) return [];
      const height = Math.max(0.5, (spent.seconds / longest) * (MARGIN.clock / 2 - 3));
      const [side, y] = position.turn === "black" ? ["white", axis - height] : ["black", axis];
      return svg("rect", { class: `time ${side}`, x: this.x(ply) - width / 2, y, width, height });
    });
  }

  badges() {
    const scale = this.width < 480 ? 0.8 : 1;
    return this.nodes.flatMap(({ ply, data: { verdict, eval: value } }) => {
      if (!verdict || !value) return [];
      const transform = `translate(${this.x(ply)} ${this.y(value.chance)}) scale(${scale})`;
      const parts = [svg("circle", { r: 8 }), svg("text", {}, verdict.mark)];
      return svg("g", { class: `mark ${verdict.label}`, transform }, ...parts);
    });
  }
}
