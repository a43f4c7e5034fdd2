"""Times Cortado beside PySpark and pandas in one run, checks that the answers agree, prints ratios."""

import argparse
import statistics
import sys
import time
from collections import defaultdict

import answers
import data
from kernels import Kernel
from waits import (
    ARROW,
    CACHED,
    CORTADO,
    DATASET,
    KERNELS,
    PANDAS,
    PYSPARK,
    PYSPARK_PANDAS,
    SUITES,
    Session,
)

MEMORY = "Resident memory after the small waits"
FURTHER = [DATASET, PYSPARK_PANDAS, PANDAS]


class Comparison:
    def __init__(self) -> None:
        self.figures: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
        self.goals: dict[str, float | None] = {}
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
            if not session.prepare:
                self.figures[MEMORY][who].append(kernel.resident_megabytes())

    def report(self) -> None:
        print("| Wait | Cortado | PySpark | Ratio | Goal | " + " | ".join(FURTHER) + " |")
        print("|---|" + "--:|" * (4 + len(FURTHER)))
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
                *(amount(name, median.get(who)) for who in FURTHER),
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
