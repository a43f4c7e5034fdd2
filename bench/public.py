"""Two public benchmarks on Parquet files: db-benchmark's group-by questions, and TPC-H.

Each query runs once, in a kernel that has run the ones before it.
"""

import re
import zipfile
from pathlib import Path

import data
import numpy as np
import pandas as pd
from kernels import Kernel
from waits import CORTADO, DUCKDB, FRAMES, PYSPARK, Session, Wait, started

GROUPS = "Group-by questions"
TPCH = "TPC-H"
TPCH_TABLES = "customer lineitem nation orders part partsupp region supplier".split()  # noqa: SIM905
TPCH_JAR = "io/trino/tpch/tpch/1.2/tpch-1.2.jar"

# The keys, the values in SQL, and the same question with pd.
QUESTIONS = [
    ("id1", "sum(v1) v1", 'x.groupBy("id1").sum("v1")'),
    ("id1, id2", "sum(v1) v1", 'x.groupBy("id1", "id2").sum("v1")'),
    (
        "id3",
        "sum(v1) v1, avg(v3) v3",
        'x.groupBy("id3").agg(sum("v1").as("v1"), avg("v3").as("v3"))',
    ),
    ("id4", "avg(v1) v1, avg(v2) v2, avg(v3) v3", 'x.groupBy("id4").mean("v1", "v2", "v3")'),
    ("id6", "sum(v1) v1, sum(v2) v2, sum(v3) v3", 'x.groupBy("id6").sum("v1", "v2", "v3")'),
    (
        "id4, id5",
        "median(v3) v1, stddev(v3) v2",
        'x.groupBy("id4", "id5").get("v3").agg("median", "std").setColumns("v1", "v2")',
    ),
    ("id3", "max(v1) - min(v2) v1", 'x.groupBy("id3").agg(max("v1").minus(min("v2")).as("v1"))'),
    ("", "v3", 'x.sortValues(desc("v3")).groupBy("id6").head(2)'),
    (
        "id2, id4",
        "pow(corr(v1, v2), 2) v1",
        'x.groupBy("id2", "id4").agg(pow(corr("v1", "v2"), 2).as("v1"))',
    ),
    (
        "id1, id2, id3, id4, id5, id6",
        "sum(v3) v3, count(*) v1",
        'x.groupBy("id1", "id2", "id3", "id4", "id5", "id6").agg(sum("v3").as("v3"), count("*").as("v1"))',
    ),
]
TWO_LARGEST = """select v3 from (
  select v3, row_number() over (partition by id6 order by v3 desc) place from x) where place <= 2"""

DUCKDB_START = """%maven org.duckdb:duckdb_jdbc:1.5.6.0
var duck = java.sql.DriverManager.getConnection("jdbc:duckdb:").createStatement();
void show(String sql) throws Exception {
  var rows = duck.executeQuery(sql);
  for (int row = 0; row < 20 && rows.next(); row++) {
    for (int c = 1; c <= rows.getMetaData().getColumnCount(); c++) System.out.print(rows.getString(c) + " ");
    System.out.println();
  }
}
"""

TPCH_WRITER = """%maven io.trino.tpch:tpch:1.2
import io.trino.tpch.*;
<E extends TpchEntity> Row row(TpchTable<E> table, E entity) {
  return RowFactory.create(table.getColumns().stream().map(c -> switch (c.getType().getBase()) {
    case INTEGER -> (Object) c.getInteger(entity);
    case IDENTIFIER -> c.getIdentifier(entity);
    case DATE -> LocalDate.ofEpochDay(c.getDate(entity));
    case DOUBLE -> BigDecimal.valueOf(c.getDouble(entity));
    case VARCHAR -> c.getString(entity);
  }).toArray());
}
<E extends TpchEntity> Iterator<Row> rows(TpchTable<E> table, double scale, int part, int parts) {
  return StreamSupport.stream(table.createGenerator(scale, part, parts).spliterator(), false)
      .map(entity -> row(table, entity)).iterator();
}
void write(String name, double scale, String folder) {
  var schema = new StructType();
  for (var c : TpchTable.getTable(name).getColumns()) {
    schema = schema.add(c.getColumnName(), switch (c.getType().getBase()) {
      case INTEGER -> "int"; case IDENTIFIER -> "long"; case DATE -> "date";
      case DOUBLE -> "decimal(12,2)"; case VARCHAR -> "string";
    });
  }
  int parts = name.equals("nation") || name.equals("region") ? 1 : 4;
  spark.range(1, parts + 1, 1, parts)
      .flatMap((FlatMapFunction<Long, Row>) part -> rows(TpchTable.getTable(name), scale, part.intValue(), parts), Encoders.row(schema))
      .write().mode("overwrite").parquet(folder + "/" + name);
}
spark.conf().set("spark.sql.datetime.java8API.enabled", true);
"""


def group_table(rows: int) -> pd.DataFrame:
    random = np.random.default_rng(rows)

    def numbers(most: int) -> "np.ndarray[tuple[int], np.dtype[np.int32]]":
        return random.integers(1, most + 1, rows, dtype=np.int32)

    def texts(most: int, digits: int) -> pd.Series:
        return pd.Series([f"id{n:0{digits}}" for n in range(most + 1)]).take(numbers(most)).array

    many = rows // 100
    return pd.DataFrame(
        {"id1": texts(100, 3), "id2": texts(100, 3), "id3": texts(many, 10)}
        | {"id4": numbers(100), "id5": numbers(100), "id6": numbers(many)}
        | {"v1": numbers(5), "v2": numbers(15), "v3": (random.random(rows) * 100).round(6)}
    )


def write_tpch(folder: Path, scale: float) -> None:
    with Kernel("cortado", data.FOLDER) as kernel:
        kernel.run(TPCH_WRITER)
        for table in TPCH_TABLES:
            kernel.run(f'write("{table}", {scale}, "{folder.name}");')


def in_sql(query: str) -> dict[str, str]:
    return {
        CORTADO: f"%%sql\n{query}",
        PYSPARK: f'spark.sql("""{query}""").show(truncate=False)',
        DUCKDB: f'show("""\n{query}""");',
    }


def with_tables(files: dict[str, str]) -> dict[str, str]:
    """Each contender, started, with a view of each file or folder."""
    first = started(CORTADO, PYSPARK) | {DUCKDB: DUCKDB_START}
    first[CORTADO] += "pd.options().maxColWidth(200);"
    for name, path in files.items():
        view = f'.parquet("{path}").createOrReplaceTempView("{name}");'
        pattern = path if path.endswith(".parquet") else f"{path}/*.parquet"
        first[CORTADO] += f"\nspark.read(){view}"
        first[PYSPARK] += f"\nspark.read{view}"
        first[DUCKDB] += f"duck.execute(\"create view {name} as from '{pattern}'\");"
    return first


def groups() -> list[Session]:
    """A result is shown as its size and its sums, so that all of it is computed."""
    name = data.made(
        "groups.parquet", lambda to: group_table(10**7).to_parquet(to, row_group_size=500_000)
    )
    waits = []
    for number, (keys, values, frame) in enumerate(QUESTIONS, 1):
        result = f"select {keys}, {values} from x group by {keys}" if keys else TWO_LARGEST
        totals = ["count(*)"] + [f"sum({v})" for v in re.findall(r"(v\d)(?:,|$)(?! \w+\))", values)]
        cells = in_sql(f"select {', '.join(totals)} from ({result})")
        columns = ", ".join(f'expr("{total}").as("c{i}")' for i, total in enumerate(totals))
        cells[FRAMES] = f"{frame}.agg({columns})"
        waits.append(Wait(f"{GROUPS}: {number}", None, 1, cells, part_of=GROUPS))
    frames = {FRAMES: started(CORTADO)[CORTADO] + f'var x = pd.readParquet("{name}");'}
    return [Session(with_tables({"x": name}) | frames, waits)]


def tpch_query(number: int, scale: float) -> str:
    """From the generator's jar, which %maven has fetched."""
    with zipfile.ZipFile(Path.home() / ".m2/repository" / TPCH_JAR) as jar:
        text = jar.read(f"io/trino/tpch/queries/q{number}.sql").decode()
    text = re.sub(r"--.*", "", text).strip().rstrip(";")
    text = re.sub(r"decimal '([\d.]+)'", r"\1", text)
    if number == 11:  # The specification divides its fraction by the scale.
        text = text.replace("0.0001", f"{0.0001 / scale:.10f}".rstrip("0"))
    return re.sub(r"(?s)CREATE OR REPLACE VIEW (\w+) AS(.*);", r"WITH \1 AS (\2)", text)


def tpch_total(scale: float) -> str:
    return TPCH if scale == 1 else f"{TPCH}, scale {scale:g}"


def tpch(scale: float = 1) -> list[Session]:
    folder = data.made(f"tpch-{scale:g}", lambda to: write_tpch(to, scale))
    total = tpch_total(scale)
    waits = [
        Wait(f"{total}: {number}", None, 1, in_sql(tpch_query(number, scale)), part_of=total)
        for number in range(1, 23)
    ]
    return [Session(with_tables({table: f"{folder}/{table}" for table in TPCH_TABLES}), waits)]


GOALS = {GROUPS: 9, TPCH: 8}
TPCH_GROWTH = 1.3  # the most that the time may grow, beyond the growth of the data
