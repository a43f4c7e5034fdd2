"""The live table in Chromium, from a click to drawn rows, beside the same query in a cell."""

import asyncio
import json
import os
import secrets
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path
from typing import Any

from kernels import Kernel
from tornado.websocket import websocket_connect

SCRIPT = Path(__file__).parents[1] / "lab/bench/table.js"
WARM_UP, TURNS = 3, 7
ROWS = """spark.range(%d).selectExpr("id", "rand(1) * 1000 v", "'city ' || id %% 97 city",
    "date_add(date'2020-01-01', int(id %% 999)) day", "id %% 7 n").write().parquet("%d");"""
PAGE = "new Promise(function look(found) { window.jupyterapp ? found() : setTimeout(look, 50, found) })"


def wait_for(folder: Path, pattern: str) -> str:
    while not any(file.stat().st_size for file in folder.glob(pattern)):
        time.sleep(0.1)
    return next(folder.glob(pattern)).read_text()


def notebook(folder: Path, rows: int) -> str:
    cell: dict[str, Any] = {"cell_type": "code", "metadata": {}, "outputs": [], "source": ""}
    kernel = {"name": "cortado", "display_name": "Java"}
    cells = [{**cell, "execution_count": None}] * 2
    tree = {"nbformat": 4, "nbformat_minor": 4, "metadata": {"kernelspec": kernel}, "cells": cells}
    (folder / f"{rows}.ipynb").write_text(json.dumps(tree))
    return f"{rows}.ipynb"


async def measure(debugger: str, address: str, rows: int) -> dict[str, list[float]]:
    socket = await websocket_connect(debugger)

    async def call(method: str, **parameters: object) -> Any:
        await socket.write_message(json.dumps({"id": 1, "method": method, "params": parameters}))
        return json.loads(await socket.read_message() or "")["result"]

    await call("Emulation.setFocusEmulationEnabled", enabled=True)
    await call("Page.navigate", url=address)
    await asyncio.sleep(5)
    start = f"{PAGE}.then(() => measureTable({rows}, {WARM_UP + TURNS}))"
    answer = await call(
        "Runtime.evaluate",
        expression=SCRIPT.read_text() + start,
        awaitPromise=True,
        returnByValue=True,
    )
    return dict(answer["result"].get("value") or sys.exit(answer))


def main(folder: Path) -> None:
    sizes = (10_000, 10_000_000)
    with Kernel("cortado", folder) as kernel:
        for rows in sizes:
            kernel.run(ROWS % (rows, rows))
    token = secrets.token_hex()
    own = {
        "JUPYTER_TOKEN": token,
        "JUPYTER_CONFIG_DIR": f"{folder}/config",
        "JUPYTER_RUNTIME_DIR": f"{folder}/run",
    }
    lab = [os.environ["CORTADO_BENCH_LAB"], "--no-browser", "--allow-root", "--ip=127.0.0.1"]
    lab += ["--LabApp.expose_app_in_browser=True", "--LabApp.news_url=None"]
    lab += [
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    browser = [shutil.which("chromium") or "google-chrome", "--headless", "--window-size=1300,1500"]
    browser += [
        "--disable-background-networking",
        "--remote-debugging-port=0",
        f"--user-data-dir={folder}/profile",
    ]
    browser += ["--no-sandbox"] if os.geteuid() == 0 else []
    programs = [
        subprocess.Popen(command, cwd=folder, env={**os.environ, **own}, stderr=subprocess.DEVNULL)
        for command in (lab, [*browser, "about:blank"])
    ]
    try:
        server = json.loads(wait_for(folder, "run/jpserver-*.json"))["url"]
        port = wait_for(folder, "profile/DevToolsActivePort").split()[0]
        pages = json.load(urllib.request.urlopen(f"http://127.0.0.1:{port}/json"))
        debugger = next(page["webSocketDebuggerUrl"] for page in pages if page["type"] == "page")
        print("| Rows | Wait | Live table | In a cell | Ratio |\n|--:|---|--:|--:|--:|")
        for rows in sizes:
            address = f"{server}lab/tree/{notebook(folder, rows)}?token={token}&reset"
            times = asyncio.run(measure(debugger, address, rows))
            for wait in ("sort", "filter", "jump", "scroll on"):
                live, cell = (
                    statistics.median(times[name][WARM_UP:]) for name in (wait, f"{wait} in a cell")
                )
                print(
                    f"| {rows:,} | {wait} | {live:,.0f} ms | {cell:,.0f} ms | {live / cell:.2f} |"
                )
    finally:
        for program in programs:
            program.terminate()
            program.wait()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        main(Path(scratch))
