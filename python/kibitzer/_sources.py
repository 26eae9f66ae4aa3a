"""Games and positions as Python has them, in the forms that the native module takes."""

from __future__ import annotations

import itertools
import json
import os
import re
import sys
import warnings
from collections.abc import Iterable, Mapping
from typing import IO, Any, Protocol

from ._native import ReviewWarning


class Game(Protocol):
    """A `chess.pgn.Game`."""

    @property
    def headers(self) -> Any: ...


class Board(Protocol):
    """A `chess.Board`."""

    def fen(self) -> str: ...


OneSource = str | bytes | os.PathLike[str] | IO[str] | IO[bytes] | Game | Board | Mapping[str, object]
Source = OneSource | Iterable[OneSource]
Position = str | Board
_Native = tuple[str, bytes] | str | os.PathLike[str]

# A tag, a comment, a move number, a move or a FEN.
_PGN_START = re.compile(r'\s*(\[\w+\s+"|\{|\d+\.|[KQRBN]?[a-h][1-8]\s|(\w+/){7}\w+\s)')
_EXTENSION = re.compile(r"\.(pgn|jsonl|ndjson|txt|zip|tar|tgz|gz|bz2|xz|zst)$", re.IGNORECASE)


def games(source: Any) -> list[_Native]:
    is_one = isinstance(source, str | bytes | Mapping) or hasattr(source, "read") or hasattr(source, "mainline")
    if isinstance(source, Iterable) and not is_one:
        named = ((item, f"item {number}") for number, item in enumerate(source, 1))
        return list(itertools.starmap(_game, named))
    return [_game(source, "PGN text")]


def _game(source: Any, name: str) -> _Native:
    if isinstance(source, os.PathLike) or (isinstance(source, str) and not _is_text(source)):
        return source
    if hasattr(source, "read"):
        name, source = str(getattr(source, "name", name)), source.read()
    elif isinstance(source, Mapping):
        source = json.dumps(source)
    elif _is_board(source):
        import chess.pgn

        source = str(chess.pgn.Game.from_board(source))
    elif hasattr(source, "headers") and hasattr(source, "mainline"):
        for error in source.errors:
            warnings.warn(f"{name}: python-chess has left moves out: {error}", ReviewWarning, stacklevel=4)
        source = str(source)
    if isinstance(source, str):
        # The byte order mark leaves no encoding to guess.
        return name, source.removeprefix("\ufeff").encode("utf-8-sig", "replace")
    if isinstance(source, bytes):
        return name, source
    expected = "a path, PGN text, a file, a python-chess game or a review"
    raise TypeError(f"{name}: expected {expected}, not {type(source).__name__}")


def _is_text(word: str) -> bool:
    if "\n" in word or "\r" in word:
        return True
    return bool(_PGN_START.match(word)) and not os.path.exists(word) and not _EXTENSION.search(word)


def position(source: Any) -> tuple[str, list[str]]:
    """A FEN and the moves since then, which the engine needs to see repetitions."""
    if _is_board(source) and all(source.move_stack):
        return _fen(source.root()), [move.uci() for move in source.move_stack]
    return _fen(source), []


def fens(sources: Iterable[Position]) -> list[str]:
    if isinstance(sources, str | os.PathLike):
        raise TypeError("expected a list of positions or an open file; for one position, call evaluate()")
    texts = [_fen(source) for source in sources]
    return [text for text in texts if text and not text.startswith("#")] if hasattr(sources, "read") else texts


def _fen(source: Any) -> str:
    if isinstance(source, str):
        return source.strip()
    if not _is_board(source):
        raise TypeError(f"expected a FEN or a python-chess board, not {type(source).__name__}")
    if source.uci_variant != "chess":
        raise ValueError(f"only chess and Chess960 can be evaluated, not {source.uci_variant}")
    return str(source.fen())


def _is_board(source: object) -> bool:
    return "chess" in sys.modules and isinstance(source, sys.modules["chess"].Board)
