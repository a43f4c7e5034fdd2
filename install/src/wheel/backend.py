"""The build backend that pip calls: Maven builds Cortado, and Cortado writes its own wheel."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree


def build_wheel(
    wheel_directory: str,
    config_settings: dict[str, object] | None = None,
    metadata_directory: str | None = None,
) -> str:
    maven = shutil.which("mvn")
    if maven is None:
        sys.exit("cortado: Building needs a JDK, 17 or later, and Maven, with 'mvn' on the PATH.")
    options = ["--batch-mode", "--quiet", "-Dquick", "-Dmaven.test.skip"]
    subprocess.run([maven, *options, "package"], check=True)
    home = os.environ.get("JAVA_HOME")
    java = str(Path(home, "bin", "java")) if home else "java"
    built = Path("install/target/cortado")
    jars = os.pathsep.join([f"{built}/lib/*", f"{built}/spark/jars/*"])
    version = ElementTree.parse("pom.xml").findtext("{*}version", "")
    arguments = [str(built), "install/src/wheel/cortado", version, wheel_directory]
    subprocess.run([java, "-cp", jars, "dev.cortado.install.wheel.Wheel", *arguments], check=True)
    return f"cortado-{version}-py3-none-any.whl"
