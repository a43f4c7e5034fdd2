"""Charts as a client gets them."""

import base64
import json
import os

from notebook_files import code, cortado, read, write

VEGA_LITE = "application/vnd.vegalite.v5+json"


def test_a_chart_is_live_and_a_picture_and_stays_under_a_megabyte(kernel):
    answer = kernel.run(
        'pd.sql("select randn(1) a, randn(2) b, randn(3) c from range(100000)")'
        '.plot().scatter("a", "b").color("c").size(3000, 3000)'
    )
    (result,) = answer.contents("execute_result")
    assert set(result["data"]) == {VEGA_LITE, "image/png", "text/plain"}
    assert base64.b64decode(result["data"]["image/png"]).startswith(b"\x89PNG")
    assert "sample of 5,000 of 100,000" in answer.text
    as_saved = {"cells": [{"outputs": [result]}]}
    assert len(json.dumps(as_saved, indent=1)) < 1_000_000


def test_a_machine_without_fonts_still_gets_the_live_chart(tmp_path):
    (tmp_path / "fonts.conf").write_text("<fontconfig><cachedir>cache</cachedir></fontconfig>")
    chart = 'pd.of("k", List.of("a"), "v", List.of(1)).plot().bar()'
    notebook = write(tmp_path / "chart.ipynb", code(chart), code(chart))
    no_fonts = {
        **os.environ,
        "FONTCONFIG_FILE": str(tmp_path / "fonts.conf"),
        # The JDK remembers the fonts that it has seen under the user's home.
        "JDK_JAVA_OPTIONS": f"-Duser.home={tmp_path}",
    }
    cortado("run", notebook, env=no_fonts)
    for cell in read(notebook).cells:
        shown = cell.outputs[-1].data
        assert set(shown) == {VEGA_LITE, "text/plain"}
        assert "needs fonts" in "".join(shown["text/plain"])
