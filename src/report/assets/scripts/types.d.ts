// The data that src/report writes into a page.

export type Side = "white" | "black";
export type Square = import("@lichess-org/chessground/types").Key;

export interface Step {
  text: string;
  fen: string;
  squares: Square[];
  check: Side | null;
}

export interface Eval {
  score: string;
  chance: number;
  words: string;
}

export interface Verdict {
  label: string;
  name: string;
  mark: string;
  reason: string | null;
}

export interface Other {
  title: string;
  better: boolean;
  eval: Eval | null;
  line: Step[];
}

export interface Ply {
  step: Step;
  side: Side | null;
  eval: Eval | null;
  verdict: Verdict | null;
  other: Other | null;
  facts: string[];
  comment: string;
  clock: string | null;
  spent: { seconds: number; text: string } | null;
}

export interface Attempt {
  step: Step;
  rook: Square | null;
  promotion: string | null;
  passes: boolean;
  reply: string;
}

export interface Exercise {
  ply: number;
  side: Side;
  task: string;
  rule: string;
  attempts: Attempt[];
}

export interface Game {
  title: string;
  html: string;
  orientation: Side;
  phases: [string, number][];
  clocks: (string | null)[];
  plies: Ply[];
  exercises: Exercise[];
  pgn: string;
}

export interface Listing {
  index: number;
  date: string | null;
  time: number | null;
  white: ListedSide;
  black: ListedSide;
  result: string;
  speed: string | null;
  opening: string | null;
  moves: number | null;
  error: string | null;
}

interface ListedSide {
  name: string;
  player: string;
  accuracy: number | null;
  blunders: number | null;
}
