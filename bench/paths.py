"""Times a cell of the benchmark with each fast path on and off, by turns, in one kernel."""

import statistics

import data
from kernels import Kernel
from wide import CALLS, prepared

RUNS = 9
# A path, the table's size, and a cell or the start of one in calls.txt.
ROWS = [
    ("smallData", "10000", 'df.groupBy("city").mean("fare")'),
    (
        "shortAnalyzer",
        "10000",
        'df.assign("a", df.get("fare").mul(2).add(df.get("minutes")).round(1)).head()',
    ),
    ("shortOptimizer", "100", 'df.resample("day", "ME")'),
    ("localLimitScan", "1000000", "df.head()"),
    ("limitPushdown", "1000000", "df.merge(cities"),
    ("localFinalAggregate", "1000000", 'df.groupBy("city").size()'),
    ("prefixScan", "1000000", 'df.get("fare").map((Double f) -> f * 2).cumsum().max()'),
    ("tail", "1000000", "df.tail()"),
    ("taskWriters", "1000000", 'df.toCsv("out.csv");'),
    ("bulkTake", "1000000", 'df.get("fare").toList().size()'),
    ("segmentCache", "1000000", 'df.query("minutes > 9").cache().groupBy("city").mean("fare")'),
]


def gain(kernel: Kernel, path: str, cell: str, runs: int = RUNS) -> tuple[float, float]:
    """The median seconds with the path on, and with it off."""
    times: dict[str, list[float]] = {"true": [], "false": []}
    for run in range(runs + 1):
        for switch in ("false", "true"):
            kernel.run(f'spark.conf().set("spark.cortado.fastPaths.{path}", {switch});')
            seconds = kernel.run(cell).seconds
            times[switch] += [seconds] if run else []
    return statistics.median(times["true"]), statistics.median(times["false"])


def main() -> None:
    print("| Path | Cell | Rows | On | Off | Gain |\n|---|---|--:|--:|--:|--:|")
    for path, size, start in ROWS:
        cell = next((call[0] for call in CALLS if call[0].startswith(start)), start)
        with Kernel("cortado", data.FOLDER) as kernel:
            kernel.run(prepared(size))
            on, off = gain(kernel, path, cell)
        figures = f"{on * 1000:.0f} ms | {off * 1000:.0f} ms | {off / on:.1f}x"
        print(f"| `{path}` | `{cell.splitlines()[0]}` | {size} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
