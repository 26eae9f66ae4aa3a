"""The shapes of the dicts that kibitzer gives. The manual's page on output says what each field means.

A class whose name begins with `_` holds the keys that are always there; its child adds those that may be absent.
"""

from __future__ import annotations

from typing import Any, Literal, TypedDict

Side = Literal["white", "black"]
Label = Literal["blunder", "mistake", "inaccuracy", "good", "excellent", "brilliant"]
Class = Literal["book", "forced", "best", "miss"]
Phase = Literal["opening", "middlegame", "endgame"]
Rules = Literal["standard", "plain", "lichess"]
Curve = Literal["standard", "lichess", "pawn", "phase", "stockfish"]


class Score(TypedDict, total=False):
    """White's, as one of the three."""

    cp: int
    mate: int
    result: str


Shape = TypedDict("Shape", {"ply": int, "from": str, "to": str}, total=False)
Drift = TypedDict("Drift", {"from": int, "to": int, "loss": float})


class _Reason(TypedDict):
    kind: str
    text: str


class Reason(_Reason, total=False):
    brief: str
    missed: bool
    motifs: list[str]
    shapes: list[Shape]


class Alternative(TypedDict):
    score: Score
    win_chance: float
    line: list[str]


# `class` cannot be written as an attribute.
_Classed = TypedDict("_Classed", {"class": Class | None})


class _Played(_Classed):
    ply: int
    number: int
    side: Side
    san: str
    uci: str
    win_chance: float | None
    swing: float | None
    label: Label | None
    best: str | None
    depth: int | None
    phase: Phase
    accuracy: float | None
    cp_loss: int | None
    clock: float | None
    seconds: float | None


class _Move(_Played):
    score: Score | None
    reason: Reason | None


class Move(_Move, total=False):
    engine_score: Score
    against: Alternative
    refutation: list[str]
    variations: list[list[Move]]


class PhaseFigures(TypedDict):
    accuracy: float | None
    acpl: int


class _Figures(TypedDict):
    accuracy: float | None
    acpl: int | None
    labels: dict[Label, int]
    phases: dict[Phase, PhaseFigures]
    seconds_per_move: float | None
    drift: Drift | None


class Figures(_Figures, total=False):
    classes: dict[Class, int]


class _Method(TypedDict):
    search: str
    rules: Rules
    curve: Curve
    thresholds: list[float]


class Method(_Method, total=False):
    variations: bool


class Start(TypedDict):
    fen: str
    chess960: bool
    score: Score | None
    win_chance: float | None


class Opening(TypedDict):
    eco: str
    name: str
    left_at: int | None


class Division(TypedDict):
    middlegame: int | None
    endgame: int | None


class Fault(TypedDict):
    file: str
    line: int
    game: int
    message: str


class _Record(TypedDict):
    format: int
    index: int
    tags: dict[str, str]


class Review(_Record, total=False):
    """A game. With an `error`, it has the keys from `engine` on only if moves came before the fault."""

    run: dict[str, Any]
    error: Fault
    engine: str | None
    method: Method
    start: Start
    opening: Opening | None
    division: Division
    turning_point: int | None
    white: Figures
    black: Figures
    left_out: list[str]
    moves: list[Move]


class MoveRow(_Played):
    """A move with its game, as in the CSV."""

    index: int
    event: str | None
    site: str | None
    date: str | None
    year: int | None
    round: str | None
    white: str | None
    black: str | None
    result: str
    white_points: float | None
    white_elo: int | None
    black_elo: int | None
    time_control: str | None
    speed: str | None
    termination: str | None
    eco: str | None
    opening: str | None
    link: str | None
    judged_by: str
    player: str | None
    fen: str
    cp_before: int | None
    mate_before: int | None
    cp: int | None
    mate: int | None
    reason_kind: str | None
    reason_missed: bool | None
    reason: str | None
    better_line: str | None
    refutation: str | None


class Line(TypedDict):
    score: Score
    engine_score: Score
    win_chance: float
    depth: int
    san: list[str]
    uci: list[str]


class Wdl(TypedDict):
    win: float
    draw: float
    loss: float


class Evaluation(TypedDict, total=False):
    """A position. `id` and `solved` come from EPD; all other keys are always there."""

    fen: str
    turn: Side
    engine: str | None
    score: Score
    assessment: str
    curve: Curve
    win_chance: float
    expected_score: float
    wdl: Wdl
    wdl_source: Literal["model", "engine"]
    depth: int | None
    best: str | None
    lines: list[Line]
    id: str
    solved: bool


class EvaluationRow(Evaluation, total=False):
    """One of many positions. With an `error`, it has only its `index` and any `id`."""

    index: int
    error: str
