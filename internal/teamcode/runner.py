"""Calls a team's principal for the Go program that started this process.

A request is two int64, the rows and columns, and then that many float64. A reply is
a line of JSON, which names a failure or is empty, and then the completed matrix if
there is one. The first reply says whether the team's file loaded.
"""

import io
import json
import os
import queue
import signal
import struct
import sys
import threading
import time
import traceback
import types
from collections.abc import Callable
from typing import Any, BinaryIO

Reply = dict[str, object]


class Failure(Exception):
    def __init__(self, cause: str, **details: object) -> None:
        self.reply: Reply = {"cause": cause, "details": details}


def take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Keeps the pipes to itself, so that nothing printed or asked for can reach them."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8", errors="replace")
    sys.stdout = sys.stderr  # which, unlike stdout, knows whether it is a Windows console
    return requests, replies


def listen(requests: BinaryIO, inbox: "queue.Queue[tuple[int, int, bytes]]") -> None:
    """Ends the process when the Go program goes, even in the middle of an endless loop."""
    while len(header := requests.read(16)) == 16:
        rows, cols = struct.unpack("<qq", header)
        inbox.put((rows, cols, requests.read(8 * rows * cols)))
    if sys.platform != "win32":
        os.killpg(0, signal.SIGKILL)
    os._exit(0)


def failure_from(error: BaseException, path: str) -> Failure:
    """Names an exception and the last line of the team's file that it came through."""
    if isinstance(error, SyntaxError) and error.filename == path:
        return Failure("syntax", Line=error.lineno or 1, Text=error.msg)
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path]
    cause = {"LinAlgError": "linear-algebra", "EOFError": "keyboard"}.get(type(error).__name__, "exception")
    return Failure(cause, Line=lines[-1] if lines else 1, Text=f"{type(error).__name__}: {error}")


def load(path: str) -> Callable[..., object]:
    try:
        import numpy  # noqa: F401
    except ImportError:
        print(f'To install NumPy: "{sys.executable}" -m pip install numpy', file=sys.stderr)  # pages show no path
        raise Failure("no-numpy") from None
    sys.path.insert(0, os.path.dirname(path))
    sys.argv = [path]
    module = sys.modules["solution"] = types.ModuleType("solution")
    module.__file__ = path
    try:
        with open(path, "rb") as source:
            exec(compile(source.read(), path, "exec"), module.__dict__)  # noqa: S102
    except BaseException as error:  # noqa: BLE001
        raise failure_from(error, path) from None
    principal: Callable[..., object] | None = getattr(module, "principal", None)
    if not callable(principal):
        raise Failure("no-function")
    return principal


def call(principal: Callable[..., object], path: str, rows: int, cols: int, data: bytes) -> tuple[Reply, bytes]:
    import numpy as np

    observed = np.frombuffer(data, dtype="<f8").reshape(rows, cols).astype(np.float64)
    mask = (~np.isnan(observed)).astype(np.int64)
    start = time.perf_counter()
    try:
        result: Any = principal(observed, mask)
    except BaseException as error:  # noqa: BLE001
        raise failure_from(error, path) from None
    seconds = time.perf_counter() - start

    if result is None:
        raise Failure("no-return")
    try:
        completed = np.asarray(result)
        if completed.dtype.kind not in "biufO":
            raise TypeError
        completed = completed.astype("<f8")
    except (TypeError, ValueError, OverflowError):
        raise Failure("not-a-matrix") from None
    if completed.ndim == 0:
        raise Failure("one-number")
    if completed.shape[1:] == (rows, cols):
        raise Failure("several")
    if completed.shape != (rows, cols):
        raise Failure("shape", Text=str(completed.shape), Rows=rows, Cols=cols)
    return {"seconds": seconds}, completed.tobytes()


def main(path: str) -> None:
    requests, replies = take_pipes()
    inbox: queue.Queue[tuple[int, int, bytes]] = queue.Queue()
    threading.Thread(target=listen, args=(requests, inbox), daemon=True).start()

    def send(reply: Reply, data: bytes = b"") -> None:
        replies.write(json.dumps(reply).encode() + b"\n" + data)
        replies.flush()

    try:
        principal = load(path)
    except Failure as failure:
        send(failure.reply)
        return
    send({})
    while True:
        try:
            send(*call(principal, path, *inbox.get()))
        except Failure as failure:
            send(failure.reply)


if __name__ == "__main__":
    main(sys.argv[1])
