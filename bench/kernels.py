"""A kernel driven through jupyter_client, as a notebook drives it."""

import os
import subprocess
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil
from jupyter_client.manager import KernelManager


@dataclass(frozen=True)
class Result:
    seconds: float
    text: str  # standard output, and the plain text of the cell's value
    error: str


class Kernel:
    def __init__(self, name: str, folder: Path, megabytes: int = 0) -> None:
        self.launched = time.perf_counter()
        self.manager = KernelManager(kernel_name=name)
        spec = self.manager.kernel_spec
        assert spec is not None
        if megabytes:  # as `cortado install --heap` splits them on Linux
            spec.argv.insert(1, f"-Xmx{round(megabytes * 2 / 3)}m")
        self.manager.start_kernel(
            cwd=str(folder),
            env={**os.environ, "PYSPARK_PYTHON": spec.argv[0]},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self.client = self.manager.client()
        self.client.start_channels()
        self.client.wait_for_ready(120)

    def __enter__(self) -> "Kernel":
        return self

    def __exit__(self, *failure: object) -> None:
        self.client.stop_channels()
        self.manager.shutdown_kernel()

    def attempt(self, code: str, interrupt_after: float = 900) -> Result:
        """Runs a cell, timed from sending it until the kernel is idle and has replied."""
        texts: list[str] = []

        def gather(message: dict[str, Any]) -> None:
            content = message["content"]
            if content.get("name") == "stdout":
                texts.append(content["text"])
            elif message["msg_type"] == "execute_result":
                texts.append(content["data"]["text/plain"])

        timer = threading.Timer(interrupt_after, self.manager.interrupt_kernel)
        timer.start()
        start = time.perf_counter()
        reply = self.client.execute_interactive(
            code, output_hook=gather, allow_stdin=False, stop_on_error=False
        )["content"]
        seconds = time.perf_counter() - start
        timer.cancel()
        return Result(seconds, "".join(texts), "\n".join(reply.get("traceback", [])))

    def run(self, code: str) -> Result:
        result = self.attempt(code)
        if result.error:
            raise RuntimeError(f"{code}\n{result.error}")
        return result

    @property
    def process(self) -> psutil.Process:
        return psutil.Process(getattr(self.manager.provisioner, "pid"))  # noqa: B009

    def resident_megabytes(self) -> float:
        """With the processes that it started: PySpark's JVM and Python workers."""
        family = [self.process, *self.process.children(recursive=True)]
        return float(sum(member.memory_info().rss for member in family) / 2**20)
