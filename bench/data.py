"""Invented, seeded input files. Each is made once and kept."""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

FOLDER = Path(os.environ.get("CORTADO_BENCH_DATA", Path(tempfile.gettempdir()) / "cortado-bench"))
CITIES = [f"C{number:03}" for number in range(200)]


def trips(rows: int) -> pd.DataFrame:
    """About 45 bytes a row as CSV, with quoted fields, gaps and dates."""
    random = np.random.default_rng(rows)
    skewed = 1 / np.arange(1, len(CITIES) + 1)
    days = pd.date_range("2021-01-01", "2024-12-31").strftime("%Y-%m-%d")
    return pd.DataFrame(
        {
            "id": np.arange(rows),
            "day": random.choice(days, rows),
            "city": random.choice(CITIES, rows, p=skewed / skewed.sum()),
            "kind": random.choice(["bus", "tram", "ferry", "bike", "taxi"], rows),
            "note": random.choice(["ok", "late,wet", "full,late", "quiet", "new,fast"], rows),
            "minutes": random.integers(1, 240, rows),
            "fare": np.where(random.random(rows) < 0.03, np.nan, random.gamma(2, 9, rows).round(2)),
        }
    )


def cities() -> pd.DataFrame:
    return pd.DataFrame({"city": CITIES, "region": [f"R{n % 9}" for n in range(len(CITIES))]})


def made(name: str, write: Callable[[Path], object]) -> str:
    """The name of a file in FOLDER, which `write` makes if it is not there."""
    if not (FOLDER / name).exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        unfinished = FOLDER / f"unfinished-{name}"
        write(unfinished)
        unfinished.rename(FOLDER / name)
    return name


def csv(name: str, table: Callable[[], pd.DataFrame]) -> str:
    return made(f"{name}.csv", lambda path: table().to_csv(path, index=False))


def trips_csv(rows: int) -> str:
    return csv(f"trips-{rows}", lambda: trips(rows))


def trips_parquet(rows: int) -> str:
    return made(
        f"trips-{rows}.parquet", lambda path: trips(rows).to_parquet(path, row_group_size=500_000)
    )


def repeated(name: str, times: int) -> str:
    """A CSV file with its rows several times over."""

    def write(path: Path) -> None:
        header, _, rows = (FOLDER / name).read_bytes().partition(b"\n")
        with path.open("wb") as out:
            out.write(header + b"\n")
            out.writelines(rows for _ in range(times))

    return made(f"{times}x-{name}", write)


def wide(rows: int, columns: int) -> pd.DataFrame:
    numbers = np.random.default_rng(columns).normal(50, 20, (rows, columns)).round(2)
    return trips(rows).join(pd.DataFrame(numbers).add_prefix("n"))


def long_notes(rows: int) -> pd.DataFrame:
    """Each row has 5 kB of its own text, full of quotes, commas and line breaks."""
    return trips(rows).assign(note=[f'{row:05} "b",\n' * 450 for row in range(rows)])


def many_files(files: int, rows: int) -> str:
    def write(folder: Path) -> None:
        folder.mkdir()
        for number, part in trips(files * rows).groupby(np.arange(files * rows) // rows):
            part.to_csv(folder / f"{number:04}.csv", index=False)

    return made(f"{files}-files", write)
