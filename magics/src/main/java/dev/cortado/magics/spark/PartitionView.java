package dev.cortado.magics.spark;

import dev.cortado.kernel.display.Html;
import dev.cortado.magics.view.ViewParts;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;
import org.dflib.jjava.jupyter.kernel.display.DisplayData;

/** What {@code %partitions} shows: a summary, and a bar for each partition. */
final class PartitionView {
  private static final int MOST_SHOWN = 50;
  private static final int BAR_PIXELS = 240;
  private static final String CELL = "padding:.15em .8em;";

  private PartitionView() {}

  static DisplayData of(List<Long> sizes) {
    LongSummaryStatistics all = sizes.stream().mapToLong(size -> size).summaryStatistics();
    String summary = summary(sizes, all);
    StringBuilder text = new StringBuilder(summary);
    StringBuilder html =
        new StringBuilder("<div style=\"margin-bottom:.4em\">" + summary + "</div>");
    String line = "\n%9s  %" + Math.max(4, ViewParts.number(all.getSum()).length()) + "s  %s";
    text.append(line.formatted("partition", "rows", "").stripTrailing());
    html.append("<table style=\"margin:0;table-layout:auto\"><thead><tr>");
    html.append("<th style=\"%1$s\">partition</th><th style=\"%1$s\">rows</th>".formatted(CELL));
    html.append("<th></th></tr></thead><tbody>");
    for (int index : shown(sizes)) {
      long size = sizes.get(index);
      String rows = ViewParts.number(size);
      text.append(
          line.formatted(index, rows, ViewParts.textBar(size, all.getMax())).stripTrailing());
      long width = size == 0 ? 0 : Math.max(1, BAR_PIXELS * size / all.getMax());
      html.append(
          ("<tr><td style=\"%1$s\">%2$s</td><td style=\"%1$s\">%3$s</td><td style=\"%1$s\"><div"
                  + " style=\"width:%4$spx;height:.8em;background-color:rgba(33,150,243,.7)\">"
                  + "</div></td></tr>")
              .formatted(CELL, index, rows, width));
    }
    return Html.bundle(ViewParts.block("", html + "</tbody></table>"), text.toString());
  }

  /** All of them or, of too many, the largest: those are the ones that hold a job up. */
  private static List<Integer> shown(List<Long> sizes) {
    return IntStream.range(0, sizes.size())
        .boxed()
        .sorted(Comparator.<Integer, Long>comparing(sizes::get).reversed())
        .limit(MOST_SHOWN)
        .sorted()
        .toList();
  }

  private static String summary(List<Long> sizes, LongSummaryStatistics all) {
    String summary =
        ViewParts.count(all.getSum(), "row") + " in " + ViewParts.count(sizes.size(), "partition");
    long empty = sizes.stream().filter(size -> size == 0).count();
    if (empty > 0) {
      summary += ", " + ViewParts.number(empty) + " empty";
    }
    if (all.getSum() > 0 && all.getMax() >= 1.5 * all.getAverage()) {
      summary +=
          String.format(
              Locale.ROOT,
              " · the largest has %.1f times the mean",
              all.getMax() / all.getAverage());
    }
    return sizes.size() > MOST_SHOWN
        ? summary + " · showing the " + MOST_SHOWN + " largest"
        : summary;
  }
}
