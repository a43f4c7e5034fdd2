package dev.cortado.dataframe.internal.exec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.cortado.dataframe.TestSpark;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.storage.RDDBlockId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class EncodedPartsTest {
  private final SparkContext context = TestSpark.session().sparkContext();
  private final Set<Object> earlier = Set.copyOf(asJava(context.getPersistentRDDs()).keySet());

  /** Three partitions of two parts, each of which gives its first row and its task's zone. */
  private static void run(EncodedParts.Sink sink) throws IOException {
    EncodedParts.forEach(
        TestSpark.session().range(0, 600_000, 1, 3),
        rows -> {
          long first = rows.next().getLong(0);
          for (int i = 1; i < 100_000 && rows.hasNext(); i++) {
            rows.next();
          }
          return (first / 100_000 + SQLConf.get().sessionLocalTimeZone()).getBytes(UTF_8);
        },
        sink);
  }

  private List<Object> stored() {
    return asJava(context.getPersistentRDDs()).keySet().stream()
        .filter(id -> !earlier.contains(id))
        .toList();
  }

  @Test
  void lostPartsAreEncodedAgainUnderTheSameSettings() throws IOException {
    List<String> parts = new ArrayList<>();
    TestSpark.session().conf().set("spark.sql.session.timeZone", "+03:00");
    try {
      run(
          part -> {
            if (parts.isEmpty()) {
              context
                  .env()
                  .blockManager()
                  .removeBlock(new RDDBlockId((Integer) stored().get(0), 1), true);
            }
            parts.add(new String(part, UTF_8));
          });
    } finally {
      TestSpark.session().conf().unset("spark.sql.session.timeZone");
    }
    assertThat(parts)
        .containsExactly("0+03:00", "1+03:00", "2+03:00", "3+03:00", "4+03:00", "5+03:00");
    assertThat(stored()).isEmpty();
  }

  @Test
  @Timeout(60)
  void anInterruptEndsTheWriteAndFreesItsParts() {
    List<Object> ids = new ArrayList<>();
    assertThatThrownBy(
            () ->
                run(
                    part -> {
                      ids.addAll(stored());
                      Thread.currentThread().interrupt();
                    }))
        .isInstanceOf(InterruptedIOException.class);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(ids).hasSize(1);
    assertThat(stored()).isEmpty();
    // This would wait for good if the block were still locked.
    RDDBlockId first = new RDDBlockId((Integer) ids.get(0), 0);
    context.env().blockManager().removeBlock(first, true);
    assertThat(context.env().blockManager().getStatus(first).isEmpty()).isTrue();
  }
}
