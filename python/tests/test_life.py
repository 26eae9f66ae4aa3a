"""Streaming, threads, signals and processes. The `desk` fixture checks that no engine is left."""

import _thread
import multiprocessing
import signal
import subprocess
import sys
import threading
import time

import psutil
import pytest

import kibitzer

# The first is over at once, and the second would take days.
MATE_THEN_ENDLESS = ['[FEN "k7/8/K7/8/8/8/8/7R w - - 0 1"]\n\n1. Rh8# 1-0', "1. e4 e5 *"]
ENDLESS = {"depth": 99, "jobs": 2}
unix = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix's signals or fork")


def engines_of(process):
    while not (engines := [child for child in process.children(recursive=True) if "stockfish" in child.name()]):
        time.sleep(0.01)
    return engines


def test_games_come_as_they_are_done_and_dropping_the_iterator_ends_the_engines():
    games = kibitzer.review(MATE_THEN_ENDLESS, **ENDLESS)
    assert next(games)["moves"][0]["san"] == "Rh8#"
    engines = engines_of(psutil.Process())
    del games
    assert not any(engine.is_running() for engine in engines)


def test_an_iterator_that_was_never_read_ends_its_engines_too():
    rows = kibitzer.moves("1. e4 e5 *", **ENDLESS)
    engines = engines_of(psutil.Process())
    del rows
    assert not any(engine.is_running() for engine in engines)


@pytest.mark.parametrize(
    "work", [lambda: list(kibitzer.moves("1. e4 *", **ENDLESS)), lambda: kibitzer.evaluate(depth=99)]
)
def test_another_thread_runs_during_a_search_and_can_interrupt_it(work):
    def interrupt():
        engines_of(psutil.Process())
        time.sleep(0.3)
        _thread.interrupt_main()

    # A job that a shell has put in the background starts with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        work()


def test_another_thread_can_close_it():
    with kibitzer.review("1. e4 *", **ENDLESS) as games:
        closer = threading.Timer(0.3, games.close)
        closer.start()
        with pytest.raises(kibitzer.Error, match="closed"):
            next(games)
    closer.join()
    assert list(games) == []


@pytest.mark.parametrize("use", ["next(games)", "threading.Thread(target=list, args=[games], daemon=True).start()"])
def test_an_iterator_that_is_open_at_exit_leaves_no_engine(use):
    code = (
        f"import kibitzer, pandas, threading; games = kibitzer.review({MATE_THEN_ENDLESS}, **{ENDLESS}); {use}; input()"
    )
    with subprocess.Popen([sys.executable, "-c", code], stdin=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        engines = engines_of(psutil.Process(child.pid))
        assert (child.communicate(b"\n")[1], child.returncode) == (b"", 0)
    assert not any(engine.is_running() for engine in engines)


@unix
def test_the_command_stops_on_ctrl_c(command, opera):
    with subprocess.Popen([command, opera, "--depth=99"]) as child:
        engines = engines_of(psutil.Process(child.pid))
        child.send_signal(signal.SIGINT)
    assert (child.returncode, any(engine.is_running() for engine in engines)) == (130, False)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks safely beside threads")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_reviews_its_own_games_and_leaves_its_parents_alone():
    games = kibitzer.review(["1. e4 e5 *", "1. d4 d5 *"], depth=5)
    next(games)

    def work():
        with pytest.raises(kibitzer.Error, match="forked"):
            next(games)
        assert next(kibitzer.review("1. c4 c5 *", depth=5))["moves"][1]["san"] == "c5"

    child = multiprocessing.get_context("fork").Process(target=work)
    child.start()
    child.join()
    assert (child.exitcode, [game["moves"][0]["san"] for game in games]) == (0, ["d4"])
