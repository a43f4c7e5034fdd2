"""What an analyst or engineer does in a day, on invented orders. Each task runs once.

A task in ordinary.txt is four lines: its name, and its cell for Cortado, PySpark and pandas. After
" ~ " comes an untimed cell that shows what was made, and "=" repeats the line above. The tasks do
not depend on one another. pandas holds the Parquet tables in memory before the clock starts.
CORTADO_BENCH_ROWS sets the number of orders.
"""

import ast
import os
import shutil
from pathlib import Path
from typing import Any

import data
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from kernels import Kernel
from waits import CORTADO, PANDAS, PYSPARK, Session, Wait, started

ORDINARY = "Ordinary work"
MEAN_GOAL, WORST_GOAL = 4, 1
ROWS = int(os.environ.get("CORTADO_BENCH_ROWS", 5_000_000))
ZONE = "Europe/Oslo"
PRODUCTS = 5000
FLAT = ["id", "placed", "customer", "product", "city", "channel", "quantity", "price"]
CONTENDERS = (CORTADO, PYSPARK, PANDAS)

WRITER = """%use delta
var flat = spark.read().parquet("{folder}/orders.parquet").selectExpr("{flat}".split(" "));
flat.write().partitionBy("channel").parquet("{folder}/sales");
var ledger = Path.of("{folder}/ledger").toAbsolutePath().toString();
flat.filter("id < {most}").write().format("delta").save(ledger);
flat.filter("id >= {most}").write().format("delta").mode("append").save(ledger);
"""
JAVA = """import org.apache.spark.ml.feature.VectorAssembler;
import org.apache.spark.ml.regression.LinearRegression;
var home = "{home}"; var trips = "{trips}"; int rows = {rows}; var flat = List.of("{flat}".split(" "));
spark.conf().set("spark.sql.session.timeZone", "{zone}");
pd.options().maxColWidth(200);
"""
PYTHON = """import numpy as np, pandas as pd, pyarrow as pa, pyarrow.parquet as pq
home, trips, rows, flat, zone = "{home}", "{trips}", {rows}, "{flat}".split(), "{zone}"
def show(value):
    if hasattr(value, "sparkSession"):
        value.show(truncate=False)
    elif isinstance(value, (pd.Series, pd.DataFrame)):
        table = pd.DataFrame(value.head(20)).reset_index(drop=not any(value.index.names), allow_duplicates=True)
        table = table.set_axis(range(table.shape[1]), axis=1)
        for name in table.select_dtypes("datetimetz"):
            table[name] = table[name].dt.tz_localize(None)
        print(table.to_string(index=False, header=False, float_format="%.6f"))
    elif value is not None:
        print(value)
"""
SPARK = """from pyspark.sql import SparkSession
from pyspark.ml.feature import VectorAssembler
from pyspark.ml.regression import LinearRegression
SparkSession.builder.master("local[*]").config(map={settings}).getOrCreate()
TRIPS = "id long, day date, city string, kind string, note string, minutes long, fare double"
def by(key): return Window.partitionBy(key).orderBy("id")
"""
SETTINGS = {"spark.driver.memory": "4g", "spark.sql.session.timeZone": ZONE}
DELTA_SETTINGS = {
    "spark.databricks.delta.snapshotPartitions": str(os.cpu_count()),  # as the kernel has it
    "spark.sql.extensions": "io.delta.sql.DeltaSparkSessionExtension",
    "spark.sql.catalog.spark_catalog": "org.apache.spark.sql.delta.catalog.DeltaCatalog",
}
# pandas has no Delta: it reads the files that the log adds, and writes plain Parquet.
LEDGER = """import glob, json
def ledger(columns, version=1):
    logs = sorted(glob.glob(home + "ledger/_delta_log/*.json"))[: version + 1]
    actions = [json.loads(line) for log in logs for line in open(log)]
    files = [home + "ledger/" + action["add"]["path"] for action in actions if "add" in action]
    return pq.read_table(files, columns=columns).to_pandas()
"""
READERS = {
    CORTADO: 'var {0} = pd.readParquet(home + "{0}.parquet");',
    PYSPARK: '{0} = spark.read.parquet(home + "{0}.parquet")',
    PANDAS: '{0} = pq.read_table(home + "{0}.parquet")'
    ".to_pandas(types_mapper=lambda t: pd.ArrowDtype(t) if pa.types.is_nested(t) else None)",
}


def tables(rows: int) -> dict[str, Any]:
    """Orders over two years, in order of time, and their customers, products and reviews."""
    random = np.random.default_rng(rows)
    people, reviewed = rows // 25, rows // 10

    def skewed(most: int, count: int) -> Any:
        weights = 1 / np.arange(1, most + 1) ** 0.8
        return random.choice(most, count, p=weights / weights.sum())

    def pick(words: list[str], count: int = rows, missing: float = 0) -> Any:
        gaps = random.random(count) < missing
        return pa.array(words).take(pa.array(skewed(len(words), count), mask=gaps))

    def lists(words: list[str], count: int, least: int, most: int) -> Any:
        ends = np.append(0, random.integers(least, most + 1, count).cumsum())
        return pa.ListArray.from_arrays(ends, pick(words, ends[-1]))

    def digits(most: int) -> Any:
        return pa.array(random.integers(0, most, rows)).cast(pa.string())

    start = int(pd.Timestamp("2023-01-01", tz=ZONE).timestamp())
    seconds = start + np.sort(random.integers(0, 731 * 86400, rows))
    product, quantity = skewed(PRODUCTS, rows), skewed(9, rows) + 1
    weight = random.gamma(2, 1, PRODUCTS).round(2)
    pages = ["/shoes", "/books", "/garden", "/toys", "/kitchen", "/music", "/sport"]
    sites = ["www.Search.example", " search.example", "MAIL.example ", "www.news.example", "Direct"]
    countries = ["NO", "SE", "DK", "FI", "DE", "PE", "JP"]
    common = "the a and it was very good late Great price not again parcel café".split()  # noqa: SIM905
    words = common + [f"word{n}" for n in range(200)] + ["Refund", "broken"]
    words += [f"term{n}" for n in range(5000)]
    orders = {
        "id": np.arange(rows),
        "placed": pa.array(seconds * 10**6, pa.timestamp("us", ZONE)),
        "customer": random.integers(0, people, rows),
        "product": product,
        "city": pick(data.CITIES),
        "channel": pick(["web", "app", "shop", "phone", "partner"]),
        "quantity": quantity,
        "price": pa.array(random.gamma(2, 20, rows).round(2), mask=random.random(rows) < 0.03),
        "shipping": (3 + quantity / 2 + weight[product] + random.gamma(2, 1, rows)).round(2),
        "coupon": pick([f"SAVE{n}" for n in range(5, 55, 5)], missing=0.8),
        "referrer": pick(sites),
        "url": pc.binary_join_element_wise(pick(pages), "/view?item=", digits(10**6), ""),
        "address": pa.StructArray.from_arrays([pick(countries), digits(10**4)], ["country", "zip"]),
        "tags": lists(["gift", "sale", "new", "bulk", "fragile", "express"], rows, 0, 3),
    }
    return {
        "orders": orders,
        "customers": {
            "customer": np.arange(people),
            "segment": pick(["home", "student", "firm", "public"], people),
            "age": random.integers(18, 90, people),
        },
        "products": {
            "product": np.arange(PRODUCTS),
            "category": pick([f"K{n:02}" for n in range(18)], PRODUCTS),
            "weight": weight,
        },
        "reviews": {
            "id": random.choice(rows, reviewed, replace=False),
            "stars": 5 - skewed(5, reviewed),
            "text": pc.binary_join(lists(words, reviewed, 10, 110), " "),
        },
    }


def write(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for name, columns in tables(ROWS).items():
        group = 50_000 if name == "reviews" else 500_000
        pq.write_table(pa.table(columns), folder / f"{name}.parquet", row_group_size=group)
    with Kernel("cortado", data.FOLDER) as kernel:
        kernel.run(WRITER.format(folder=folder.name, flat=" ".join(FLAT), most=ROWS * 9 // 10))


def write_delta_jars(folder: Path) -> None:
    """PySpark gets the very jars that the kernel uses."""
    with Kernel("cortado", data.FOLDER) as kernel:
        kernel.run("%use delta")
        jars = kernel.run("%classpath").text.splitlines()
    folder.mkdir(exist_ok=True)
    for jar in jars:
        shutil.copy(jar, folder)


def shown(python: str) -> str:
    """The cell, with the value of a last expression printed."""
    *statements, last = ast.parse(python).body
    end = f"show({ast.unparse(last)})" if isinstance(last, ast.Expr) else ast.unparse(last)
    return "\n".join([*map(ast.unparse, statements), end])


def task(text: str) -> Wait:
    name, *lines = text.splitlines()
    (java, java_answer), (spark, spark_answer), (pandas, pandas_answer) = (
        line.partition(" ~ ")[::2] for line in lines
    )
    if spark == "=":
        query = java.removeprefix("%%sql ")
        java, spark = f"%%sql\n{query}", f"spark.sql({query!r})"
    cells = {CORTADO: java, PYSPARK: shown(spark), PANDAS: shown(pandas)}
    answer = {}
    if java_answer:
        pandas_answer = spark_answer if pandas_answer == "=" else pandas_answer
        answer = {CORTADO: java_answer, PYSPARK: shown(spark_answer), PANDAS: shown(pandas_answer)}
    return Wait(f"{ORDINARY}: {name}", None, 1, cells, answer=answer)


def prepared(home: Path, settings: dict[str, str], *statements: str) -> dict[str, str]:
    """Each contender, started, and with the SQL statements run."""
    trips = data.FOLDER.resolve() / data.trips_csv(ROWS)
    names = {"home": f"{home}/", "trips": trips, "rows": ROWS, "flat": " ".join(FLAT), "zone": ZONE}
    first = started(CORTADO, PYSPARK)
    python = PYTHON.format(**names)
    sql = "".join(f'\nspark.sql("{statement}").collect();' for statement in statements)
    return {
        CORTADO: JAVA.format(**names)
        + first[CORTADO]
        + sql.replace("collect()", "collectAsList()"),
        PYSPARK: python + SPARK.format(settings=settings) + first[PYSPARK] + sql,
        PANDAS: python,
    }


def suite() -> list[Session]:
    """Delta changes how Spark is set up, so its tasks have kernels of their own."""
    home = data.FOLDER.resolve() / data.made(f"ordinary-{ROWS}", write)
    jars = data.FOLDER.resolve() / data.made("delta-jars", write_delta_jars)
    waits = [task(text) for text in Path(__file__).with_suffix(".txt").read_text().split("\n\n")]
    on_delta = [wait for wait in waits if wait.name.startswith(f"{ORDINARY}: Delta")]

    saved = f"create table sales using parquet location '{home}/sales'"
    plain = prepared(home, SETTINGS, saved, "repair table sales")
    for who in CONTENDERS:
        for table in ("orders", "customers", "products", "reviews"):
            plain[who] += "\n" + READERS[who].format(table)

    delta = prepared(
        home,
        SETTINGS | DELTA_SETTINGS | {"spark.driver.extraClassPath": f"{jars}/*"},
        f"create table ledger using delta location '{home}/ledger'",
        "select count(*) from ledger",
    )
    delta[CORTADO] = "%use delta\n" + delta[CORTADO]
    delta[PANDAS] += LEDGER
    return [
        Session(plain, [wait for wait in waits if wait not in on_delta], writes=True),
        Session(delta, on_delta, writes=True),
    ]
