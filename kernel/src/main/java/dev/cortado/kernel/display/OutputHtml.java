package dev.cortado.kernel.display;

import static dev.cortado.kernel.display.Html.escape;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An output as HTML that needs no script and no other file. */
public final class OutputHtml {
  private OutputHtml() {}

  /** Takes the fields of a stream, an error or a display, as a message or a notebook has them. */
  public static String of(Map<?, ?> output) {
    if (output.containsKey("text")) {
      return preformatted(text(output.get("name")), text(output.get("text")));
    }
    if (output.get("traceback") instanceof List<?> lines) {
      return preformatted(
          "error", lines.stream().map(String::valueOf).collect(Collectors.joining("\n")));
    }
    Map<?, ?> data = part(output, "data");
    String plain = text(data.get("text/plain"));
    for (String type : List.of("text/html", "image/svg+xml")) {
      if (data.containsKey(type)) {
        return text(data.get(type));
      }
    }
    for (String type : List.of("image/png", "image/jpeg", "image/gif")) {
      if (data.containsKey(type)) {
        Object width = part(part(output, "metadata"), type).get("width");
        return "<img src=\"data:%s;base64,%s\" alt=\"%s\"%s>"
            .formatted(
                type,
                escape(text(data.get(type))),
                escape(plain),
                width instanceof Number pixels ? " width=\"" + pixels.intValue() + "\"" : "");
      }
    }
    return preformatted("text", plain);
  }

  public static String preformatted(String kind, String text) {
    return "<pre class=\"%s\">%s</pre>\n".formatted(escape(kind), escape(withoutColours(text)));
  }

  public static String withoutColours(String text) {
    return text.replaceAll("\\e\\[[0-9;]*m", "");
  }

  private static Map<?, ?> part(Map<?, ?> whole, String name) {
    return whole.get(name) instanceof Map<?, ?> part ? part : Map.of();
  }

  /** A notebook file has text as a list of lines. */
  private static String text(@Nullable Object value) {
    return value instanceof List<?> lines
        ? lines.stream().map(String::valueOf).collect(Collectors.joining())
        : value == null ? "" : value.toString();
  }
}
