"""Times Cortado beside PySpark and pandas in one run, checks that the answers agree, prints ratios."""

import argparse
import statistics
import sys
import time
from collections import defaultdict

import answers
import data
import public
import waits
from kernels import Kernel
from waits import (
    ARROW,
    CACHED,
    COMET,
    CORTADO,
    DATASET,
    DUCKDB,
    FRAMES,
    KERNELS,
    PANDAS,
    PYSPARK,
    PYSPARK_PANDAS,
    Session,
)

MEMORY = "Resident memory after the small waits"
FURTHER = [FRAMES, DATASET, COMET, DUCKDB, PYSPARK_PANDAS, PANDAS]
SUITES = {
    "small": waits.small,
    "csv": waits.csv,
    "files": waits.files,
    "parquet": waits.parquet,
    "groups": public.groups,
    "tpch": public.tpch,
}


class Comparison:
    def __init__(self) -> None:
        self.figures: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
        self.goals: dict[str, float | None] = dict(public.GOALS)
        self.ours: dict[tuple[str, int], str] = {}

    def measure(self, session: Session, who: str) -> None:
        """Cortado goes first, and the others' answers are checked against its own."""
        with Kernel(KERNELS.get(who, "python"), data.FOLDER) as kernel:
            if session.prepare:
                kernel.run(session.prepare[who])
            for wait in (wait for wait in session.waits if who in wait.cells):
                for run in range(wait.runs):
                    result = kernel.run(wait.cells[who].replace("@", str(20 + 7 * run)))
                    since_launch = time.perf_counter() - kernel.launched
                    if not wait.name:
                        continue
                    self.goals[wait.name] = wait.goal
                    self.figures[wait.name][who].append(
                        since_launch if wait.from_launch else result.seconds
                    )
                    if who == CORTADO:
                        self.ours[wait.name, run] = result.text
                    elif who not in wait.approximate:
                        answers.check(f"{wait.name}, {who}", self.ours[wait.name, run], result.text)
            if total := session.waits[0].part_of:
                parts = [self.figures[wait.name][who][0] for wait in session.waits]
                self.figures[total][who].append(sum(parts))
            if not session.prepare:
                self.figures[MEMORY][who].append(kernel.resident_megabytes())

    def report(self) -> None:
        further = [who for who in FURTHER if any(who in row for row in self.figures.values())]
        print("| " + " | ".join(["Wait", "Cortado", "PySpark", "Ratio", "Goal", *further]) + " |")
        print("|---|" + "--:|" * (4 + len(further)))
        for name in sorted(self.figures, key=lambda name: name == MEMORY):
            median = {
                who: statistics.median(all_runs) for who, all_runs in self.figures[name].items()
            }
            best = min(
                (median[who] for who in (PYSPARK, CACHED, ARROW) if who in median), default=None
            )
            goal = self.goals.get(name, 1)
            columns = [
                *(amount(name, figure) for figure in (median[CORTADO], best)),
                f"{best / median[CORTADO]:.1f}x" if best else "",
                f"{goal}x" if goal else "",
                *(amount(name, median.get(who)) for who in further),
            ]
            print(f"| {name} | " + " | ".join(columns) + " |")


def amount(name: str, figure: float | None) -> str:
    if figure is None:
        return ""
    if name == MEMORY:
        return f"{figure:.0f} MB"
    return f"{figure:.2f} s" if figure >= 1 else f"{figure * 1000:.0f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", help=f"any of {', '.join(SUITES)}; all by default")
    parser.add_argument("--only", nargs="*", help="the contenders to run beside Cortado")
    arguments = parser.parse_args()
    comparison = Comparison()
    failures: list[str] = []
    for suite in arguments.suites or SUITES:
        for session in SUITES[suite]():
            for who in session.prepare or session.waits[0].cells:
                if who == CORTADO or arguments.only is None or who in arguments.only:
                    print(f"{suite}: {who}", file=sys.stderr)
                    try:
                        comparison.measure(session, who)
                    except (AssertionError, RuntimeError) as failure:
                        failures.append(f"{suite}, {who}: {failure}")
    comparison.report()
    if failures:
        sys.exit("\n\n".join(failures))


if __name__ == "__main__":
    main()
