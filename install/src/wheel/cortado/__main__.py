"""Hands over to the launcher that pip put beside the kernelspec."""

import os
import subprocess
import sys
from importlib.metadata import files


def main() -> None:
    windows = os.name == "nt"
    wanted = ("cortado", "bin", "cortado.cmd" if windows else "cortado")
    launcher = next(f for f in files("cortado") or [] if f.parts[-3:] == wanted)
    command = [os.path.abspath(launcher.locate()), *sys.argv[1:]]
    if windows:
        sys.exit(subprocess.call(command))
    os.execv("/bin/sh", ["sh", *command])


if __name__ == "__main__":
    main()
