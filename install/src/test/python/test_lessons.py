"""Runs each lesson, compares it with its saved outputs, and has its solutions marked."""

import re
import shutil

import pytest
from notebook_files import ROOT, code, cortado, read, text_of, write

COURSE = ROOT / "notebooks"
SOLUTION = re.compile(r"^### (\d+)\.\d+\n\n```java\n(.*?)^```$", re.MULTILINE | re.DOTALL)
VEGA_LITE = "application/vnd.vegalite.v5+json"


def rounded(value):
    """Sums of doubles differ in their last digits with the number of cores."""
    if isinstance(value, dict):
        return {key: rounded(each) for key, each in value.items()}
    if isinstance(value, list):
        return [rounded(each) for each in value]
    return float(f"{value:.9g}") if isinstance(value, float) else value


def substance(cell):
    """A cell's text and the data of its charts. Pictures depend on the fonts at hand."""
    charts = [o.data[VEGA_LITE]["data"] for o in cell.outputs if VEGA_LITE in o.get("data", {})]
    return text_of(cell), rounded(charts)


@pytest.mark.parametrize("lesson", sorted(COURSE.glob("*.ipynb")), ids=lambda path: path.stem)
def test_a_lesson_gives_its_saved_outputs_and_accepts_its_solutions(lesson, tmp_path):
    number = int(lesson.name[:2])
    saved = [cell for cell in read(lesson).cells if cell.cell_type == "code"]
    solutions = [
        code(source)
        for of_lesson, source in SOLUTION.findall((COURSE / "solutions.md").read_text("utf-8"))
        if int(of_lesson) == number
    ]
    wrong = code(f'check("{number}.1", -1);')
    folder = shutil.copytree(COURSE, tmp_path / "course", ignore=shutil.ignore_patterns("output"))

    cortado("run", write(folder / lesson.name, *saved, *solutions, wrong))

    *fresh, wrong = read(folder / lesson.name).cells
    advice = f"If the change is meant: install/cortado run notebooks/{lesson.name}"
    for before, after in zip(saved, fresh):
        assert before.execution_count is not None, advice
        if "output-varies" not in before.metadata.get("tags", []):
            assert substance(after) == substance(before), f"{before.source}\n{advice}"
    assert len(solutions) == sum("check(" in cell.source for cell in saved) > 0
    for solved in fresh[len(saved) :]:
        assert text_of(solved).endswith(" is right.\n"), text_of(solved)
    assert "is not right yet" in text_of(wrong)
