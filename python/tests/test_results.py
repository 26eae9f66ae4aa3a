"""What comes out, for each kind of source and option."""

import csv
import datetime
import doctest
import gzip
import io
import json
import subprocess
from pathlib import Path

import chess
import chess.pgn
import chess.variant
import pandas as pd
import pytest
import typeguard

import kibitzer

SCHOLAR = "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0"
ILLEGAL = '[White "Second"]\n\n1. e5 *\n'


def printed(*words):
    return subprocess.run(words, capture_output=True, encoding="utf-8", check=True).stdout


def sans(game):
    return " ".join(move["san"] for move in game["moves"])


def test_the_example_holds():
    assert doctest.testmod(kibitzer) == (0, 2)


def test_a_review_is_the_commands_record(opera, command):
    words = ["--effort=fast", "--thresholds=4,8,16", "--option=Hash=8", "--option=Ponder=false", "--since=1857-01-01"]
    record = printed(command, opera, "--format=jsonl", "--no-cache", *words)
    options = {"thresholds": (4, 8, 16), "option": {"Hash": 8, "Ponder": False}, "since": datetime.datetime(1857, 1, 1)}
    assert list(kibitzer.review(opera, effort="fast", depth=None, **options)) == [json.loads(record)]


def test_every_kind_of_source_gives_the_same_moves(desk):
    game = chess.pgn.read_game(io.StringIO(SCHOLAR))
    (desk / "my games.pgn").write_text(SCHOLAR)
    review = next(kibitzer.review(SCHOLAR, depth=5))
    paths = ["my games.pgn", desk / "my games.pgn", desk, "my *.pgn"]
    texts = [SCHOLAR + "\r\n", "e4 e5 Qh5 Nc6 Bc4 Nf6 Qxf7#", gzip.compress(SCHOLAR.encode()), io.StringIO(SCHOLAR)]
    sources = [*paths, *texts, game, game.end().board(), review]
    for source in sources:
        assert [it["moves"] for it in kibitzer.review(source, depth=5)] == [review["moves"]], source
    assert [it["index"] for it in kibitzer.review(iter([game, SCHOLAR, paths[0]]), depth=5)] == [1, 2, 3]


def test_text_stays_text():
    name = "=Ærø Ñ 李 --depth"
    pgn = f'[White "{name}"]\n[Black "-x"]\n\n{SCHOLAR}'
    rows = list(kibitzer.moves(pgn, depth=3, player="-x", encoding="cp1251"))
    assert [(row["white"], row["san"]) for row in rows] == [(name, "e5"), (name, "Nc6"), (name, "Nf6")]


def test_rows_are_those_of_the_csv_and_pandas_takes_them(opera, command):
    table = printed(command, opera, "--format=csv", "--depth=6")
    frame = pd.DataFrame(kibitzer.moves(opera, depth=6))
    assert list(frame.columns) == next(csv.reader(io.StringIO(table)))
    columns = ["ply", "san", "label", "swing", "cp", "mate", "fen", "reason", "year", "better_line"]
    pd.testing.assert_frame_equal(frame[columns], pd.read_csv(io.StringIO(table))[columns])
    assert list(kibitzer.moves(list(kibitzer.review(opera, depth=6)))) == list(kibitzer.moves(opera, depth=6))


def test_a_position_is_the_commands(command):
    fen = "r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq - 4 4"
    expected = json.loads(printed(command, "eval", fen, "--format=json", "--depth=6", "--lines=2"))
    assert kibitzer.evaluate(fen, depth=6, lines=2) == kibitzer.evaluate(chess.Board(fen), depth=6, lines=2) == expected
    assert kibitzer.evaluate(moves=SCHOLAR.split(" 4.")[0], depth=6)["best"] == "h5f7"
    rows = list(kibitzer.evaluations([fen, "nonsense", chess.Board()], depth=6))
    assert [(row["index"], "error" in row) for row in rows] == [(1, False), (2, True), (3, False)]


def test_a_boards_history_reaches_the_engine():
    board = chess.Board("6k1/8/8/q7/8/8/8/1N5K b - - 0 1")
    for san in ["Kh8", "Kg1", "Kg8", "Kh1", "Kh8", "Kg1", "Kg8"]:
        board.push_san(san)
    # White, far behind, can repeat a position for the third time.
    assert kibitzer.evaluate(board.fen(), depth=8)["win_chance"] < 30
    assert kibitzer.evaluate(board, depth=8)["win_chance"] == pytest.approx(50, abs=1)


def test_the_types_tell_the_truth(opera):
    clocks = (
        '[TimeControl "60+0"]\n[WhiteElo "900"]\n\n1. e4 {[%clk 0:01:00]} (1. g4 e5 2. f3) e5 2. Ke2 {[%clk 0:00:50]} *'
    )
    games = [opera, clocks, ILLEGAL, "1. d4 d5 2. d5 *"]
    with pytest.warns(kibitzer.ReviewWarning):
        results = {
            kibitzer.Review: list(kibitzer.review(games, effort="fast", variations=True)),
            kibitzer.MoveRow: list(kibitzer.moves(games, effort="fast")),
            kibitzer.Evaluation: [kibitzer.evaluate(depth=3), kibitzer.evaluate(moves="f3 e5 g4 Qh4#")],
            kibitzer.EvaluationRow: list(kibitzer.evaluations(['k7/8/K7/8/8/8/8/7R w - - bm Rh8#; id "a";', "?"])),
        }
    for shape, values in results.items():
        typeguard.check_type(values, list[shape], collection_check_strategy=typeguard.CollectionCheckStrategy.ALL_ITEMS)


def test_every_option_of_the_command_that_bears_on_a_result_is_a_keyword(command):
    of_output = {"format", "output", "all", "side", "pieces", "help"}
    for name, known in ("review", kibitzer._options.ReviewOptions), ("eval", kibitzer._options.EvaluateOptions):
        lines = printed(command, name, "-h").splitlines()
        flags = {line[8:].split()[0].replace("-", "_") for line in lines if line[6:8] == "--"}
        assert flags - of_output == known.__annotations__.keys()


def test_a_bad_game_keeps_its_place_and_warns():
    with pytest.warns(kibitzer.ReviewWarning, match=r"PGN text:5: game 2: 1\. e5 is not legal") as caught:
        games = list(kibitzer.review(f"{SCHOLAR}\n\n{ILLEGAL}\n{SCHOLAR}", depth=3))
    assert (["error" in game for game in games], caught[0].filename) == ([False, True, False], __file__)


def test_moves_that_python_chess_dropped_are_not_lost_in_silence():
    game = chess.pgn.read_game(io.StringIO("1. e4 e5 2. Ke3 Nc6 1-0"))
    with pytest.warns(kibitzer.ReviewWarning, match="item 1: python-chess has left moves out") as caught:
        assert len(list(kibitzer.moves([game], depth=1))) == 2
    assert caught[0].filename == __file__


def test_a_path_means_what_it_meant_at_the_call(desk, monkeypatch):
    (desk / "other").mkdir()
    (desk / "g.pgn").write_text("1. e4 *")
    (desk / "other" / "g.pgn").write_text("1. d4 *")
    games = kibitzer.review(["1. e4 *"] * 99 + ["g.pgn"], depth=1, games=range(1, 101))
    monkeypatch.chdir("other")
    assert [sans(game) for game in games] == ["e4"] * 100


def test_a_broken_source_raises_after_the_other_games(desk):
    (desk / "cut.pgn.gz").write_bytes(gzip.compress(SCHOLAR.encode())[:15])
    games = kibitzer.review(["cut.pgn.gz", SCHOLAR], depth=3)
    assert sans(next(games)).endswith("Qxf7#")
    with pytest.raises(kibitzer.InputError, match=r"cut\.pgn\.gz"):
        next(games)


@pytest.mark.parametrize(
    ("source", "options", "error", "message"),
    [
        ("no such games.pgn", {}, FileNotFoundError, "no such games.pgn"),
        ("my games", {}, FileNotFoundError, "my games"),
        (SCHOLAR, {"player": []}, ValueError, "player is empty"),
        (Path("lichess:name"), {}, FileNotFoundError, "lichess:name"),
        (7, {}, TypeError, "not int"),
        (SCHOLAR, {"dept": 3}, TypeError, "did you mean 'depth'"),
        (SCHOLAR, {"depth": 0}, ValueError, r"^invalid value '0' for '--depth <PLIES>': 0 is not in 1\.\.=245$"),
        (SCHOLAR, {"effort": "huge"}, ValueError, "fast"),
        (SCHOLAR, {"effort": "fast", "depth": 3}, ValueError, "cannot be used with"),
        (SCHOLAR, {"engine": "absent"}, kibitzer.EngineError, "the engine absent was not found"),
        (SCHOLAR, {"option": {"Hsh": 1}}, kibitzer.EngineError, "did you mean Hash"),
        (SCHOLAR, {"player": "Nobody"}, kibitzer.InputError, "Nobody"),
    ],
)
def test_errors_say_what_is_wrong(source, options, error, message):
    with pytest.raises(error, match=message):
        list(kibitzer.review(source, **options))


@pytest.mark.parametrize(
    ("position", "message"), [("8/8/8/8/8/8/8/8 w", "empty"), (chess.variant.AtomicBoard(), "atomic")]
)
def test_a_position_that_is_not_chess_is_refused(position, message):
    with pytest.raises(ValueError, match=message):
        kibitzer.evaluate(position)
