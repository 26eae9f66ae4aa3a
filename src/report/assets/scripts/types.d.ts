// Generated from the structs in src/report by `KIBITZER_RENEW=1 cargo test --lib page_types`.

import type { Color, Key } from "@lichess-org/chessground/types";

export type Article = { fen: string, result: string, 
/**
 * The start, and each move.
 */
plies: Array<Ply>, 
/**
 * The plies that get one.
 */
diagrams: Array<number>, };

export type Attempt = { ply: Ply, 
/**
 * Unknown if no engine has looked at the move.
 */
passes: boolean | null, reply: string, };

export type Brush = "green" | "red" | "blue" | "yellow" | "threat" | "chance";

export type Card = { index: number, ply: number, side: Color, player: string, opponent: string, date: string | null, fen: string, shapes: Array<Shape>, played: string, verdict: Verdict | null, explanation: string, 
/**
 * The player's win chance without the move, and with it.
 */
chances: [number, number], 
/**
 * The figures that it counts in.
 */
leads: string[], };

export type Class = "book" | "forced" | "best" | "miss";

export type Deviation = { expected: string[], by: Mover, 
/**
 * The player's colour.
 */
side: Color, 
/**
 * Before the move, and a way there.
 */
fen: string, line: string[], opening: string | null, played: string, games: Array<number>, 
/**
 * The points of win chance that it loses its mover, and that for all the games with a whole game as 1.
 */
loss: number | null, cost: number | null, 
/**
 * These three are known of an error only.
 */
label: Label | null, reason: string | null, better: string[], };

export type Eval = { score: string, chance: number, words: string, };

export type Exercise = { ply: number, side: Color, 
/**
 * Which moves pass.
 */
rule: string, attempts: Array<Attempt>, };

export type Finding = { 
/**
 * The player's colour.
 */
side: Color, 
/**
 * Before the move, and a way there.
 */
fen: string, line: string[], opening: string | null, played: string, games: Array<number>, 
/**
 * The points of win chance that it loses its mover, and that for all the games with a whole game as 1.
 */
loss: number | null, cost: number | null, 
/**
 * These three are known of an error only.
 */
label: Label | null, reason: string | null, better: string[], };

export type Game = { 
/**
 * The same for the same moves and labels in any report, so that progress in them can be remembered.
 */
id: string, 
/**
 * White's name and Black's.
 */
players: [string, string], result: string, html: string, 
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
clocks: [string | null, string | null], 
/**
 * The first position.
 */
fen: string, 
/**
 * The start, and each move of the main line.
 */
plies: Array<Ply>, exercises: Array<Exercise>, pgn: string, };

export type Label = "blunder" | "mistake" | "inaccuracy" | "good" | "excellent" | "brilliant";

export type Line = { kind: LineKind, 
/**
 * What the author says before its first move.
 */
intro?: Remark, moves: Array<Ply>, };

export type LineKind = "variation" | "refutation" | "better" | "other" | "choice";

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
error: string | null, 
/**
 * A `Card` for each position that counts in a figure, packed.
 */
cards: string, };

export type Mover = "player" | "opponent";

export type OpeningMove = { san: string, 
/**
 * The place in `positions` that it leads to.
 */
to: number, 
/**
 * That position's line ends with another move, or comes from elsewhere.
 */
transposes: boolean, games: number, wins: number, draws: number, losses: number, 
/**
 * Wins and half the draws, in percent of the finished games.
 */
score: number | null, 
/**
 * The mean evaluation when the opening ends, in pawns.
 */
standing: number | null, };

export type OpeningPosition = { fen: string, 
/**
 * The commonest way here.
 */
line: string[], 
/**
 * The last named position on that way.
 */
eco: string | null, opening: string | null, 
/**
 * The last few of them.
 */
examples: Array<number>, 
/**
 * The commonest first.
 */
moves: Array<OpeningMove>, games: number, wins: number, draws: number, losses: number, 
/**
 * Wins and half the draws, in percent of the finished games.
 */
score: number | null, 
/**
 * The mean evaluation when the opening ends, in pawns.
 */
standing: number | null, };

export type OpeningTree = { 
/**
 * It took so many games for a position to be listed.
 */
min_games: number, 
/**
 * The start is first.
 */
positions: Array<OpeningPosition>, 
/**
 * Of the repertoire, for this colour.
 */
chapters: number, 
/**
 * The games that kept to it until its line or the game ended.
 */
followed: Array<number>, };

export type Openings = { player: string, games: number, judged_by: Array<string>, white: OpeningTree, black: OpeningTree, 
/**
 * Those that the player made in more than one game, the costliest first.
 */
errors: Array<Finding>, 
/**
 * Where games left the repertoire, the commonest first.
 */
deviations: Array<Deviation>, };

export type Ply = { 
/**
 * `--` is a null move. The start has none.
 */
san: string, 
/**
 * In an engine's line, it is left out where it stays the same.
 */
eval?: Eval, verdict?: Verdict, class?: Class, 
/**
 * Those that show our reason.
 */
shapes?: Array<Shape>, 
/**
 * The engine's, and then the author's variations.
 */
lines?: Array<Line>, 
/**
 * The opening, swing and depth, in words.
 */
facts?: Array<string>, 
/**
 * The author's, such as `!? ±`.
 */
signs?: string, 
/**
 * What the author says before the variations.
 */
comment?: Remark, 
/**
 * And after them.
 */
after?: Remark, clock?: string, spent?: Spent, };

export type Remark = { 
/**
 * Without commands such as `[%clk 0:03:00]`.
 */
text: string, shapes: Array<Shape>, };

export type Shape = { orig: Key, 
/**
 * With none, it is a ring.
 */
dest?: Key, brush: Brush, };

export type Side = { name: string, 
/**
 * The name under which the summary knows this player.
 */
player: string, accuracy: number | null, blunders: number | null, 
/**
 * The figures that this side counts in, each with how many positions; with none, by the game as a whole.
 */
leads: Record<string, number>, };

export type Spent = { seconds: number, text: string, };

export type Verdict = { label: Label, mark: string, reason: string | null, };
