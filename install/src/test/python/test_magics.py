"""SQL cells, the shorthands over frames, and IPython's habits."""

import pytest


@pytest.fixture(scope="module", autouse=True)
def pets(kernel):
    values = "('cat', 4), ('dog', 30), ('cat', 6) t(kind, kg)"
    assert kernel.run(
        f'var pets = spark.sql("select * from values {values}"); var petFrame = pd.of(pets);'
    ).ok


def rows(answer):
    return [line.split() for line in answer.text.splitlines()[3:]]


@pytest.mark.parametrize("name", ["pets", "petFrame"])
def test_shorthands(kernel, name):
    assert rows(kernel.run(f"%head {name} 1")) == [["cat", "4"]]
    assert rows(kernel.run(f"%tail {name} 1")) == [["cat", "6"]]
    assert kernel.run(f"%shape {name}").text == "(3, 2)"
    assert rows(kernel.run(f"%valueCounts {name} kind")) == [["cat", "2"], ["dog", "1"]]
    assert "kg: integer" in kernel.run(f"%schema {name}").text
    assert "13.333333" in kernel.run(f"%describe {name}").text
    assert "kind" in kernel.run(f"%info {name}").html
    assert rows(kernel.run(f'%%pd {name}\ngroupBy("kind")\n  .sum("kg");')) == [
        ["cat", "10"],
        ["dog", "30"],
    ]


def test_row_counts(kernel):
    assert len(rows(kernel.run("%head spark.range(100) 50"))) == 50
    assert rows(kernel.run("%%table -n 2\nvar hundred = spark.range(100);\nhundred;"))[2][:3] == [
        "First",
        "2",
        "rows",
    ]


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("%head petFrme", 'Did you mean "petFrame"'),
        ("%head", "Usage: %head x [n]"),
        ("%shape 1 + 1", "of type Integer"),
        ("%haed pets", "Did you mean %head?"),
        ("%sql -x select 1", '"-x" is not an option'),
        ("%%sql -o 1x\nselect 1", "cannot be the name"),
        ("%%sql\n-- nothing", "no SQL"),
        ("int early;\n%%sql\nselect 1", "must be the first line"),
        ("%%sql\nselect 1;\nselect nope from pets", "line 3"),
        ("%sql select :unbound", "unbound"),
    ],
)
def test_misuse_says_what_to_do(kernel, code, message):
    assert message in kernel.run(code).error


def test_sql_follows_variables_but_not_over_a_users_view(kernel):
    kernel.run(
        "var counted = spark.range(2);\n%sql create or replace temp view over_it as select * from counted"
    )
    assert rows(kernel.run("counted = spark.range(5);\n%sql select count(*) from over_it")) == [
        ["5"]
    ]
    kernel.run('spark.range(9).createOrReplaceTempView("counted");')
    assert rows(kernel.run("%sql select count(*) from COUNTED")) == [["9"]]


def test_sql_binds_values_and_keeps_its_result(kernel):
    kernel.run(
        'String odd = "\'; drop --"; var kinds = List.of("dog"); var since = LocalDate.EPOCH;'
    )
    cell = "%%sql -o heavy -q\nselect kg, :odd o, :since d from pets where array_contains(:kinds, kind)"
    assert kernel.run(cell).text == ""
    assert kernel.run("heavy.toDataset().first()").text == "[30,'; drop --,1970-01-01]"
    assert rows(kernel.run("%sql -o heavy select kg + 1 kg from heavy")) == [["31"]]
    assert rows(kernel.run("%sql -o heavy select kg + 1 kg from heavy")) == [["32"]]


def test_timing(kernel):
    answer = kernel.run("%%time\nvar timed = 6 * 7;\ntimed")
    assert (answer.text, answer.stdout[:10]) == ("42", "Wall time:")
    kernel.run("int loops = 0;")
    for cell in ("%%timeit -n 5 -r 2\nint step = 1;\nloops += step", "%timeit -n 5 -r 2 loops++;"):
        assert "of 2 runs, 5 loops each" in kernel.run(cell).stdout
    assert kernel.run("loops").text == "20"


def test_who_calls_no_user_code(kernel):
    kernel.run("Object moody = new Object() { public String toString() { throw new Error(); } };")
    text = kernel.run("%who").text
    assert "moody" in text and "columns kind, kg" in text


def test_shell(kernel):
    answer = kernel.run('!echo "it\'s"; exit 3\nboolean done = false;\n!done')
    assert (answer.stdout, answer.text) == ("it's\n", "true") and "status 3" in answer.stderr
    assert "status 4" in kernel.run("%%sh\nexit 4").error
    assert not kernel.run("!sleep 600", interrupt_after=1).ok


def test_markup_help_and_trace(kernel):
    assert kernel.run("%%html\n<b>x</b>").html == "<b>x</b>"
    assert kernel.run("%%markdown\n# x").data("text/markdown") == ["# x"]
    assert kernel.run("%table?").text.startswith("%%table [-n rows]")
    assert "%valueCounts x column" in kernel.run("%lsmagic").text
    kernel.run('pets.select("nope")')
    assert "at org.apache.spark" in kernel.run("%trace").text
