package dev.cortado.dataframe.internal.io.table;

import dev.cortado.dataframe.internal.io.cells.LineNotice;
import dev.cortado.dataframe.internal.io.layout.Layout;
import dev.cortado.dataframe.internal.io.typing.Origin;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * One of the files that make a table. Workers read only its final fields; the count of lines
 * belongs to the thread that reads.
 */
public final class Part {
  final Layout layout;

  /** By their position in this file, the columns that are read. */
  final Map<Integer, TableColumn> columns;

  private final String name;
  private final Origin origin;
  private long linesBefore;
  private final Set<String> noticed = new HashSet<>();
  int pieces;

  Part(
      String name,
      Origin origin,
      long linesBefore,
      Layout layout,
      Map<Integer, TableColumn> columns) {
    this.name = name;
    this.origin = origin;
    this.linesBefore = linesBefore;
    this.layout = layout;
    this.columns = columns;
  }

  /** Names a line of the piece that is next in order. */
  String place(int line) {
    return name + ", " + origin.unit() + " " + (linesBefore + line);
  }

  /** Whether a notice says something that no earlier piece has, numbers aside. */
  boolean isNews(LineNotice notice) {
    return noticed.add(notice.text().replaceAll("\\d", ""));
  }

  void pass(int lines) {
    linesBefore += lines;
  }
}
