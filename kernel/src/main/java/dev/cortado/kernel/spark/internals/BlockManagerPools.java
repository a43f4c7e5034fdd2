package dev.cortado.kernel.spark.internals;

import java.util.Map;
import java.util.concurrent.ThreadPoolExecutor;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.spark.rpc.RpcEnv;
import org.apache.spark.storage.BlockManagerMasterEndpoint;
import org.apache.spark.storage.BlockManagerStorageEndpoint;
import org.slf4j.LoggerFactory;

/**
 * Spark removes the blocks of finished jobs on two pools. Each starts a thread for every request,
 * even with others idle, until it has 100, and no setting changes that.
 */
final class BlockManagerPools {
  private static final int ENOUGH_FOR_ONE_MACHINE = 8;

  private BlockManagerPools() {}

  /** Shrinks the pools, unless this Spark keeps them elsewhere. */
  static void shrink(RpcEnv rpc) {
    try {
      for (Object endpoint :
          ((Map<?, ?>) field(field(rpc, "dispatcher"), "endpointRefs")).keySet()) {
        if (endpoint instanceof BlockManagerMasterEndpoint) {
          shrink(field(endpoint, "askThreadPool"));
        } else if (endpoint instanceof BlockManagerStorageEndpoint) {
          shrink(field(endpoint, "asyncThreadPool"));
        }
      }
    } catch (IllegalAccessException | IllegalArgumentException | ClassCastException e) {
      LoggerFactory.getLogger(BlockManagerPools.class).info("Spark's pools stay as they are", e);
    }
  }

  /** Its queue has no bound, so it never grows past its core size. */
  private static void shrink(Object pool) {
    ((ThreadPoolExecutor) pool).setCorePoolSize(ENOUGH_FOR_ONE_MACHINE);
  }

  private static Object field(Object owner, String name) throws IllegalAccessException {
    return FieldUtils.readField(owner, name, true);
  }
}
