"""Times each call of calls.txt (Cortado ~ pandas) at several sizes, and lists the worst ratios.

A figure is the second of two runs. Charts stand beside pandas' aggregation alone, with no drawing.
"""

import argparse
import time
from pathlib import Path

import data
from kernels import Kernel

CALLS = [
    line.split(" ~ ") for line in (Path(__file__).parent / "calls.txt").read_text().splitlines()
]
TYPING = ["df.gro", 'df.get("fa', "%sql select avg(", "df.head(", "date_trunc("]
JAVA = """var df = pd.readCsv("{}"); var cities = pd.readCsv("{}");
var numbers = df.selectDtypes("number");"""
PYTHON = """import pandas as pd
df = pd.read_csv("{}", parse_dates=["day"]); cities = pd.read_csv("{}")
numbers = df.select_dtypes("number")"""


def timings(kernel: Kernel, prepare: str, cells: list[str]) -> list[float]:
    return [kernel.run(prepare).seconds] + [
        [kernel.run(cell) for _ in range(2)][1].seconds for cell in cells
    ]


def typing(kernel: Kernel) -> str:
    slowest = 0.0
    for code in TYPING:
        for ask in (kernel.client.complete, kernel.client.inspect):
            start = time.perf_counter()
            ask(code, reply=True)
            slowest = max(slowest, time.perf_counter() - start)
    return f"slowest Tab or Shift-Tab: {slowest * 1000:.0f} ms"


def measure(size: str, match: str, most: int) -> None:
    rows, _, columns = size.partition("x")
    table = (
        data.csv(size, lambda: data.wide(int(rows), int(columns)))
        if columns
        else data.trips_csv(int(rows))
    )
    files = table, data.csv("cities", data.cities)
    calls = [call for call in CALLS if match in call[0]]
    with Kernel("cortado", data.FOLDER) as kernel:
        ours = timings(kernel, JAVA.format(*files), [call[0] for call in calls])
        print(f"\n{size}: first {typing(kernel)}; then {typing(kernel)}")
    with Kernel("python", data.FOLDER) as kernel:
        theirs = timings(kernel, PYTHON.format(*files), [call[1] for call in calls])
    names = ["launch and read", *(call[0] for call in calls)]
    ranked = sorted(zip(names, ours, theirs, strict=True), key=lambda row: -row[1] / row[2])
    print("Cortado ms  pandas ms   ratio")
    for name, a, b in ranked[:most]:
        print(f"{a * 1000:10.0f} {b * 1000:10.0f} {a / b:7.1f}  {name}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    sizes = ["100", "10000", "1000000", "10000000", "10000x500"]
    parser.add_argument("sizes", nargs="*", default=sizes, help="ROWS or ROWSxCOLUMNS")
    parser.add_argument("--match", default="", help="only the calls that hold this text")
    parser.add_argument("--most", type=int, default=20, help="how many to list for each size")
    arguments = parser.parse_args()
    for size in arguments.sizes:
        measure(size, arguments.match, arguments.most)


if __name__ == "__main__":
    main()
