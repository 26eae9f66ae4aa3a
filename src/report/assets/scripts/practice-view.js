// What the panel and the board show during "Try again". Until the answer is out, nothing here names it.

import { sceneOf } from "./board.js";
import { html } from "./dom.js";
import { markedText, shapesOf } from "./notation.js";
import { spell } from "./pieces.js";
import { exercisesOf } from "./practice.js";
import { isExplanation } from "./tree.js";
import { lineView } from "./verdict.js";
/** @import { Scene } from "./board.js" */
/** @import { Child } from "./dom.js" */
/** @import { State } from "./game.js" */
/** @import { Practice, Session } from "./practice.js" */

/** @type {(action: string, text: string, kind?: string) => HTMLElement} */
const button = (action, text, kind = "") => html("button", { class: `button ${kind}`, "data-action": action }, text);

/** @type {(...buttons: Child[]) => HTMLElement} */
const actions = (...buttons) => html("div", { class: "actions" }, ...buttons);

/** @type {(practice: Practice, state: State, session: Session) => HTMLElement} With a dot for each exercise. */
function header({ game }, { progress }, { side, exercise }) {
  const all = exercisesOf(game, side);
  const dots = all.map(({ ply }, at) =>
    html("button", {
      class: progress[ply] ?? "",
      "data-practise": side,
      "data-ply": ply,
      "data-key": `exercise-${ply}`,
      "aria-label": `Exercise ${at + 1}, ${progress[ply] ?? "not tried"}`,
      "aria-current": String(ply === exercise?.ply),
    }),
  );
  return html(
    "header",
    {},
    html("h2", {}, "Try again"),
    exercise && html("span", { class: "faint" }, `${all.indexOf(exercise) + 1} of ${all.length}`),
    html("span", { class: "dots" }, ...dots),
    html("button", { class: "link", "data-action": "close" }, "Close"),
  );
}

/**
 * @param {Practice} practice
 * @param {State} state
 * @param {Session} session
 * @param {HTMLElement} field For typed moves.
 * @returns {Child[]}
 */
export function practiceView(practice, state, session, field) {
  const { side, exercise, tried, open } = session;
  const top = header(practice, state, session);
  if (!exercise) {
    const all = exercisesOf(practice.game, side);
    const found = all.filter(({ ply }) => state.progress[ply] === "found").length;
    const tally = html("p", { class: "reason" }, `You found ${found} of ${all.length}.`);
    return [top, tally, actions(button("close", "Back to the game", "primary"), button("restart", "Start over"))];
  }
  const error = practice.tree.nodes[exercise.ply];
  const mood = open ? "right" : tried?.attempt.passes === false ? "wrong" : "unknown";
  const why = tried?.node.data.verdict?.reason;
  const reply =
    tried && html("p", { class: `reply ${mood}` }, html("b", {}, spell(tried.attempt.reply)), why && ` ${spell(why)}`);
  if (open) {
    const reason = error.data.verdict?.reason;
    return [
      top,
      reply,
      reason && html("p", {}, html("b", {}, markedText(error)), ` ${spell(reason)}`),
      actions(button("next", "Next", "primary")),
      ...error.branches.filter(isExplanation).reverse().map(lineView),
    ];
  }
  const task = `${markedText(error)} was played. Find a better move for ${side === "white" ? "White" : "Black"}.`;
  return [
    top,
    reply ?? html("p", { class: "reason" }, task),
    actions(
      tried && button("takeBack", "Try another", "primary"),
      button("reveal", "Show answer"),
      button("next", "Skip"),
    ),
    ...(tried?.node.branches ?? []).map(lineView),
    field,
    html("p", { class: "faint" }, exercise.rule),
  ];
}

/** @type {(practice: Practice, state: State, session: Session) => Scene} */
export function practiceScene(practice, { node, bottom }, { exercise, open }) {
  const scene = { ...sceneOf(node), bottom, chance: node.data.eval?.chance };
  if (!exercise) return scene;
  if (node !== practice.question) return { ...scene, shapes: shapesOf(node), aside: true };
  const [orig, dest] = sceneOf(practice.tree.nodes[exercise.ply]).lastMove ?? [];
  return { ...scene, shapes: [{ orig, dest, brush: "red" }], movable: !open };
}
