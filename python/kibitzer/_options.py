"""Keyword arguments, and the words of the command line that they stand for. The command checks their values."""

from __future__ import annotations

import datetime
import difflib
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypedDict

if TYPE_CHECKING:
    from .types import Curve, Rules


class SearchOptions(TypedDict, total=False):
    depth: int | None
    nodes: int | str | None
    movetime: int | str | None
    curve: Curve | None
    engine: str | os.PathLike[str] | None
    option: Mapping[str, object] | None
    jobs: int | None
    no_cache: bool


class PositionOptions(SearchOptions, total=False):
    lines: int | None


class EvaluateOptions(PositionOptions, total=False):
    moves: str | Sequence[object] | None


class GameOptions(SearchOptions, total=False):
    effort: Literal["fast", "standard", "deep"] | None
    evals: Literal["reuse", "only"] | None
    rules: Rules | None
    thresholds: str | Sequence[float] | None
    encoding: str | None
    player: str | Sequence[str] | None
    event: str | None
    round: int | str | None
    since: datetime.date | int | str | None
    until: datetime.date | int | str | None
    speed: str | Sequence[str] | None
    last: int | None
    games: int | range | str | None
    shard: str | None


class ReviewOptions(GameOptions, total=False):
    variations: bool


def words(options: Mapping[str, Any], known: type) -> list[str]:
    for name in options.keys() - known.__annotations__.keys():
        near = difflib.get_close_matches(name, known.__annotations__, n=1)
        advice = f"did you mean {near[0]!r}?" if near else f"the options are {', '.join(sorted(known.__annotations__))}"
        raise TypeError(f"there is no option {name!r}; {advice}")
    return [word for name, value in options.items() for word in _words(name, value)]


def _words(name: str, value: object) -> list[str]:
    flag = "--" + name.replace("_", "-")
    if value is None or name in ("no_cache", "variations"):
        return [flag] if value else []
    values = _values(name, value)
    if not values and name in ("player", "speed"):
        raise ValueError(f"{name} is empty, and would select no game")
    # After `=`, no value can pass for an option.
    return [f"{flag}={it}" for it in values]


def _values(name: str, value: object) -> list[object]:
    match value:
        case str() | os.PathLike():
            text = os.fspath(value)
            return [os.path.abspath(text) if name == "engine" and os.path.dirname(text) else text]
        case datetime.datetime():
            return [value.date()]
        case range(step=1) if name == "games":
            return [f"{value.start}-{value.stop - 1}"]
        case Mapping():
            return [f"{key}={str(it).lower() if isinstance(it, bool) else it}" for key, it in value.items()]
        case Iterable():
            return [",".join(map(str, value))] if name == "thresholds" else list(value)
    return [value]
