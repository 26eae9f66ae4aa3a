// Generated from the structs in src/server by `KIBITZER_RENEW=1 cargo test --lib page_types`.

import type { Color, Key } from "@lichess-org/chessground/types";
import type { Eval, Game, Ply } from "#report/types.d.ts";

export type Change = "rarer" | "commoner" | "unclear";

export type Deal = { card: Ticket, position: string, 
/**
 * The position before the opponent's last move, and that move, if there is one.
 */
fen: string, lead: Array<string>, 
/**
 * In how many games an error was made here.
 */
games: number, is_new: boolean, 
/**
 * It asks for the move of the repertoire.
 */
is_lapse: boolean, 
/**
 * The chosen cards that are ready, this one among them.
 */
due: number, new: number, };

export type DeckSummary = { due: number, new: number, 
/**
 * Answered, and not due yet.
 */
later: number, 
/**
 * The seconds until the first of those is.
 */
wait: number | null, cause: Array<Facet>, phase: Array<Facet>, opening: Array<Facet>, colour: Array<Facet>, };

export type Deepening = { "lines": Array<TopLine> } | { "error": string };

export type Facet = { value: string, cards: number, due: number, };

export type GameRow = { id: number, date: string | null, white: SideRow, black: SideRow, result: string, speed: string | null, 
/**
 * For a position with no moves, its FEN.
 */
opening: string | null, moves: number, is_reviewed: boolean, };

export type Hint = { words: string, 
/**
 * The man to move, and then where to.
 */
squares: Key[], };

export type HintStep = "idea" | "piece" | "move";

export type Imported = { added: number, 
/**
 * Games that the library had already.
 */
known: number, 
/**
 * Answers that were new, where a whole library came in.
 */
answers: number, 
/**
 * The first game, whether new or not.
 */
first: number | null, problems: Array<string>, 
/**
 * How many more problems there were.
 */
untold: number, };

export type Judgement = { "outcome": "wrong", ply: Ply, is_repeat: boolean, } | { "outcome": "right", defence: string, } | { "outcome": "solved", 
/**
 * The move of the game, with all that the review says of it.
 */
error: Ply, opponent: string, date: string | null, 
/**
 * The seconds until the card is due again.
 */
wait: number | null, };

export type Opened = { game: Game, 
/**
 * White's name and Black's, as the library knows them.
 */
players: [string, string], tries: Array<Tried>, };

export type Player = { name: string, games: number, };

export type Players = { 
/**
 * Those named at the start.
 */
named: Array<string>, known: Array<Player>, };

export type Reply = { san: string | null, end: string | null, };

export type Shelf = { 
/**
 * All that match, the newest first.
 */
ids: Array<number>, rows: Array<GameRow>, 
/**
 * Those of the rows that the engine failed on.
 */
failed: Array<number>, };

export type SideRow = { name: string, accuracy: number | null, blunders: number | null, };

export type Standing = { deck: DeckSummary, 
/**
 * The player's reviewed games.
 */
games: number, trends: Array<Trend>, };

export type Status = { 
/**
 * Changes whenever the library does.
 */
revision: number, 
/**
 * Games that have been reviewed since the start, and those that are still to be.
 */
done: number, waiting: number, is_importing: boolean, notices: Array<string>, };

export type Threat = { words: string, 
/**
 * The move that is threatened.
 */
uci: string | null, };

export type Ticket = { id: string, game: number, ply: number, };

export type TopLine = { eval: Eval | null, depth: number, moves: Array<string>, };

export type Trend = { 
/**
 * `None` for all errors together.
 */
cause: string | null, errors: number, 
/**
 * Per 100 moves, in the older half of the games and in the newer.
 */
older: number | null, newer: number | null, 
/**
 * The same in shorter runs, the oldest first.
 */
runs: Array<number | null>, change: Change, };

export type Tried = { 
/**
 * From the game's start, in SAN.
 */
moves: Array<string>, 
/**
 * The last of them, if it has been judged.
 */
ply: Ply | null, };
