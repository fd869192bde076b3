"""The work of scripts/check-churn and scripts/check-threads."""

import argparse
import os
import signal
import statistics
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from churned_server import Failed, Overloaded, Server, Visit, wait_until
from visits import VISITS

WARM_UP_SHARE = 1 / 3
# Time for every kind of visit, so that each thread that starts at its first use has started.
OPENING_S = 60
# Memory follows the number of matches and of their units, which varies by the minute.
GROWTH_ALLOWED = 0.05


class Crowd:
    """Makes every kind of visit over and over, each kind on a thread of its own."""

    def __init__(self, server: Server) -> None:
        self.server = server
        self.begun: Counter[str] = Counter()
        self.served: Counter[str] = Counter()
        self.present: dict[str, Visit] = {}
        self.failures: list[str] = []
        self.leaving = threading.Event()

    def repeat(self, make: Callable[[Visit], None], period_s: int) -> None:
        kind = make.__name__
        while not self.leaving.is_set():
            began = time.monotonic()
            self.begun[kind] += 1
            visit = self.present[kind] = Visit(self.server, kind, self.begun[kind])
            try:
                make(visit)
                self.served[kind] += 1
            except Overloaded:
                pass
            except Exception as error:
                self.failures.append(f"{visit.room}: {error}")
                self.leaving.set()
            finally:
                visit.end()
            self.leaving.wait(began + period_s - time.monotonic())

    def churn(self, seconds: float) -> list[int]:
        """Returns the server's memory, second by second."""
        self.leaving.clear()
        threads = [threading.Thread(target=self.repeat, args=visit, daemon=True) for visit in VISITS.items()]
        for thread in threads:
            thread.start()
        memory: list[int] = []
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline and not self.leaving.wait(1):
            if self.server.process.child.poll() is not None:
                raise self.server.process.failure("has died")
            memory.append(self.server.resident_kib())
            if len(memory) % 60 == 0:
                print(f"  {self.served.total():5} visits, {statistics.median(memory[-60:]):7.0f} KiB", flush=True)
        self.leaving.set()
        for thread in threads:
            thread.join()
        if self.failures:
            raise Failed("\n".join(self.failures))
        return memory

    def disperse(self) -> None:
        self.leaving.set()
        for visit in list(self.present.values()):
            visit.end()


def level_at_rest(server: Server) -> dict[str, int]:
    """Once the server has noticed that everybody has gone, and holds only the demo and the standing room."""
    visit = Visit(server, "rest", 0)
    try:
        wait_until(lambda: not visit.admin("clients")["clients"] and len(visit.admin("rooms")["rooms"]) == 2,
                   "the clients and their rooms to go", every_s=1)
    finally:
        visit.end()
    # A file may be open for a moment.
    counts = []
    for _ in range(30):
        time.sleep(0.1)
        counts.append((server.count("fd"), server.count("task")))
    return {"descriptors": statistics.mode(fds for fds, _ in counts), "threads": min(tasks for _, tasks in counts)}


def memory_faults(memory: list[int]) -> list[str]:
    quarter = len(memory) // 4
    first, last = statistics.median(memory[:quarter]), statistics.median(memory[-quarter:])
    print(f"memory: {first:.0f} KiB in the first quarter after the warm-up, {last:.0f} KiB in the last")
    growth = last / first - 1
    return [f"memory grew by {growth:.1%}; {GROWTH_ALLOWED:.0%} is allowed"] if growth > GROWTH_ALLOWED else []


def check(crowd: Crowd, seconds: float, judge_memory: bool) -> list[str]:
    server = crowd.server
    server.wait_until_ready()
    print("Opening", flush=True)
    crowd.churn(min(seconds, OPENING_S))
    before = level_at_rest(server)
    # In one stretch: a server at rest gives its memory back, and takes minutes to reach its size again.
    print("Churning", flush=True)
    memory = crowd.churn(seconds)
    after = level_at_rest(server)
    server.process.child.terminate()
    summary = server.process.result()

    print("served:", ", ".join(f"{crowd.served[kind]} of {count} {kind}" for kind, count in crowd.begun.items()))
    print("server:", ", ".join(f"{summary[key]} {key}" for key in ("matches", "ticks", "late_ticks", "reconnects")))
    faults = [f"the machine is too busy: most {kind} visits were refused"
              for kind, count in crowd.begun.items() if crowd.served[kind] * 2 < count]
    faults += [line for line in server.process.output().splitlines() if "level=error" in line]
    for what, count in after.items():
        print(f"{what}: {before[what]} after the opening, {count} at the end")
        if count > before[what]:
            faults.append(f"{count - before[what]} {what} have leaked")
    return faults + (memory_faults(memory[int(len(memory) * WARM_UP_SHARE):]) if judge_memory else [])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("muster", type=Path)
    parser.add_argument("minutes", type=float)
    parser.add_argument("--any-memory", action="store_true", help="for a sanitizer's build, whose memory is not flat")
    arguments = parser.parse_args()
    muster = arguments.muster.absolute()
    for program in (muster, muster.with_name("turf")):
        if not os.access(program, os.X_OK):
            parser.error(f"{program} is not a program")
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: sys.exit("Interrupted."))

    with tempfile.TemporaryDirectory() as scratch:
        began = time.monotonic()
        crowd = Crowd(Server(muster, Path(scratch)))
        try:
            faults = check(crowd, arguments.minutes * 60, not arguments.any_memory)
        except Failed as error:
            faults = [str(error), "The server's log ends:", crowd.server.process.output()[-3000:]]
        finally:
            crowd.disperse()
            crowd.server.process.kill()
    print(f"load: {sum(os.times()[:4]) / (time.monotonic() - began):.2f} of a core, the clients included")
    print("\n".join(faults) or "The server stood the churn.", file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
