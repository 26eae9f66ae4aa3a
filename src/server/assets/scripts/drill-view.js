// The board and the panel of a sitting. Until a card is solved, nothing here knows its answer.

import { Board, sceneOf } from "#report/board.js";
import { bdi, fill, find, html, keepingFocus } from "#report/dom.js";
import { MoveField } from "#report/move-field.js";
import { badge, markedText, shapesOf } from "#report/notation.js";
import { spell } from "#report/pieces.js";
import { currentFields, encode } from "#report/route.js";
import { isExplanation, moveText, pathTo } from "#report/tree.js";
import { lineView } from "#report/verdict.js";
import { complain } from "./api.js";
import { counted, playerName } from "./frame.js";
import { inWords, span } from "./words.js";
/** @import { Scene } from "#report/board.js" */
/** @import { Child } from "#report/dom.js" */
/** @import { Node } from "#report/tree.js" */
/** @import { Shape } from "#report/types.d.ts" */
/** @import { Card, Drill, State } from "./drill.js" */

const HINTS = { idea: "Hint", piece: "Which piece?", move: "Show the move" };

/** @type {(action: string, text: string, kind?: string) => HTMLElement} */
const button = (action, text, kind = "") =>
  html("button", { class: `button ${kind}`, "data-action": action, "data-key": kind ? "" : action }, text);

/** @type {(mood: string, lead: string, ...rest: Child[]) => HTMLElement} */
const reply = (mood, lead, ...rest) => html("p", { class: `reply ${mood}` }, html("b", {}, lead), " ", ...rest);

/** @type {(drill?: string) => string} The same choice of cards. */
const place = (drill) => `#${encode({ ...currentFields(), drill })}`;

/** @type {(card: Card) => Scene} */
function cardScene({ start, question, node, stage, tried, hint }) {
  const [orig, dest] = (node === question && hint?.squares) || [];
  /** @type {Shape[]} */
  const shapes = orig ? [{ orig, dest, brush: "green" }] : shapesOf(node);
  const isRight = stage === "solved" && node === tried;
  const verdict = isRight ? { label: /** @type {const} */ ("good"), mark: "✓", reason: null } : node.data.verdict;
  const movable = stage === "asking" && node === question;
  const aside = isExplanation(node.branch);
  return { ...sceneOf(node), bottom: start.position.turn, shapes, badge: verdict && badge(verdict), movable, aside };
}

/** @type {(card: Card, field: HTMLElement) => Child[]} */
function cardView({ deal, start, question, stage, tried, isRepeat, hint, hints, isMissed, solved }, field) {
  const side = start.position.turn;
  if (solved) {
    const { node, opponent, date, wait } = solved;
    const game = html(
      "a",
      { href: `game-${deal.card.game}.html#ply=${deal.card.ply}` },
      "against ",
      bdi(playerName(opponent)),
    );
    return [
      reply("right", isMissed ? "That’s it." : "Solved.", wait !== null && `This card comes back in ${span(wait)}.`),
      html("div", { class: "actions" }, button("next", "Next card", "primary")),
      html(
        "p",
        {},
        "In your game ",
        game,
        date && ` (${date})`,
        " you played ",
        html("b", {}, markedText(node)),
        deal.is_lapse && " and left your repertoire.",
        ` ${spell(node.data.verdict?.reason ?? "")}`,
      ),
      ...node.branches.filter(isExplanation).reverse().map(lineView),
      deal.games > 1 && html("p", { class: "faint" }, `You went wrong here in ${counted(deal.games, "game")}.`),
    ];
  }
  const isWrong = stage === "wrong" && tried;
  const ask = deal.is_lapse ? "Play the move of your repertoire" : "Find a good move";
  const task =
    question === start
      ? html("p", { class: "task" }, html("i", { class: `disc ${side}` }), `${ask} for ${inWords(side)}.`)
      : reply("right", "Right.", `Go on after ${moveText(question)}.`);
  const otherwise = deal.is_lapse ? "It is not in your repertoire." : "There is something better.";
  const why = spell(tried?.data.verdict?.reason ?? otherwise);
  return [
    isWrong ? reply("wrong", markedText(tried), isRepeat && "That is what you played in the game. ", why) : task,
    hint && html("p", { class: "hint" }, spell(hint.words)),
    ...(isWrong ? tried.branches.map(lineView) : []),
    html(
      "div",
      { class: "actions" },
      isWrong && button("retry", "Try again", "primary"),
      hints.length > 0 && button("hint", HINTS[hints[0]]),
      button("next", "Skip"),
    ),
    field,
  ];
}

/** @type {(state: State) => Child[]} */
function endView({ found, missed }) {
  const { drill, lead, game } = currentFields();
  const tally = `You solved ${found} of ${found + missed} at the first try.`;
  const none = drill === "all" || lead || game ? "No card is waiting among these errors." : "No card is due.";
  return [
    html("p", { class: "task" }, found + missed ? "That is all for now." : none),
    found + missed > 0 && html("p", {}, tally, missed > 0 && " Those that you missed come back in a few minutes."),
    html(
      "div",
      { class: "actions" },
      html("a", { class: "button primary", href: place() }, "See the cards"),
      drill !== "all" && html("a", { class: "button", href: place("all") }, "Practise ahead"),
    ),
  ];
}

export class DrillView {
  /**
   * @param {HTMLElement} root
   * @param {Drill} drill
   */
  constructor(root, drill) {
    this.root = root;
    this.drill = drill;
    const play = (/** @type {{ san: string }} */ { san }) => drill.play(san);
    this.board = new Board(find(".table", root), play);
    this.field = new MoveField(() => /** @type {Card} */ (drill.store.state.card).question.position, play);
    root.onclick = ({ target }) => {
      const { action, node } = /** @type {Element} */ (target).closest("button")?.dataset ?? {};
      if (action === "hint") drill.hint().catch(complain);
      else if (action === "next" || action === "retry") drill[action]();
      else if (node) drill.go(drill.store.state.card?.tree.nodes[Number(node)]);
    };
    addEventListener("keydown", (event) => root.hidden || this.#key(event));
    drill.store.watch((state, before) => this.#draw(state, before));
  }

  /** @type {(state: State, before: Partial<State>) => void} */
  #draw(state, before) {
    const [{ card }, { root }, panel] = [state, this, find(".panel", this.root)];
    root.dataset.stage = card?.stage ?? (card === null ? "over" : "dealing");
    if (card?.deal !== before.card?.deal) this.field.clear();
    const left = card && `${card.deal.due} due · ${card.deal.new} new`;
    const header = html(
      "header",
      {},
      html("h2", {}, card ? (card.deal.is_new ? "New card" : "Review") : "Training"),
      html("span", { class: "faint" }, left),
      html("a", { class: "link", href: place() }, "Close"),
    );
    const parts = card ? cardView(card, this.field.element) : card === null ? endView(state) : [];
    // A phone's keyboard would cover the board.
    const entry = matchMedia("(pointer: coarse)").matches ? [] : ["input"];
    keepingFocus(root, () => fill(panel, header, ...parts), [".primary", ...entry, ".panel"]);
    if (card?.stage === "solved" && before.card?.stage !== "solved")
      find(".primary", panel).focus({ preventScroll: true });
    panel.querySelector(`[data-node="${card?.node.id}"]`)?.setAttribute("aria-current", "true");
    if (card) this.board.show(cardScene(card));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const [{ key, target }, { card }, { input }] = [event, this.drill.store.state, this.field];
    if (!card || event.altKey || event.ctrlKey || event.metaKey || target instanceof HTMLSelectElement) return;
    if (target === input && input.value) return void (key === "Escape" && this.field.clear());
    const { node, stage, tried, question } = card;
    const last = stage === "asking" ? question : tried;
    /** @type {Node | undefined} */
    const onward =
      (last && pathTo(last).find(({ parent }) => parent === node)) ?? node.next ?? node.branches[0]?.nodes[0];
    if (key === "ArrowLeft") this.drill.go(node.parent);
    else if (key === "ArrowRight") this.drill.go(onward);
    else if (key === "Escape") this.drill.retry();
    else if (key === "?") this.drill.hint().catch(complain);
    else if (key === "Enter" && stage === "wrong" && !(target instanceof Element && target.matches("a, button")))
      this.drill.retry();
    // Letters are moves, wherever the focus is.
    else return void (/^\w$/.test(key) && input.focus({ preventScroll: true }));
    event.preventDefault();
  }
}
