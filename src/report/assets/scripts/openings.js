// A player's opening tree beside a board. Its state is its address: the player, their colour and the moves so far.

import { makeFen } from "chessops/fen";
import { parseSan } from "chessops/san";
import { makeSquare } from "chessops/util";
import { Board, sceneOf } from "./board.js";
import { bdi, fill, html, isolated, keepingFocus } from "./dom.js";
import { arrival } from "./moves.js";
import { findingLists, positionView } from "./openings-view.js";
import { encode } from "./route.js";
import { START, Tree, positionOf } from "./tree.js";
/** @import { Color } from "@lichess-org/chessground/types" */
/** @import { Node } from "./tree.js" */
/** @import { Brush, Finding, Listing, OpeningPosition, Openings, Shape } from "./types" */

/**
 * @typedef {object} Place
 * @property {Openings} openings
 * @property {Color} side
 * @property {string[]} line
 * @property {Node[]} nodes The start, and each move of the line.
 * @property {OpeningPosition} [known] Unless too few games came here.
 * @property {(finding: Finding) => boolean} isHere
 * @property {(line: string[], side?: Color) => string} link
 */

/** @type {(fen: string) => string} Without the counters, which depend on the order of moves. */
const epd = (fen) => fen.split(" ", 4).join(" ");

/** @param {string} text The moves of an address, as far as they are legal. */
function legalLine(text) {
  const [position, line] = [positionOf(START), text.split(" ")];
  const end = line.findIndex((san) => {
    const move = parseSan(position, san);
    if (move) position.play(move);
    return !move;
  });
  return end < 0 ? line : line.slice(0, end);
}

/** @type {(node: Node, san: string | undefined, brush: Brush) => Shape[]} */
function arrow({ position }, san, brush) {
  const move = san && parseSan(position, san);
  return move && "from" in move
    ? [{ orig: makeSquare(move.from), dest: makeSquare(arrival(position, move)), brush }]
    : [];
}

export class OpeningsView {
  heading = html("header", { class: "heading" });
  panel = html("section", { class: "card position", tabindex: -1, "aria-live": "polite" });
  lists = html("div", { class: "lists" });
  /** @type {Place | undefined} */
  place;

  /**
   * @param {HTMLElement} root
   * @param {Openings[]} players
   * @param {Listing[]} games
   */
  constructor(root, players, games) {
    const table = html("section", { class: "table", "aria-label": "Board" });
    this.root = fill(root, this.heading, table, this.panel, this.lists);
    this.players = players;
    this.games = new Map(games.map((game) => [game.index, game]));
    this.board = new Board(table, ({ san }) => this.go((line) => [...line, san]));
  }

  close() {
    this.board.destroy();
    fill(this.root);
  }

  /** @param {Record<string, string>} fields Of the address. */
  open(fields) {
    const openings = this.players.find(({ player }) => player === fields.player) ?? this.players[0];
    const usual = openings.white.positions[0].games ? "white" : "black";
    const side = fields.side === "white" || fields.side === "black" ? fields.side : usual;
    const line = legalLine(fields.line ?? "");
    const before = this.place;
    // The same position again must not disturb a move that is being made on the board.
    const plies = ["", ...line].map((san) => ({ san }));
    const { nodes } = before?.line.join() === line.join() ? before : new Tree(START, plies);
    const here = epd(makeFen(nodes[line.length].position.toSetup()));
    /** @type {Place} */
    const place = {
      openings,
      side,
      line,
      nodes,
      known: openings[side].positions.find(({ fen }) => epd(fen) === here),
      isHere: (finding) => finding.side === side && epd(finding.fen) === here,
      link: (line, as = side) =>
        `#${encode({ view: "openings", player: openings.player, side: as, line: line.join(" ") })}`,
    };
    this.place = place;
    document.title = `${isolated(openings.player)}: openings`;
    keepingFocus(this.root, () => this.draw(place, before), [".position tbody a", ".position"]);
    // The lists are below the board.
    if (before) this.heading.scrollIntoView({ block: "nearest" });
  }

  /** @type {(place: Place, before?: Place) => void} */
  draw(place, before) {
    const { openings, side, line, nodes, known, isHere, link } = place;
    if (openings !== before?.openings || side !== before.side) {
      const tab = (/** @type {Color} */ colour) =>
        html(
          "a",
          {
            class: "button",
            href: link([], colour),
            "data-key": colour,
            ...(colour === side && { "aria-current": "true" }),
          },
          colour === "white" ? "As White " : "As Black ",
          html("small", {}, String(openings[colour].positions[0].games)),
        );
      const tabs = html("nav", { class: "tabs actions", "aria-label": "Colour" }, tab("white"), tab("black"));
      fill(this.heading, html("h1", {}, bdi(openings.player), ": openings"), tabs);
      fill(this.lists, ...findingLists(place));
    }
    fill(this.panel, ...positionView(place, this.games));
    const [node, error] = [nodes[line.length], openings.errors.find(isHere)];
    const usual = known?.moves[0]?.san;
    const verdicts = error && !document.body.matches(".blind") ? [error.played, error.better[0]] : [];
    const shapes = [
      ...arrow(node, verdicts.includes(usual ?? "") ? undefined : usual, "blue"),
      ...arrow(node, verdicts[0], "red"),
      ...arrow(node, verdicts[1], "green"),
    ];
    this.board.show({ ...sceneOf(node), bottom: side, shapes, movable: true, aside: !known });
  }

  /** @param {(line: string[]) => string[]} step */
  go(step) {
    if (!this.place) return;
    const href = this.place.link(step(this.place.line));
    location.assign(href);
    // At once, since the board takes a move back that is not answered.
    this.open(Object.fromEntries(new URLSearchParams(href.slice(1))));
  }

  /** @param {KeyboardEvent} event Tells whether the key was for this view. */
  key(event) {
    const usual = this.place?.known?.moves[0]?.san;
    /** @type {Record<string, (line: string[]) => string[]>} */
    const steps = {
      ArrowLeft: (line) => line.slice(0, -1),
      ArrowRight: (line) => (usual ? [...line, usual] : line),
      Home: () => [],
    };
    if (!steps[event.key] || event.target instanceof HTMLSelectElement) return false;
    event.preventDefault();
    this.go(steps[event.key]);
    return true;
  }
}
