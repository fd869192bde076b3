"""Runs Muster's benchmarks beside other engines, one after another, and prints the ratios."""

import argparse
import json
import subprocess
import sys
from dataclasses import dataclass
from html import escape
from pathlib import Path

PEERS = Path(__file__).parent / "peers"
BATTLE = ["4000", "20"]


@dataclass(frozen=True)
class Run:
    engine: str
    cpu_per_game_s: float
    units_mean: int | None
    peak_memory_mb: int


def last_line_of(command: list[str]) -> dict[str, object]:
    print("Running:", " ".join(command), file=sys.stderr)
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"It failed with status {done.returncode}.")
    report: dict[str, object] = json.loads(done.stdout.splitlines()[-1])
    return report


def run(command: list[str]) -> Run:
    report = last_line_of(command)
    return Run(
        engine=str(report.get("peer", "Muster")),
        cpu_per_game_s=float(str(report["cpu_per_game_s"])),
        units_mean=int(str(report["units_mean"])) if "units_mean" in report else None,
        peak_memory_mb=int(str(report["peak_memory_mb"])),
    )


def median_of_three(command: list[str]) -> Run:
    return sorted((run(command) for _ in range(3)), key=lambda each: each.cpu_per_game_s)[1]


def print_table(title: str, runs: list[Run]) -> None:
    print(f"\n{title:<18}{'CPU s a game s':>16}{'times Muster':>14}{'mean units':>12}{'MB':>7}")
    for each in runs:
        ratio = each.cpu_per_game_s / runs[0].cpu_per_game_s
        units = each.units_mean or ""
        print(f"  {each.engine:<16}{each.cpu_per_game_s:>16.5f}{ratio:>14.1f}{units:>12}{each.peak_memory_mb:>7}")


def chart(tables: dict[str, list[Run]]) -> str:
    """Bars on a linear scale, each table's own."""
    shapes: list[str] = []
    y = 4
    for title, runs in tables.items():
        y += 26
        shapes.append(f'<text x="12" y="{y}" font-weight="bold">{escape(title)}: CPU seconds for a game second</text>')
        slowest = max(each.cpu_per_game_s for each in runs)
        for each in runs:
            y += 26
            width = 400 * each.cpu_per_game_s / slowest
            colour = "#1f6feb" if each is runs[0] else "#8c959f"
            shapes += [
                f'<text x="12" y="{y}">{escape(each.engine)}</text>',
                f'<rect x="130" y="{y - 14}" width="{width:.1f}" height="18" fill="{colour}"/>',
                f'<text x="{138 + width:.0f}" y="{y}">{each.cpu_per_game_s:.3g}</text>',
            ]
        y += 12
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="610" height="{y + 6}" font-family="sans-serif" '
        'font-size="14"><rect width="100%" height="100%" fill="white"/>'
    )
    return "\n".join([opening, *shapes, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/compare", description=__doc__)
    parser.add_argument("muster", help=argparse.SUPPRESS)
    parser.add_argument("--0ad", dest="with_0ad", action="store_true", help="0 A.D. too: a package of 3 GB")
    parser.add_argument("--chart", type=Path, metavar="FILE", help="draw the result, as SVG")
    options = parser.parse_args()

    battles = [
        median_of_three([options.muster, "bench", "battle", "--json", "--units", BATTLE[0], "--seconds", BATTLE[1]]),
        run([str(PEERS / "spring.sh"), *BATTLE]),
        run([str(PEERS / "warzone.sh"), "battle", *BATTLE]),
    ]
    duels = [
        median_of_three([options.muster, "bench", "skirmish", "--json"]),
        run([str(PEERS / "warzone.sh"), "skirmish", "2"]),
    ]
    if options.with_0ad:
        battles.append(run(["env", "LIMIT=900", str(PEERS / "0ad.sh"), "battle", *BATTLE]))
        duels.append(run([str(PEERS / "0ad.sh"), "skirmish", "2"]))

    tables = {"A battle of 4,000": battles, "A computer duel": duels}
    for title, runs in tables.items():
        print_table(title, runs)
    print("\nThe workloads are alike, not identical: the others have other rules and more detailed physics.")
    if options.chart:
        options.chart.write_text(chart(tables), encoding="utf-8")


if __name__ == "__main__":
    main()
