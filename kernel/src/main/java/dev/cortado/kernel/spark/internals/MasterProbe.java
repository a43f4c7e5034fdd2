package dev.cortado.kernel.spark.internals;

import dev.cortado.kernel.UserError;
import dev.cortado.kernel.spark.config.Master;
import dev.cortado.kernel.spark.config.SparkSettings;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.URI;
import java.net.URLConnection;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SecurityManager;
import org.apache.spark.SparkBuildInfo;
import org.apache.spark.SparkConf;
import org.apache.spark.deploy.master.MasterMessages;
import org.apache.spark.rpc.RpcAddress;
import org.apache.spark.rpc.RpcEnv;
import scala.Option;
import scala.reflect.ClassTag;

/**
 * Asks a standalone master whether it is there and of our version. Spark itself waits a minute for
 * a master that is not, and with one of another version it starts and then fails every task.
 */
final class MasterProbe {
  private static final int CONNECT_MILLIS = 4000;
  private static final int PAGE_MILLIS = 2000;
  private static final String REPLY_TIME = "4s";
  private static final Pattern VERSION =
      Pattern.compile("class=\"version[^>]*>\\s*(\\d+\\.\\d+\\.\\d+)");

  private final SparkConf conf = new SparkConf(false);

  MasterProbe(SparkSettings settings) {
    settings.chosen().forEach(conf::set);
    conf.set("spark.rpc.lookupTimeout", REPLY_TIME).set("spark.rpc.askTimeout", REPLY_TIME);
  }

  /** Throws unless one of the masters will do. Gives this machine's address on the way to it. */
  String reach(Master master) {
    List<String> failures = new ArrayList<>();
    for (String address : master.addresses()) {
      try {
        return reach(RpcAddress.fromSparkURL("spark://" + address));
      } catch (UserError e) {
        failures.add(e.getMessage());
      }
    }
    throw new UserError(String.join("\n", failures));
  }

  private String reach(RpcAddress master) {
    String local = connect(master);
    String ours = SparkBuildInfo.spark_version();
    Optional<String> theirs = version(master.host(), webPort(master, local));
    if (theirs.isPresent() && !ours.startsWith(theirs.get())) {
      throw new UserError(
          ("The master %s runs Spark version %s, and this kernel %s. Install a kernel on the"
                  + " cluster's version: cortado install --spark %2$s")
              .formatted(master.toSparkURL(), theirs.get(), ours));
    }
    return local;
  }

  private static String connect(RpcAddress master) {
    try (Socket socket = new Socket(Proxy.NO_PROXY)) {
      socket.connect(new InetSocketAddress(master.host(), master.port()), CONNECT_MILLIS);
      return socket.getLocalAddress().getHostAddress();
    } catch (IOException | IllegalArgumentException e) {
      throw new UserError(
          "Cannot reach the master %s (%s). Check its host and port, and that it is running."
              .formatted(master.toSparkURL(), ExceptionUtils.getMessage(e)));
    }
  }

  private int webPort(RpcAddress master, String local) {
    RpcEnv client = RpcEnv.create("probe", local, 0, conf, security(), /* clientMode= */ true);
    try {
      MasterMessages.BoundPortsResponse ports =
          client
              .setupEndpointRef(master, "Master")
              .askSync(
                  MasterMessages.BoundPortsRequest$.MODULE$,
                  ClassTag.apply(MasterMessages.BoundPortsResponse.class));
      return ports.webUIPort();
    } catch (Exception e) { // Scala throws checked exceptions without declaring them.
      throw new UserError(
          ("%s does not answer as a master of Spark %s. It may be another port (the master's is"
                  + " 7077 as a rule), need spark.authenticate and its secret, or be of another"
                  + " version, for which there is cortado install --spark VERSION.")
              .formatted(master.toSparkURL(), SparkBuildInfo.spark_version()),
          e);
    } finally {
      client.shutdown();
    }
  }

  /** Left to itself, it would prefer the secret of the Spark that is still running. */
  private SecurityManager security() {
    return new SecurityManager(
        conf, Option.empty(), SecurityManager.$lessinit$greater$default$3()) {
      @Override
      public String getSecretKey() {
        return Sessions.clusterSecret(conf).orElseGet(super::getSecretKey);
      }
    };
  }

  /** A master tells its version on its web page only. */
  private static Optional<String> version(String host, int port) {
    try {
      URLConnection page =
          URI.create("http://" + host + ":" + port + "/").toURL().openConnection(Proxy.NO_PROXY);
      page.setConnectTimeout(PAGE_MILLIS);
      page.setReadTimeout(2 * PAGE_MILLIS);
      try (InputStream in = page.getInputStream()) {
        String head = new String(in.readNBytes(1 << 16), StandardCharsets.UTF_8);
        return VERSION.matcher(head).results().map(found -> found.group(1)).findFirst();
      }
    } catch (IOException e) {
      return Optional.empty(); // Sites often close that port; the cluster may well be right.
    }
  }
}
