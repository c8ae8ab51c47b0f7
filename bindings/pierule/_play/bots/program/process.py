"""A running program, which does not outlive this process."""

import contextlib
import io
import math
import os
import re
import selectors
import shlex
import shutil
import signal
import subprocess
import threading
import time
from collections.abc import Sequence
from pathlib import Path
from subprocess import DEVNULL, PIPE
from typing import cast

from pierule._core import SpecError, check_signals
from pierule._play.bots.guest import ForfeitError, quoted

# Leads the program's process group, and kills it when the pipe from this process closes, as it
# does however this process ends.
_KEEPER = ("/bin/sh", "-c", "read line; kill -s KILL 0")
LONGEST_ANSWER = 1 << 20
_LINE_END = re.compile(rb"[\r\n]")
_GRACE = 0.5  # Seconds for a program to end by itself.


def command_line(protocol: str, cmd: str) -> list[str]:
    """The words of a command, with the program found."""
    try:
        words = shlex.split(cmd)
    except ValueError as error:
        raise SpecError(f"{protocol}: cannot read cmd: {str(error).lower()}") from None
    if not words or "\0" in cmd:
        raise SpecError(
            f'{protocol}: cmd must name a program, as in {protocol}(cmd="engine --flag")'
        )
    name = os.path.expanduser(words[0])  # noqa: PTH111, as Path.expanduser can raise.
    program = shutil.which(name) or shutil.which(name, path="/usr/games")
    if program is None:
        raise SpecError(f"{protocol}: the program {words[0]!r} is not found, or is not executable")
    return [program, *words[1:]]


class Process:
    """After a `TimeoutError` or a `ForfeitError` it is of no more use."""

    def __init__(self, words: Sequence[str]) -> None:
        self._unread = b""
        self._last_words = b""
        with contextlib.ExitStack() as held:
            keeper = subprocess.Popen(
                _KEEPER, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, process_group=0
            )
            self._group = held.enter_context(keeper).pid
            try:
                self._program = subprocess.Popen(
                    words,
                    bufsize=0,
                    stdin=PIPE,
                    stdout=PIPE,
                    stderr=PIPE,
                    process_group=self._group,
                )
            except OSError as error:
                raise SpecError(f"cannot run {words[0]!r}: {error.strerror}") from None
            held.callback(self.kill)
            self._input = held.enter_context(cast(io.FileIO, self._program.stdin))
            self._output = held.enter_context(cast(io.FileIO, self._program.stdout))
            os.set_blocking(self._input.fileno(), False)
            self._selector = held.enter_context(selectors.DefaultSelector())
            self._selector.register(self._output, selectors.EVENT_READ)
            self._drain = threading.Thread(target=self._drain_errors, daemon=True)
            self._drain.start()
            self._held = held.pop_all()

    def write(self, data: bytes) -> None:
        try:
            if self._input.write(data) != len(data):
                raise ForfeitError("does not read its commands")
        except BrokenPipeError:
            raise self._crashed() from None

    def line(self, deadline: float) -> str:
        """The next line that is not blank, without the spaces around it."""
        while True:
            line, *rest = _LINE_END.split(self._unread, maxsplit=1)
            if len(line) > LONGEST_ANSWER:
                raise ForfeitError("wrote a line of over a megabyte")
            self._unread = rest[0] if rest else line + self.read(deadline)
            if rest and (text := line.decode("utf-8-sig", errors="replace").strip()):
                return text

    def cpu_seconds(self) -> float:
        """Of the program and of the processes below it. NaN where Linux does not tell."""
        try:
            return _ticks(self._program.pid) / os.sysconf("SC_CLK_TCK")
        except OSError:
            return math.nan

    def close(self, farewell: bytes = b"") -> None:
        """With a farewell, the program has a moment to end by itself."""
        with self._held, contextlib.suppress(OSError, subprocess.TimeoutExpired):
            if farewell:
                self._input.write(farewell)
                self._input.close()
                self._program.wait(_GRACE)

    def read(self, deadline: float) -> bytes:
        """What it writes next. The deadline is by `time.monotonic`."""
        while (left := deadline - time.monotonic()) > 0:
            check_signals()
            ended = self._program.poll() is not None  # Its children may keep the pipe open.
            if self._selector.select(0 if ended else min(left, 0.1)):
                if data := self._output.read(1 << 16):
                    return data
                ended = True
            if ended:
                raise self._crashed()
        raise TimeoutError

    def _drain_errors(self) -> None:
        with cast(io.FileIO, self._program.stderr) as errors:
            while data := errors.read(1 << 16):
                self._last_words = (self._last_words + data)[-1000:]

    def _crashed(self) -> ForfeitError:
        try:
            status = self._program.wait(_GRACE)
        except subprocess.TimeoutExpired:
            return ForfeitError("crashed: closed its pipes")
        self._drain.join(_GRACE)
        how = f"exit status {status}" if status >= 0 else f"signal {-status}"
        said = quoted(self._last_words.decode(errors="replace").strip().rpartition("\n")[2])
        return ForfeitError(f"crashed with {how}" + (f": {said}" if said else ""))

    def kill(self) -> None:
        with contextlib.suppress(OSError):
            os.killpg(self._group, signal.SIGKILL)
        self._program.kill()  # It may have left the group.
        self._program.wait()


def _ticks(pid: int) -> int:
    """A program is often a script that starts the real one."""
    folder = Path("/proc", str(pid))
    fields = (folder / "stat").read_bytes().rpartition(b")")[2].split()
    ticks = sum(map(int, fields[11:15]))  # Its own, and those of the children that it waited for.
    for listing in folder.glob("task/*/children"):
        with contextlib.suppress(OSError):  # A thread or a child has just ended.
            ticks += sum(_ticks(int(child)) for child in listing.read_bytes().split())
    return ticks
