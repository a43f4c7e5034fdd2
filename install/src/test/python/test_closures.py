"""Cell code in Spark tasks: the same answers and the same errors in local mode and on executors."""

import pytest
from conftest import Kernel

SETUP = """
List<Long> each(MapFunction<Long, Long> f) {
  return spark.range(0, 3, 1, 3).map(f, Encoders.LONG()).collectAsList();
}
"""


@pytest.fixture(scope="module", params=["local", "executors"])
def tasks(request, tmp_path_factory):
    if request.param == "local":
        shared = request.getfixturevalue("kernel")
        assert shared.run(SETUP).ok
        yield shared
        return
    kernel = Kernel(tmp_path_factory.mktemp("executors"))
    try:
        assert kernel.run("%%configure\nspark.master=local-cluster[1,2,1024]").ok
        assert kernel.run(SETUP).ok
        elsewhere = (
            "each(n -> ProcessHandle.current().pid()).get(0) != ProcessHandle.current().pid()"
        )
        assert kernel.run(elsewhere).text == "true"
        yield kernel
    finally:
        kernel.close()


def last(kernel, *cells):
    return [kernel.run(code).text for code in cells][-1]


def test_values_and_methods_are_those_of_the_job(tasks):
    start = """
        long step = 7; String unused = null;
        long moved(long n) { return n + step; }
        var later = spark.range(3).map((MapFunction<Long, Long>) n -> moved(n), Encoders.LONG());
        later.collectAsList()"""
    assert last(tasks, start) == "[7, 8, 9]"
    assert last(tasks, "step = 100; later.collectAsList()") == "[100, 101, 102]"
    assert (
        last(tasks, "long moved(long n) { return n * step; } later.collectAsList()")
        == "[0, 100, 200]"
    )
    assert last(tasks, "int step = 2; later.collectAsList()") == "[0, 2, 4]"


KINDS = {
    "a class": """
        class Scale implements MapFunction<Long, Long> { public Long call(Long n) { return n * by; } }
        each(new Scale())""",
    "an anonymous class": """
        each(new MapFunction<Long, Long>() { public Long call(Long n) { return n * by; } })""",
    "a record": """
        record Times(long extra) implements MapFunction<Long, Long> {
          public Long call(Long n) { return n * by * extra; }
        }
        each(new Times(1))""",
    "a method reference": """
        class Maths { static long scale(long n) { return n * by; } }
        each(Maths::scale)""",
    "an object behind an interface": """
        interface Rule extends Serializable { long on(long n); }
        Rule rule = new Rule() { public long on(long n) { return n * by; } };
        each(n -> rule.on(n))""",
    "an enum": """
        enum Op { SCALE { long on(long n) { return n * by; } }; abstract long on(long n); }
        each(n -> Op.SCALE.on(n))""",
    "a plain lambda in a variable": """
        LongUnaryOperator scale = n -> n * by;
        each(n -> LongStream.of(n).map(scale).map(m -> m + by - by).sum())""",
    "a recursive lambda": """
        MapFunction<Long, Long> sum = n -> n == 0 ? 0 : by + sum.call(n - 1);
        each(sum)""",
    "a record in a map": """
        record Rate(long value) {}
        var rates = Map.of("k", new Rate(by));
        each(n -> n * rates.get("k").value())""",
    "a static field": """
        class Settings { static long factor = 1; static final List<Long> MORE = new ArrayList<>(); }
        Settings.factor = by; Settings.MORE.add(1L);
        each(n -> n * Settings.factor * Settings.MORE.get(0))""",
    "a local variable": """
        List<Long> scaled(double factor, String unit) {
          return each(n -> (long) (n * factor) + unit.length());
        }
        scaled(by, "")""",
    "a broadcast": """
        var shared = new org.apache.spark.api.java.JavaSparkContext(spark.sparkContext()).broadcast(by);
        each(n -> n * shared.value())""",
    "a thread of the task": """
        each(n -> java.util.concurrent.CompletableFuture.supplyAsync(() -> n * by).get())""",
    "an RDD with a comparator": """
        spark.range(3).javaRDD().map(n -> n * by).takeOrdered(3, (a, b) -> Long.compare(a * by, b * by))""",
    "a UDF": """
        var scaler = udf((UDF1<Long, Long>) n -> n * by, DataTypes.LongType);
        spark.range(3).select(scaler.apply(col("id"))).as(Encoders.LONG()).collectAsList()""",
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_variable_travels_with(tasks, kind):
    by = 2 + list(KINDS).index(kind)  # Another value each time, so that none can be left over.
    assert last(tasks, f"long by = {by};", KINDS[kind]) == f"[0, {by}, {2 * by}]"


def test_an_edited_bean_is_not_stale(tasks):
    bean = """
        class Tag implements Serializable {
          private String name;
          public String getName() { return name; }
          public void setName(String given) { name = given + "%s"; }
        }
        spark.sql("select 'a' name").as(Encoders.bean(Tag.class)).javaRDD().repartition(2).first().getName()"""
    assert last(tasks, bean % "1") == "a1"
    assert last(tasks, bean % "2") == "a2"


def test_accumulators_count_each_task_once_and_other_objects_are_copies(tasks):
    code = """
        var seen = spark.sparkContext().longAccumulator(); var notes = new ArrayList<Long>();
        spark.range(0, 20_000, 1, 4).foreach((ForeachFunction<Long>) n -> { seen.add(1); notes.add(n); });
        seen.value() + " " + notes.size()"""
    assert last(tasks, code) == "20000 0"


def test_only_what_a_task_reaches_is_sent(tasks):
    code = """
        var lock = new Object();
        class Tool implements Serializable {
          long use(long n) { return n; }
          public int report() { return lock.hashCode(); }
        }
        var tool = new Tool();
        each(n -> tool.use(n))"""
    assert last(tasks, code) == "[0, 1, 2]"


@pytest.mark.parametrize(
    "code, words",
    [
        (
            "var door = new Thread(); long id() { return door.hashCode(); } each(n -> id())",
            "`door`",
        ),
        ("long total = 0; each(n -> total += n)", "accumulator"),
        ("var table = spark.range(1); each(n -> table.count())", "`table`"),
        ("each(n -> spark.range(1).count())", "`spark`"),
        ("each(n -> n + pd.hashCode())", "`pd`"),
        ('spark.range(2).select(pd.udf((Long n) -> 1 / n).apply(col("id"))).first()', "/ by zero"),
        (
            "class Kept {} spark.range(1).javaRDD().map(n -> new Kept()).collect()",
            "implement Serializable",
        ),
        ('each(n -> { assert n < 0 : "too big"; return n; })', "too big"),
        ("each(n -> { System.exit(1); return n; })", "exit(1)"),
        ("long inverse(long n) {\n  return 1 / n;\n}\neach(n -> inverse(n))", "line 2, in inverse"),
    ],
)
def test_a_mistake_is_named_in_a_few_lines(tasks, code, words):
    error = tasks.run(code).error
    assert words in error
    assert "org.apache.spark" not in error and len(error.splitlines()) < 10


def test_an_interrupt_frees_tasks_from_a_tight_loop(tasks):
    assert "Interrupted" in tasks.run("each(n -> { while (true) {} })", interrupt_after=2).error
    assert last(tasks, "each(n -> n)") == "[0, 1, 2]"


@pytest.mark.parametrize(
    "code, words",
    [
        ('spark.range(1).toDF("delay").select("dellay")', "`delay`"),
        ('spark.sql("selec 1")', "^^^"),
        (
            'spark.sql("select \'x\' s").repartition(2).select(col("s").cast("int")).first()',
            "try_cast(",
        ),
    ],
)
def test_sparks_own_errors_are_short(kernel, code, words):
    error = kernel.run(code).error
    assert words in error and "line 1" in error
    assert "org.apache.spark" not in error and len(error.splitlines()) < 12
