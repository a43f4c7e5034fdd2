"""Large queries on Comet, as a notebook sees them."""

import platform

import pytest
from conftest import Kernel

pytestmark = pytest.mark.skipif(platform.system() != "Linux", reason="Comet is built for Linux")

TABLE = """spark.range(0, 3_000_000, 1, 2).selectExpr("id", "id % 7 k", "xxhash64(id) h").write().parquet("t");
spark.read().parquet("t").createOrReplaceTempView("t");
var sums = spark.sql("select k, sum(id) s from t where id > 5 group by k order by k");"""


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    kernel = Kernel(tmp_path_factory.mktemp("native"))
    assert kernel.run(TABLE).ok
    yield kernel
    kernel.close()


def test_small_queries_do_not_load_comet(fresh_kernel):
    mapped = 'Files.readString(Path.of("/proc/self/maps")).contains("libcomet")'
    assert fresh_kernel.run('spark.range(99).groupBy(expr("id % 2")).count().collectAsList()').ok
    assert fresh_kernel.run(mapped).text == "false"
    assert "native for large queries" in fresh_kernel.run("%spark").text
    assert fresh_kernel.run(mapped).text == "true"


def test_explain_has_sparks_words(large):
    plan = large.run("%explain sums").text
    for words in ("HashAggregate (native)  sum(id) by k", "** Shuffle **", "GreaterThan(id,5)"):
        assert words in plan
    assert "Comet" not in plan


def test_an_error_is_sparks(large):
    error = large.run('spark.sql("select sum(id / k) from t").first()').error
    assert "DIVIDE_BY_ZERO" in error
    assert "^^^" in error


@pytest.mark.parametrize(
    "join",
    ["using (k)", "on a.k = b.k and (a.id ^ b.id) < 0", "on (a.id ^ b.id) < 0"],
)
def test_an_interrupt_frees_the_cores(large, join):
    endless = f"select max(a.h ^ b.h) from t a join (select * from t limit 300000) b {join}"
    assert "Join (native)" in large.run(f'%explain spark.sql("{endless}")').text
    stopped = large.run(f"%%sql\n{endless}", interrupt_after=4)
    assert not stopped.ok
    assert "Stage" in "".join(stopped.data("text/plain"))
    assert large.run("sums.count()").text == "7"


def test_one_setting_turns_it_off_and_on_for_a_cluster(large):
    wanted = large.run("sums").text
    large.run("%%configure\nspark.cortado.native=false")
    assert "plain Spark: spark.cortado.native is false" in large.run("%spark").text
    assert "native" not in large.run('%explain sums.where("k < 9")').text
    assert large.run("sums").text == wanted

    large.run("%%configure\nspark.master=local-cluster[1,1,1024]\nspark.cortado.native=true")
    large.run(TABLE.partition("\n")[2])
    assert "(native)" in large.run("%explain sums").text
    assert large.run("sums").text == wanted
