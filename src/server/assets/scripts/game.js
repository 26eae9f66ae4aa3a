// A game's page as a report has it, with the live board joined to it.

import { assign, fill, find, html, isolated } from "#report/dom.js";
import { GameView } from "#report/game.js";
import { MoveField } from "#report/move-field.js";
import { currentFields, encode, replaceFields } from "#report/route.js";
import { drawSheet } from "#report/sheet.js";
import { recall, remember } from "#report/storage.js";
import { subjectOf } from "#report/tree.js";
import { makeFen } from "chessops/fen";
import { opposite } from "chessops/util";
import { address, call, complain, sentence } from "./api.js";
import { EngineView, liveScene } from "./engine-view.js";
import { isChosen, setUp } from "./frame.js";
import { Live } from "./live.js";
import { Tries, movesTo } from "./tries.js";
/** @import { Color } from "@lichess-org/chessground/types" */
/** @import { Node } from "#report/tree.js" */
/** @import { State } from "./live.js" */
/** @import { Opened } from "./types" */

/** @type {Record<string, string>} Beside those of a report. */
const KEYS = { x: "threat", l: "lines", " ": "best", m: "type", "/": "type", e: "evals", Delete: "forget" };

const evalSwitch = /** @type {HTMLInputElement} */ (find("#evals"));

/** @param {Promise<unknown>} ready The frame knows the player then. */
export async function startGame(ready) {
  const [root, id] = [find("#game"), Number(location.pathname.match(/(\d+)\.html$/)?.[1])];
  fill(root, html("p", { class: "blank busy" }, "Reviewing this game…")).hidden = false;
  try {
    const [opened] = await Promise.all([call(`games/${id}`), ready]);
    new GamePage(root, id, opened);
  } catch (error) {
    const back = html("a", { class: "button primary", href: "./" }, "All games");
    fill(root, html("section", { class: "blank card" }, html("h1", {}, sentence(error)), back));
  }
}

class GamePage {
  /** @type {Live} */
  live;

  /**
   * @param {HTMLElement} root
   * @param {number} id
   * @param {Opened} opened
   */
  constructor(root, id, { game, players, tries: kept }) {
    evalSwitch.checked = recall("evaluations") !== "hidden";
    document.body.classList.toggle("blind", !evalSwitch.checked);
    const isBare = game.plies.length === 1;
    const [isWhite, isBlack] = players.map(isChosen);
    const orientation = (isBare ? game.fen.includes(" b ") : isBlack && !isWhite) ? "black" : "white";
    this.view = new GameView(root, { ...game, orientation }, evalSwitch.checked, {
      play: ({ san }) => this.live.play([san]),
      amend: (scene) => (this.live ? liveScene(scene, this.live.store.state) : scene),
    });
    const { view } = this;
    this.tries = new Tries(view.tree);
    for (const { moves, ply } of kept) {
      const { node } = this.tries.reach(moves);
      if (ply) this.tries.judge(node, ply);
    }
    this.live = new Live(id, this.tries, recall("lines") !== "off");
    const { live } = this;
    this.field = new MoveField(
      () => live.store.state.node.position,
      ({ san }) => live.play([san]),
    );
    this.engine = new EngineView(this.field.element, live);
    this.fen = /** @type {HTMLInputElement} */ (html("input", { spellcheck: "false", autocomplete: "off" }));
    find(".play", root).prepend(this.engine.element);
    root.classList.toggle("bare", isBare);
    if (isBare) fill(find(".heading", root), html("h1", {}, "Analysis board"));
    document.title = isBare ? "Analysis board" : game.players.map(isolated).join(" – ");
    this.#addToSummary(id, players);
    this.#addActions(id);

    live.store.watch((state, before) => this.#draw(state, before));
    view.store.watch(({ node }) => node !== live.store.state.node && live.visit(node));
    const open = () => live.visit(this.#addressed());
    open();
    root.focus({ preventScroll: true });
    addEventListener("hashchange", open);
    addEventListener("keydown", (event) => this.#key(event));
    addEventListener("beforeprint", () => view.typeset());
    document.addEventListener("visibilitychange", () => live.deepen());
    evalSwitch.onchange = () => {
      document.body.classList.toggle("blind", !evalSwitch.checked);
      remember("evaluations", evalSwitch.checked ? "shown" : "hidden");
      view.showEvals(evalSwitch.checked);
      live.deepen();
    };
  }

  /** @type {(state: State, before: Partial<State>) => void} */
  #draw(state, before) {
    const [{ view }, { node, edits, isOn }] = [this, state];
    if (edits !== before.edits) drawSheet(find(".sheet", view.root), view.tree, view.store.state.evals);
    if (isOn !== before.isOn) remember("lines", isOn ? "on" : "off");
    this.engine.draw(state, this.tries.own.has(node));
    view.root.classList.toggle("judging", Boolean(node.move && !node.data.eval && this.tries.own.has(node)));
    // A new depth changes only the board, and must not take a button from under the pointer.
    if (node !== before.node || edits !== before.edits) view.store.set({ node });
    else view.drawBoard();
    if (node === before.node) return;
    this.fen.value = makeFen(node.position.toSetup());
    if (before.node) this.#address(node);
  }

  /** The game as far as `ply`, and then the moves of `line`. */
  #addressed() {
    const { ply, line = "" } = currentFields();
    const game = this.view.tree.main.nodes.slice(1, 1 + Math.max(0, Number(ply) || 0));
    return this.tries.find([...game.map(({ data }) => data.san), ...line.split(" ")]);
  }

  /** @param {Node} node */
  #address(node, now = false) {
    const [moves, { nodes }] = [movesTo(subjectOf(node)), this.view.tree.main];
    const fork = moves.findIndex((san, at) => san !== nodes[at + 1]?.data.san);
    const ply = fork < 0 ? moves.length : fork;
    replaceFields({ ply, line: moves.slice(ply).join(" ") }, { now });
  }

  /** @param {number} id */
  #addActions(id) {
    const { view, live } = this;
    Object.assign(view.actions, {
      threat: () => live.toggleThreat(),
      lines: () => live.turn(!live.store.state.isOn),
      best: () => live.store.state.lines[0] && live.play(live.store.state.lines[0].moves.slice(0, 1)),
      type: () => this.field.input.focus(),
      evals: () => evalSwitch.click(),
      playOut: () => live.playOut(live.store.state.opponent ? undefined : opposite(view.store.state.bottom)),
      forget: () => this.#forget().catch(complain),
      download: () =>
        html("a", { href: address("games.pgn", { game: id }), download: `${document.title}.pgn` }).click(),
    });
  }

  /** @type {(id: number, players: string[]) => void} */
  #addToSummary(id, players) {
    const summary = find(".summary", this.view.root);
    const train = /** @type {Color[]} */ (["white", "black"]).map((colour, at) => {
      const hasErred = this.view.tree.main.nodes
        .slice(0, this.view.game.plies.length)
        .some(({ position, branches }) => position.turn !== colour && branches.some(({ kind }) => kind === "better"));
      const href = `${address("train.html", { player: players[at] })}#${encode({ game: id, colour, drill: "all" })}`;
      return hasErred && html("a", { class: "button primary", href }, `Train ${at ? "Black" : "White"}’s errors`);
    });
    fill(find(".actions", summary), ...train);
    // A link would hold the secret, and be of use to nobody else.
    summary.querySelector("[data-action=copy]")?.remove();
    const label = html("label", { title: "Paste another, and press Enter to set it up" }, "FEN", this.fen);
    const submit = (/** @type {Event} */ event) => {
      event.preventDefault();
      setUp(this.fen.value).catch(complain);
    };
    summary.append(html("form", { class: "fen", submit }, label));
    assign(this.fen, { focus: () => this.fen.select() });
  }

  async #forget() {
    const { node } = this.live.store.state;
    if (!this.tries.own.has(node) || !node.parent) return;
    if (node.next && !confirm("Delete this move, and all that you tried after it?")) return;
    await this.live.forget(node);
    this.#address(node.parent, true);
    location.reload();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { target, key } = event;
    if (event.altKey || event.ctrlKey || event.metaKey || target === this.fen) return;
    if (target === this.field.input) {
      if (key === "Escape") return this.field.input.value ? this.field.clear() : this.view.root.focus();
      if (this.field.input.value || !key.startsWith("Arrow")) return;
    }
    const isPressing =
      key === " " && target instanceof Element && target.matches("input, button:focus-visible, summary");
    const action = !isPressing && (KEYS[key] ?? KEYS[key.toLowerCase()]);
    if (!action) return void this.view.key(event);
    event.preventDefault();
    this.view.act(action);
  }
}
