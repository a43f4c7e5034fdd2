"""Times each call of calls.txt at several sizes, and lists the worst ratios to pandas.

A line is Cortado ~ pandas, and for some calls ~ plain Spark in this kernel. A figure is the second
of two runs, or the first if that was long. Charts stand beside pandas' aggregation, with no drawing.
"""

import argparse
import re
import statistics
import time
from pathlib import Path

import data
from kernels import Kernel

CALLS = [
    line.split(" ~ ") for line in (Path(__file__).parent / "calls.txt").read_text().splitlines()
]
TYPING = ["df.gro", 'df.get("fa', "%sql select avg(", "df.head(", "date_trunc("]
JAVA = """var df = pd.readCsv("%s"); var cities = pd.readCsv("%s"); var ds = df.toDataset();
var numbers = df.selectDtypes("number"); var seven = df.columns().subList(0, 7);
var lookup = IntStream.range(0, 50_000).boxed().collect(Collectors.toMap(n -> n, n -> n / 9));
org.apache.spark.sql.expressions.WindowSpec by(String key) {
  return Window.partitionBy(key).orderBy("id");
}"""
PYTHON = """import pandas as pd
df = pd.read_csv("%s", parse_dates=["day"]); cities = pd.read_csv("%s")
numbers = df.select_dtypes("number"); seven = df.columns[:7]
lookup = {n: n // 9 for n in range(50_000)}"""
LONG_SECONDS = 2


def seconds(kernel: Kernel, cell: str) -> float:
    first = kernel.run(cell).seconds
    return first if first > LONG_SECONDS else kernel.run(cell).seconds


def typing(kernel: Kernel) -> str:
    slowest = 0.0
    for code in TYPING:
        for ask in (kernel.client.complete, kernel.client.inspect):
            start = time.perf_counter()
            ask(code, reply=True)
            slowest = max(slowest, time.perf_counter() - start)
    return f"slowest Tab or Shift-Tab: {slowest * 1000:.0f} ms"


def files(size: str) -> tuple[str, str]:
    rows, _, columns = size.partition("x")
    table = (
        data.csv(size, lambda: data.wide(int(rows), int(columns)))
        if columns
        else data.trips_csv(int(rows))
    )
    return table, data.csv("cities", data.cities)


def prepared(size: str) -> str:
    return JAVA % files(size)


def measure(size: str, match: str, most: int) -> None:
    calls = [call for call in CALLS if re.search(match, call[0])]
    with Kernel("cortado", data.FOLDER) as kernel:
        kernel.run(prepared(size))
        ours = [seconds(kernel, call[0]) for call in calls]
        print(f"\n{size}: first {typing(kernel)}; then {typing(kernel)}")
        spark = [f"{seconds(kernel, call[2]) * 1000:.0f}" if call[2:] else "" for call in calls]
    with Kernel("python", data.FOLDER) as kernel:
        kernel.run(PYTHON % files(size))
        theirs = [seconds(kernel, call[1]) for call in calls]
    print(f"Median call: {statistics.median(ours) * 1000:.0f} ms")
    print("Cortado ms  pandas ms   ratio   Spark ms")
    rows_by_ratio = sorted(zip(ours, theirs, spark, calls, strict=True), key=lambda r: -r[0] / r[1])
    for a, b, plain, call in rows_by_ratio[:most]:
        print(f"{a * 1000:10.0f} {b * 1000:10.0f} {a / b:7.1f} {plain:>10}  {call[0]}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    sizes = ["100", "10000", "1000000", "10000000", "10000x500"]
    parser.add_argument("sizes", nargs="*", default=sizes, help="ROWS or ROWSxCOLUMNS")
    parser.add_argument("--match", default="", help="only the calls in which this pattern is found")
    parser.add_argument("--most", type=int, default=20, help="how many to list for each size")
    arguments = parser.parse_args()
    for size in arguments.sizes:
        measure(size, arguments.match, arguments.most)


if __name__ == "__main__":
    main()
