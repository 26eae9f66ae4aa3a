"""Review chess games with Stockfish: games in, dicts out.

>>> game = next(review("1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0"))
>>> [(move["san"], move["reason"]["text"]) for move in game["moves"] if move["label"] == "blunder"]
[('Nf6', 'Allows mate in 1 with 4. Qxf7#.')]

Options are those of the command, as keywords: `depth=12`, `player="Morphy"`, `no_cache=True`.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from . import _native, _options, _sources
from ._native import EngineError, Error, InputError, ReviewWarning
from ._results import Results
from .types import Evaluation, EvaluationRow, Move, MoveRow, Review

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._options import EvaluateOptions, GameOptions, PositionOptions, ReviewOptions
    from ._sources import Position, Source

__all__ = [
    "EngineError",
    "Error",
    "Evaluation",
    "EvaluationRow",
    "InputError",
    "Move",
    "MoveRow",
    "Results",
    "Review",
    "ReviewWarning",
    "evaluate",
    "evaluations",
    "moves",
    "review",
]
__version__ = _native.VERSION


def review(source: Source, **options: Unpack[ReviewOptions]) -> Results[Review]:
    """Yields a dict for each game, in order and in the shape of the command's JSONL.

    `source` is a path, PGN text, an open file, `lichess:NAME`, a link, a python-chess game or board, an earlier
    review, or a list of those. A game that cannot be reviewed keeps its place, with an `error`, and gives a
    `ReviewWarning`.
    """
    words = _options.words(options, _options.ReviewOptions)
    return Results(_native.reviews(_sources.games(source), words, False))


def moves(source: Source, **options: Unpack[GameOptions]) -> Results[MoveRow]:
    """Yields a flat dict for each move, with the columns of the command's CSV: `pandas.DataFrame(moves(...))`.

    A game that cannot be reviewed has no rows, and gives a `ReviewWarning`.
    """
    words = _options.words(options, _options.GameOptions)
    work = _native.reviews(_sources.games(source), words, True)
    return Results(work, lambda game: [game[0] | move for move in game[1]])


def evaluate(position: Position = "startpos", **options: Unpack[EvaluateOptions]) -> Evaluation:
    """The score, chances and best lines of a FEN or a python-chess board, as `kibitzer eval` gives them."""
    fen, history = _sources.position(position)
    words = _options.words(options, _options.EvaluateOptions)
    row: EvaluationRow
    (row,) = Results(_native.positions([fen], [f"--moves={move}" for move in history] + words))
    if "error" in row:
        raise ValueError(row["error"])
    del row["index"]
    return row


def evaluations(positions: Iterable[Position], **options: Unpack[PositionOptions]) -> Results[EvaluationRow]:
    """The same for many positions, side by side and in order. One that cannot be read has an `error`."""
    words = _options.words(options, _options.PositionOptions)
    return Results(_native.positions(_sources.fens(positions), words))
