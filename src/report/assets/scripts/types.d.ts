// Generated from the structs in src/report by `KIBITZER_RENEW=1 cargo test --lib page_types`.

import type { Color, Key } from "@lichess-org/chessground/types";

export type Attempt = { step: Step, passes: boolean, reply: string, };

export type Eval = { score: string, chance: number, words: string, };

export type Exercise = { ply: number, side: Color, 
/**
 * The position before the error, in which the page reads typed moves.
 */
fen: string, task: string, 
/**
 * Which moves pass.
 */
rule: string, attempts: Array<Attempt>, };

export type Game = { title: string, html: string, 
/**
 * The side at the bottom of the board.
 */
orientation: Color, 
/**
 * Each phase with its first ply.
 */
phases: Array<[string, number]>, 
/**
 * White's and Black's at the start.
 */
clocks: [string | null, string | null], plies: Array<Ply>, exercises: Array<Exercise>, pgn: string, };

export type Label = "blunder" | "mistake" | "inaccuracy" | "good" | "excellent" | "brilliant";

export type Listing = { 
/**
 * The game's place in the input.
 */
index: number, date: string | null, 
/**
 * Seconds into the day, which put its games in order.
 */
time: number | null, white: Side, black: Side, result: string, speed: string | null, opening: string | null, moves: number | null, 
/**
 * Why there is no review, or only one of the first moves.
 */
error: string | null, };

export type Other = { title: string, 
/**
 * The move played was an error, so this one earns an arrow.
 */
better: boolean, eval: Eval | null, line: Array<Step>, };

export type Ply = { 
/**
 * The move that led here.
 */
step: Step, side: Color | null, eval: Eval | null, verdict: Verdict | null, class: string | null, other: Other | null, refutation: Other | null, 
/**
 * The opening, swing and depth, in words.
 */
facts: Array<string>, 
/**
 * What the game's author says here.
 */
comment: string, clock: string | null, spent: Spent | null, };

export type Side = { name: string, 
/**
 * The name under which the summary knows this player.
 */
player: string, accuracy: number | null, blunders: number | null, };

export type Spent = { seconds: number, text: string, };

export type Step = { text: string, 
/**
 * The pieces after the move.
 */
fen: string, 
/**
 * From and to; none for a null move. In Chess960 a king castles onto its rook.
 */
squares: Key[], 
/**
 * The side that is in check.
 */
check: Color | null, };

export type Verdict = { label: Label, name: string, mark: string, reason: string | null, };
