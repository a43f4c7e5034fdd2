"""Servers that are written in Java, run on loopback from their own Maven jars."""

import contextlib
import os
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import psutil
from conftest import TIMEOUT_S
from test_cluster import ARGV, free_port
from test_libraries import dependency

JAVA = (ARGV[0], "-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")

KAFKA = """
process.roles=broker,controller
node.id=1
listeners=PLAINTEXT://127.0.0.1:{port},CONTROLLER://127.0.0.1:{controller}
controller.listener.names=CONTROLLER
controller.quorum.voters=1@127.0.0.1:{controller}
log.dirs={folder}/data
log.cleaner.enable=false
offsets.topic.replication.factor=1
"""

S3 = """
s3proxy.endpoint=http://127.0.0.1:{port}
s3proxy.authorization=aws-v2-or-v4
s3proxy.ignore-unknown-headers=true
s3proxy.identity={key}
s3proxy.credential={secret}
jclouds.provider=transient
jclouds.identity=unused
jclouds.credential=unused
"""

YARN = """
import java.nio.file.*;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.MiniYARNCluster;

public class Yarn {
  public static void main(String[] arguments) throws Exception {
    Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
      failure.printStackTrace();
      Runtime.getRuntime().halt(1);
    });
    var conf = new YarnConfiguration();
    conf.set("yarn.nodemanager.disk-health-checker.enable", "false");
    conf.set("yarn.resourcemanager.nodemanagers.heartbeat-interval-ms", "100");
    conf.set("yarn.scheduler.capacity.root.queues", "default");
    conf.set("yarn.scheduler.capacity.root.default.capacity", "100");
    var cluster = new MiniYARNCluster("yarn", 1, 1, 1);
    cluster.init(conf);
    cluster.start();
    cluster.waitForNodeManagersToConnect(60_000);
    try (var out = Files.newOutputStream(Path.of("draft.xml"))) {
      cluster.getConfig().writeXml(out);
    }
    Files.move(Path.of("draft.xml"), Path.of("conf", "yarn-site.xml"));
    Thread.currentThread().join();
  }
}
"""


def class_path(folder: Path, *coordinates: str) -> str:
    """The artifacts with all that they need."""
    (folder / "pom.xml").write_text(
        "<project><modelVersion>4.0.0</modelVersion><groupId>g</groupId><artifactId>a</artifactId>"
        f"<version>1</version><dependencies>{''.join(map(dependency, coordinates))}</dependencies></project>"
    )
    goal = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath"
    subprocess.run(["mvn", "-B", "-q", goal, "-Dmdep.outputFile=jars.txt"], cwd=folder, check=True)
    return (folder / "jars.txt").read_text()


def listens(port: int) -> bool:
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


@contextlib.contextmanager
def running(folder: Path, ready: Callable[[], bool], *arguments: str) -> Iterator[None]:
    log = folder / "server.log"
    environment = {**os.environ, "JAVA_HOME": str(Path(ARGV[0]).parents[1])}
    with log.open("w") as out:
        server = psutil.Popen(
            [*JAVA, *arguments], cwd=folder, env=environment, stdout=out, stderr=out
        )
    try:
        deadline = time.monotonic() + TIMEOUT_S
        while not ready():
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield
    finally:
        with contextlib.suppress(psutil.NoSuchProcess):
            children = server.children(recursive=True)
            for process in (server, *children):
                process.kill()
        server.wait()


@contextlib.contextmanager
def kafka(folder: Path) -> Iterator[str]:
    """Gives the broker's address."""
    port = free_port()
    (folder / "server.properties").write_text(
        KAFKA.format(port=port, controller=free_port(), folder=folder)
    )
    jars = ("-cp", class_path(folder, "org.apache.kafka:kafka_2.13:4.1.2"))
    formatting = ("kafka.tools.StorageTool", "format", "-t", "cortado", "-c", "server.properties")
    subprocess.run([*JAVA, *jars, *formatting], cwd=folder, check=True)
    with running(folder, lambda: listens(port), *jars, "kafka.Kafka", "server.properties"):
        yield f"127.0.0.1:{port}"


@contextlib.contextmanager
def s3(folder: Path, key: str, secret: str) -> Iterator[str]:
    """Gives the endpoint of an S3Proxy that keeps its buckets in memory."""
    port = free_port()
    (folder / "s3.properties").write_text(S3.format(port=port, key=key, secret=secret))
    jars = ("-cp", class_path(folder, "org.gaul:s3proxy:2.6.0"))
    with running(
        folder,
        lambda: listens(port),
        *jars,
        "org.gaul.s3proxy.Main",
        "--properties",
        "s3.properties",
    ):
        yield f"http://127.0.0.1:{port}"


@contextlib.contextmanager
def yarn(folder: Path) -> Iterator[Path]:
    """Gives the HADOOP_CONF_DIR of Hadoop's mini cluster."""
    conf = folder / "conf"
    conf.mkdir()
    (folder / "Yarn.java").write_text(YARN)
    jars = class_path(
        folder,
        "org.apache.hadoop:hadoop-client-minicluster:3.5.0",
        "org.junit.jupiter:junit-jupiter-api:5.14.4",
        "ch.qos.reload4j:reload4j:1.2.26",
        "org.bouncycastle:bcpkix-jdk18on:1.82",
    )
    opens = "--add-opens=java.base/java.lang=ALL-UNNAMED"
    with running(folder, (conf / "yarn-site.xml").exists, opens, "-cp", jars, "Yarn.java"):
        yield conf
