"""The iterator that owns a call's engines."""

from __future__ import annotations

import atexit
import json
import os
import threading
import warnings
import weakref
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from ._native import Error, InputError, ReviewWarning, Work

T = TypeVar("T")

_open: weakref.WeakSet[Results[Any]] = weakref.WeakSet()
_exiting = threading.Event()


class Results(Iterator[T]):
    """Results in order. The engines end when it is exhausted, closed or dropped, or raises."""

    def __init__(self, work: Work, items: Callable[[Any], Iterable[T]] = lambda item: [item]) -> None:
        self._work, self._items, self._process = work, items, os.getpid()
        self._ready: deque[T] = deque()
        self._faults: list[str] = []
        self._is_closed = False
        # Held by a thread that is in native code.
        self._lock = threading.RLock()
        _open.add(self)

    def __next__(self) -> T:
        if self._process != os.getpid():
            raise Error("an iterator cannot go on in a forked process; start it there")
        try:
            if not self._is_closed:
                while not self._ready and self._wait_a_moment():
                    pass
            if self._ready:
                return self._ready.popleft()
            # As with the command, a broken source does not cost the games of the others.
            faults, self._faults = self._faults, []
            raise InputError("\n".join(faults)) if faults else StopIteration
        except BaseException:
            self.close()
            raise

    def _wait_a_moment(self) -> bool:
        """Tells whether more may come. Between two calls, Python attends to Ctrl-C."""
        if _exiting.is_set() and threading.current_thread() is not threading.main_thread():
            raise SystemExit
        if self._is_closed:
            raise Error("the iterator was closed while this thread waited for it")
        try:
            with self._lock:
                text, notices, is_over = self._work.step()
        except InputError as fault:
            self._faults.append(str(fault))
            return True
        for notice in notices:
            warnings.warn(notice, ReviewWarning, stacklevel=3)
        if text is not None:
            self._ready.extend(self._items(json.loads(text)))
        return not is_over

    def close(self) -> None:
        """Ends the engines, and waits for them. Any thread may call it."""
        if not self._is_closed and self._process == os.getpid():
            self._is_closed = True
            with self._lock:
                self._work.close()
            self._ready.clear()
            self._faults.clear()

    def __enter__(self) -> Results[T]:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    __del__ = close


@atexit.register
def _close_all() -> None:
    """A thread that came back from native code while Python is ending could crash it."""
    _exiting.set()
    for results in list(_open):
        results.close()
