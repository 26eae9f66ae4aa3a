"""Keyword arguments, and the words of the command line that they stand for. The command checks their values."""

from __future__ import annotations

import difflib
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypedDict

if TYPE_CHECKING:
    import datetime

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
    games: int | str | None
    shard: str | None


class ReviewOptions(GameOptions, total=False):
    variations: bool


def words(options: Mapping[str, Any], known: type) -> list[str]:
    for name in options.keys() - known.__annotations__.keys():
        near = difflib.get_close_matches(name, known.__annotations__, n=1)
        advice = f"did you mean {near[0]!r}?" if near else f"the options are {', '.join(sorted(known.__annotations__))}"
        raise TypeError(f"there is no option {name!r}; {advice}")
    return [word for name, value in options.items() for word in _words(name, value)]


def _words(name: str, value: object) -> Iterator[str]:
    flag = "--" + name.replace("_", "-")
    if value is None or isinstance(value, bool):
        yield from [flag] if value else []
    elif isinstance(value, Mapping):
        yield from (f"{flag}={key}={str(it).lower() if isinstance(it, bool) else it}" for key, it in value.items())
    elif isinstance(value, str) or not isinstance(value, Iterable):
        # After `=`, no value can pass for an option.
        yield f"{flag}={os.fspath(value) if isinstance(value, os.PathLike) else value}"
    elif name == "thresholds":
        yield f"{flag}={','.join(map(str, value))}"
    else:
        yield from (f"{flag}={it}" for it in value)
