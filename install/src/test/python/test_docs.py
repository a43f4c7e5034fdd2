"""Runs the ```java blocks of the manual: each page in order, in its own kernel and empty folder."""

import re

import pytest
from notebook_files import ROOT, code, cortado, write

JAVA_BLOCK = re.compile(r"^```java\n(.*?)^```$", re.MULTILINE | re.DOTALL)
LOCAL_LINK = re.compile(r"\]\((?!\w+:|#)([^)#\s]+)")
PAGES = [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/*.md"))]


def blocks_of(page):
    return JAVA_BLOCK.findall(page.read_text("utf-8"))


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks_of(page)], ids=lambda page: page.name
)
def test_the_examples_run(page, tmp_path):
    cortado("run", write(tmp_path / "page.ipynb", *map(code, blocks_of(page))))


def test_links_between_pages_lead_somewhere():
    broken = [
        f"{page.name}: {target}"
        for page in PAGES
        for target in LOCAL_LINK.findall(
            re.sub(r"(?s)```.*?```|`.*?`", "", page.read_text("utf-8"))
        )
        if not (page.parent / target).exists()
    ]
    assert broken == []
