package dev.cortado.dataframe.internal.render.table;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.text.StringEscapeUtils;

/** A table for a page of the user's own. Names and values stay text; a missing value is blank. */
public final class Markup {
  /** What Markdown, or the HTML and mathematics within it, would act on. */
  private static final Pattern ACTIVE =
      Pattern.compile("[\\\\`*\\[\\]<>|~&$]|(?<![\\p{L}\\p{N}])_|_(?![\\p{L}\\p{N}])");

  private Markup() {}

  public static String html(Preview table) {
    return html(table, "", (row, column) -> "");
  }

  /** With a caption unless it is empty, and with CSS for each row and column. */
  static String html(Preview table, String caption, BiFunction<Integer, Integer, String> css) {
    StringBuilder html = new StringBuilder("<table>\n");
    if (!caption.isEmpty()) {
      html.append("<caption style=\"caption-side:top;text-align:left;font-weight:bold\">");
      html.append(StringEscapeUtils.escapeXml10(caption)).append("</caption>\n");
    }
    html.append("<thead>\n<tr>");
    table.columns().forEach(column -> html.append(element("th", column, column.name(), "")));
    html.append("</tr>\n</thead>\n<tbody>\n");
    for (int row = 0; row < table.rowCount(); row++) {
      html.append("<tr>");
      for (int index = 0; index < table.columns().size(); index++) {
        Preview.Column column = table.columns().get(index);
        html.append(
            element(
                column.label() ? "th" : "td",
                column,
                column.cells().get(row),
                css.apply(row, index)));
      }
      html.append("</tr>\n");
    }
    return html.append("</tbody>\n</table>").toString();
  }

  private static String element(String tag, Preview.Column column, PreviewCell cell, String css) {
    String text = cell.missing() ? "" : StringEscapeUtils.escapeXml10(cell.text());
    String style = css + (column.numeric() ? "text-align:right" : "");
    return "<%s%s>%s</%1$s>"
        .formatted(tag, style.isEmpty() ? "" : " style=\"" + style + "\"", text);
  }

  public static String markdown(Preview table) {
    List<String> lines = new ArrayList<>();
    lines.add(line(table, column -> escaped(column.name())));
    lines.add(line(table, column -> column.numeric() ? "--:" : ":--"));
    IntStream.range(0, table.rowCount())
        .forEach(row -> lines.add(line(table, column -> escaped(column.cells().get(row)))));
    return String.join("\n", lines);
  }

  private static String line(Preview table, Function<Preview.Column, String> cell) {
    return table.columns().stream().map(cell).collect(Collectors.joining(" | ", "| ", " |"));
  }

  private static String escaped(PreviewCell cell) {
    return cell.missing() ? "" : ACTIVE.matcher(cell.text()).replaceAll("\\\\$0");
  }
}
