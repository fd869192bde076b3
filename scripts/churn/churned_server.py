"""The server under test, and the processes that visit it."""

import json
import os
import re
import shutil
import subprocess
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

# Twice the time that the server gives a silent client.
PATIENCE_S = 180

# Short waits, so that what a visit leaves behind is soon over.
SETTINGS = """\
format: 1
bind: 127.0.0.1
port: 0
data_dir: server
demo: true
speed: 2
stand_in_after: 1
loading_time: 5
max_time_empty: 5
max_rooms_per_address: 64
keep_replays_mb: 4
metrics_port: 0
rooms:
  - {name: standing, seats: [human, "builtin:easy"], start: when_full}
"""


class Failed(Exception):
    pass


class Overloaded(Failed):
    """The server refused a room because its ticks are late, as it should on a busy machine."""


def wait_until(done: Callable[[], object], what: str, every_s: float = 0.1) -> None:
    deadline = time.monotonic() + PATIENCE_S
    while not done():
        if time.monotonic() > deadline:
            raise Failed(f"waited {PATIENCE_S} s in vain for {what}")
        time.sleep(every_s)


class Process:
    """A child whose output goes to a file."""

    def __init__(self, command: list[str], log: Path, typed: str = "") -> None:
        self.command = command
        self.log = log
        environment = {name: value for name, value in os.environ.items() if not name.startswith("MUSTER")}
        with log.open("w") as output:
            self.child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=output, stderr=output, text=True,
                                          env=environment | {"SDL_VIDEODRIVER": "dummy"}, start_new_session=True)
        assert self.child.stdin
        self.child.stdin.write(typed)
        self.child.stdin.close()

    def output(self) -> str:
        return self.log.read_text(errors="replace")

    def failure(self, cause: str) -> Failed:
        output = self.output()
        kind = Overloaded if "would slow those that are running" in output else Failed
        return kind(f"'{' '.join(self.command)}' {cause}:\n{output[-2000:]}")

    def wait_for(self, text: str) -> None:
        wait_until(lambda: self.child.poll() is not None or text in self.output(), f"'{text}' in {self.log.name}")
        if text not in self.output():
            raise self.failure(f"ended before it printed '{text}'")

    def finish(self) -> str:
        try:
            status = self.child.wait(PATIENCE_S)
        except subprocess.TimeoutExpired:
            raise self.failure("did not end") from None
        if status != 0:
            raise self.failure(f"exited with {status}")
        return self.output()

    def result(self) -> Any:
        """What a verb with --json printed."""
        return json.loads([line for line in self.finish().splitlines() if line.startswith("{")][-1])

    def kill(self) -> None:
        self.child.kill()
        self.child.wait()


class Server:
    def __init__(self, muster: Path, scratch: Path) -> None:
        self.muster = muster
        self.scratch = scratch
        self.config = scratch / "muster.yaml"
        self.config.write_text(SETTINGS)
        self.process = Process([str(muster), "serve", "--config", str(self.config), "--json"], scratch / "server.log")
        self.port = self.metrics_port = 0

    def wait_until_ready(self) -> None:
        self.process.wait_for("Start a match")
        self.port = int(re.findall(r"ready on 127\.0\.0\.1:(\d+)", self.process.output())[0])
        self.metrics_port = int(re.findall(r":(\d+)/metrics", self.process.output())[0])

    def resident_kib(self) -> int:
        """Its own pages, swapped or not. Those of its files come and go as the system pleases."""
        status = Path(f"/proc/{self.process.child.pid}/status").read_text()
        return sum(map(int, re.findall(r"^(?:RssAnon|VmSwap):\s*(\d+)", status, re.MULTILINE)))

    def count(self, what: str) -> int:
        """Of 'fd' or 'task'."""
        return len(os.listdir(f"/proc/{self.process.child.pid}/{what}"))


class Visit:
    """A room's name, and processes with new keys. None of them outlives the visit."""

    def __init__(self, server: Server, kind: str, number: int) -> None:
        self.server = server
        self.number = number
        self.room = f"{kind}-{number}"
        self.address = f"127.0.0.1:{server.port}"
        self.folder = server.scratch / self.room
        self.folder.mkdir()
        self.processes: list[Process] = []
        self.lock = threading.Lock()
        self.ended = False

    def run(self, program: Path, *arguments: str, typed: str = "") -> Process:
        with self.lock:
            if self.ended:
                raise Failed("the visit was cut short")
            log = self.folder / f"{len(self.processes)}.log"
            self.processes.append(Process([str(program), *arguments], log, typed))
            return self.processes[-1]

    def muster(self, who: str, *arguments: str, typed: str = "") -> Process:
        return self.run(self.server.muster, *arguments, "--data-dir", str(self.folder / who), "--json", typed=typed)

    def join(self, who: str, *flags: str, room: str = "", typed: str = "") -> Process:
        return self.muster(who, "join", self.address, "--name", f"{who}-{self.room}", "--room", room or self.room,
                           *flags, typed=typed)

    def admin(self, *arguments: str) -> Any:
        return self.run(self.server.muster, "admin", *arguments, "--config", str(self.server.config), "--json").result()

    def end(self) -> None:
        with self.lock:
            self.ended = True
            for process in self.processes:
                process.kill()
            shutil.rmtree(self.folder, ignore_errors=True)
