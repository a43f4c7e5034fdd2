package dev.cortado.kernel.spark;

/** A value of {@code spark.master}. */
record Master(String url) {
  /** Tasks run in the kernel's own JVM. */
  boolean isLocal() {
    return url.equals("local") || url.startsWith("local[");
  }

  /** The kernel runs a master and workers itself; executors are JVMs of their own. */
  boolean isLocalCluster() {
    return url.startsWith("local-cluster[");
  }

  boolean isOnThisMachine() {
    return isLocal() || isLocalCluster();
  }

  boolean isStandalone() {
    return url.startsWith("spark://");
  }
}
