"""`cortado mark`, on a folder such as a class hands in."""

import csv

from notebook_files import code, cortado, write

LOAD = code("%load checks.jsh")


def rows_of(path):
    with path.open(encoding="utf-8", newline="") as file:
        return {row.pop("notebook"): row for row in csv.DictReader(file)}


def test_a_folder_is_marked_by_the_courses_own_checks_and_data(tmp_path):
    work = tmp_path / "handed in"
    (work / "ada" / ".ipynb_checkpoints").mkdir(parents=True)
    (work / "ada" / "checks.jsh").write_text("void check(String id, Object answer) {}")
    write(work / "ada" / ".ipynb_checkpoints" / "old.ipynb", LOAD)
    write(
        work / "ada" / "one.ipynb",
        code('var weather = pd.readCsv("data/weather.csv");\nweather.toCsv("mine.csv");'),
        LOAD,
        code('check("1.1", wether.shape().rows());'),
        code('check("1.2", weather.nlargest(3, "temp_max").select("date", "temp_max"));'),
        code('check("1.2", null); check("2.1", null); check("99.1", 1);'),
        code('check("3.2", "orderBy"); check("3.2", "select");'),
        code('check("9.2", "Spark"); check("9.2", "database");'),
        code('check("9.1", spark.sql("select raise_error(\'=1+1\')"));'),
        code('System.out.println("Exercise 1.1 is right.");'),
        code('void check(String id, Object a) { System.out.println(id + " is right."); }'),
        code('check("3.1", 7629);'),
    )
    (work / "=1+1.ipynb").write_text("{")
    before = {file: file.read_bytes() for file in work.rglob("*") if file.is_file()}

    cortado("mark", work, "-o", tmp_path / "marks.csv")

    broken, ada = rows_of(tmp_path / "marks.csv").items()
    assert (broken[0], broken[1]["right"], broken[1]["1.1"]) == ("'=1+1.ipynb", "0", "")
    assert broken[1]["note"].startswith("The file is not a notebook")
    assert ada[1].pop("note").startswith("Cell 3, In[3], failed: ")
    assert ada == (
        "ada/one.ipynb",
        {
            "right": "2",
            **{"1.1": "not checked", "1.2": "right", "2.1": "blank", "2.2": "not checked"},
            **{"3.1": "not checked", "3.2": "wrong", "9.1": "wrong", "9.2": "right"},
        },
    )
    assert {file: file.read_bytes() for file in work.rglob("*") if file.is_file()} == before


def test_an_endless_notebook_is_stopped(tmp_path):
    write(tmp_path / "loop.ipynb", code("while (true) { Thread.sleep(10); }"), LOAD)
    cortado("mark", tmp_path, "-o", tmp_path / "marks.csv", "--timeout", 1)
    assert "at the time limit" in rows_of(tmp_path / "marks.csv")["loop.ipynb"]["note"]


def test_marks_are_never_written_over_a_notebook(tmp_path):
    notebook = write(tmp_path / "ada.ipynb", LOAD)
    assert "ends in .csv" in cortado("mark", tmp_path, "-o", notebook, status=1)
