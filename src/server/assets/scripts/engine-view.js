// What the live board adds to a game's page: the engine's lines, its arrows, and the tools.

import { fill, html } from "#report/dom.js";
import { arrival } from "#report/moves.js";
import { spell } from "#report/pieces.js";
import { parseSan } from "chessops/san";
import { makeSquare } from "chessops/util";
/** @import { Key } from "@lichess-org/chessground/types" */
/** @import { Chess } from "chessops/chess" */
/** @import { Scene } from "#report/board.js" */
/** @import { Shape } from "#report/types.d.ts" */
/** @import { State } from "./live.js" */
/** @import { TopLine } from "./types" */

/** @type {(action: string, title: string, text: string) => HTMLElement} */
const tool = (action, title, text) => html("button", { class: "button", "data-action": action, title }, text);

/** @type {(scene: Scene, state: State) => Scene} */
export function liveScene(scene, { node, lines, threat, opponent }) {
  if (scene.position !== node.position) return { ...scene, movable: true };
  const own = opponent ? [] : (scene.shapes ?? []);
  const best = lines[0] && parseSan(node.position, lines[0].moves[0]);
  /** @type {Shape[]} */
  const shapes = [];
  if (threat?.uci) {
    const [orig, dest] = /** @type {Key[]} */ (threat.uci.match(/../g));
    shapes.push({ orig, dest, brush: "red" });
  } else if (best && "from" in best && !own.length) {
    // The arrows of a reason say more.
    shapes.push({ orig: makeSquare(best.from), dest: makeSquare(arrival(node.position, best)), brush: "blue" });
  }
  const chance = scene.chance ?? lines[0]?.eval?.chance ?? node.parent?.data.eval?.chance;
  return { ...scene, movable: true, chance, shapes: threat?.uci ? shapes : [...own, ...shapes] };
}

export class EngineView {
  #switch = /** @type {HTMLInputElement} */ (html("input", { type: "checkbox", role: "switch" }));
  #score = html("b", { class: "score" });
  #depth = html("span", { class: "faint" });
  #threat = tool("threat", "Show the threat (X)", "Threat");
  #playOut = tool("playOut", "Play this position against the engine", "");
  #forget = tool("forget", "Delete this move and all that you tried after it (Delete)", "Delete");
  #lines = html("ol", { class: "eval" });
  #note = html("p", { role: "status" });

  /**
   * @param {HTMLElement} field For typed moves.
   * @param {{ turn(isOn: boolean): void, play(moves: string[]): void }} live
   */
  constructor(field, live) {
    this.live = live;
    this.#switch.onchange = () => live.turn(this.#switch.checked);
    const name = html("span", { class: "spoken" }, "The engine’s lines");
    const toggle = html("label", { class: "switch", title: "The engine’s lines (L)" }, this.#switch, name);
    const header = html("header", { class: "eval" }, toggle, this.#score, this.#depth, this.#threat);
    const tools = html("div", { class: "tools" }, field, this.#forget, this.#playOut);
    /** Put this in the page. */
    this.element = html(
      "section",
      { class: "engine card", "aria-label": "Engine" },
      header,
      this.#lines,
      this.#note,
      tools,
    );
  }

  /** @type {(state: State, isOwn: boolean) => void} */
  draw({ node, isOn, lines, isDeepening, threat, opponent, note }, isOwn) {
    const { position } = node;
    const playing = opponent && `You play ${opponent === "white" ? "Black" : "White"} against the engine.`;
    const words = note ?? threat?.words ?? playing;
    this.#switch.checked = isOn;
    this.element.classList.toggle("deepening", isDeepening);
    fill(this.#score, lines[0]?.eval?.score);
    const idle = opponent ? "Hidden while you play" : !isOn ? "Lines are off" : position.isEnd() && "The game is over";
    fill(this.#depth, idle || (lines[0] && `Depth ${lines[0].depth}`));
    this.#threat.ariaPressed = String(Boolean(threat));
    fill(this.#playOut, opponent ? "Stop playing" : "Play it out").ariaPressed = String(Boolean(opponent));
    this.#forget.hidden = !isOwn;
    fill(this.#note, words && spell(words)).hidden = !words;
    fill(this.#lines, ...lines.map((line) => this.#line(position, line))).hidden = !isOn || Boolean(opponent);
  }

  /** @type {(position: Chess, line: TopLine) => HTMLElement} */
  #line({ turn, fullmoves }, { eval: value, moves }) {
    const buttons = moves.map((san, at) => {
      const ply = at + Number(turn === "black");
      const number = ply % 2 ? (at ? "" : `${fullmoves}... `) : `${fullmoves + ply / 2}. `;
      // Not a click, which would be lost if the next depth came between press and release.
      return html(
        "button",
        { tabindex: -1, pointerdown: () => this.live.play(moves.slice(0, at + 1)) },
        number + spell(san),
      );
    });
    const side = (value?.chance ?? 50) < 50 ? "black" : "white";
    return html("li", {}, html("b", { class: side }, value?.score), ...buttons);
  }
}
