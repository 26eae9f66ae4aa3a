"""Times the package beside the command, and beside a python-chess loop on the same engine.

python benches/python_package.py KIBITZER GAMES.pgn EVALUATED.pgn
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import chess.engine
import chess.pgn

import kibitzer

DEPTH = 15


def loop(engine: str, games: Path) -> None:
    """What a script usually does, but with an engine on every core."""

    def analyse(share: list[chess.pgn.Game]) -> None:
        with chess.engine.SimpleEngine.popen_uci(engine) as stockfish:
            for game in share:
                board = game.board()
                stockfish.analyse(board, chess.engine.Limit(depth=DEPTH), game=game)
                for move in game.mainline_moves():
                    board.push(move)
                    if not board.is_game_over():
                        stockfish.analyse(board, chess.engine.Limit(depth=DEPTH), game=game)

    cores, every = os.cpu_count() or 1, read(games)
    with ThreadPoolExecutor(cores) as pool:
        list(pool.map(analyse, (every[core::cores] for core in range(cores))))


def read(games: Path) -> list[chess.pgn.Game]:
    with games.open(encoding="utf-8") as file:
        return list(iter(lambda: chess.pgn.read_game(file), None))


def compare(title: str, ways: dict[str, Callable[[], object]]) -> None:
    print(title)
    first = None
    for name, way in ways.items():
        started = time.perf_counter()
        way()
        seconds = time.perf_counter() - started
        first = first or seconds
        print(f"  {name:24}{seconds:8.3f} s{seconds / first:8.2f}")


def main(program: str, games: Path, evaluated: Path) -> None:
    def run(*words: str | Path) -> Callable[[], object]:
        return lambda: subprocess.run(words, stdout=subprocess.DEVNULL, check=True)

    engine = json.loads(subprocess.check_output([program, "engine", "--format=json"]))
    searched = {
        "the command": run(program, games, "--format=jsonl", "--no-cache"),
        "review()": lambda: sum(1 for _ in kibitzer.review(games, no_cache=True)),
        f"python-chess, depth {DEPTH}": lambda: loop(engine["path"], games),
    }
    compare(f"{games.name} with {engine['name']}", searched)
    unsearched = {
        "the command": run(program, evaluated, "--format=jsonl", "--evals=only"),
        "review()": lambda: sum(1 for _ in kibitzer.review(evaluated, evals="only")),
        "moves()": lambda: sum(1 for _ in kibitzer.moves(evaluated, evals="only")),
        "python-chess, reading": lambda: read(evaluated),
    }
    compare(f"{evaluated.name} with no engine", unsearched)
    compare(
        "starting",
        {"the command": run(program, "odds", "1"), "pip's": run(sys.executable, "-m", "kibitzer", "odds", "1")},
    )


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
