package dev.cortado.magics.streams;

import static java.util.Objects.requireNonNull;

import dev.cortado.common.Spelling;
import dev.cortado.kernel.UserError;
import dev.cortado.kernel.cell.Magic;
import dev.cortado.kernel.cell.MagicCall;
import dev.cortado.kernel.cell.Notebook;
import dev.cortado.magics.view.ViewParts;
import java.util.List;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.dflib.jjava.jupyter.kernel.display.mime.MIMEType;
import org.jspecify.annotations.Nullable;

/** {@code %streams}, and how a streaming query shows as a value. */
public final class StreamMagics {
  private @Nullable Streams streams;

  public List<Magic> all() {
    return List.of(
        new Magic(
                "%streams",
                "[stop [name...]]", "Lists the active streaming queries, or stops them.", this::run)
            .withDetails("`stop` without a name stops them all. Live tables are among them."));
  }

  /** Has the notebook's queries followed from here on. */
  public Streams install(Notebook notebook) {
    Streams made = new Streams(notebook);
    streams = made;
    notebook.watch(made);
    notebook.spark().onStreamStart(made::follow);
    notebook
        .displays()
        .renderer()
        .createRegistration(StreamingQuery.class)
        .preferring(MIMEType.TEXT_PLAIN)
        .register(
            (query, context) ->
                context.renderIfRequested(MIMEType.TEXT_PLAIN, () -> text(query, made)));
    return made;
  }

  private static String text(StreamingQuery query, Streams streams) {
    return "Streaming query "
        + QueryState.nameOf(query)
        + " · "
        + QueryState.of(query)
        + streams.failure(query).map(cause -> "\n" + cause).orElse("");
  }

  private Object run(MagicCall call) {
    List<StreamingQuery> active = requireNonNull(streams).active();
    List<String> words = call.words();
    if (!words.isEmpty() && !words.get(0).equals("stop")) {
      throw call.misuse("%streams did not expect \"" + words.get(0) + "\".");
    }
    List<StreamingQuery> chosen =
        words.size() < 2
            ? active
            : words.stream().skip(1).map(name -> named(name, active)).toList();
    if (chosen.isEmpty()) {
      return ViewParts.quiet("No streaming query is active.");
    }
    if (!words.isEmpty()) {
      chosen.forEach(Streams::stop);
    }
    return QueryState.table(chosen);
  }

  private static StreamingQuery named(String name, List<StreamingQuery> active) {
    List<String> names = active.stream().map(QueryState::nameOf).toList();
    if (!names.contains(name)) {
      throw new UserError(
          "No active query is named \"%s\". %s".formatted(name, Spelling.advice(name, names)));
    }
    return active.get(names.indexOf(name));
  }
}
