package dev.cortado.kernel.display;

import java.awt.image.RenderedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.imageio.ImageIO;
import org.dflib.jjava.jupyter.kernel.display.DisplayData;
import org.dflib.jjava.jupyter.kernel.display.RenderContext;
import org.dflib.jjava.jupyter.kernel.display.RenderFunction;
import org.dflib.jjava.jupyter.kernel.display.Renderer;
import org.dflib.jjava.jupyter.kernel.display.mime.MIMEType;
import org.jspecify.annotations.Nullable;

/**
 * JJava's renderer, mended: arrays show their elements, null renders, and a new registration for a
 * class replaces the old one, so that a cell which registers one can be run again.
 */
public final class ValueRenderer extends Renderer {
  private static final int MOST_CHARACTERS = 1_000_000;
  private static final List<MIMEType> IMAGES =
      List.of(MIMEType.IMAGE_PNG, MIMEType.IMAGE_JPEG, MIMEType.IMAGE_GIF);

  private final Map<Class<?>, RenderFunction<?>> latest = new HashMap<>();

  /**
   * Replaces the renderers that the base kernel registers. Those lose the last bytes of an image,
   * use up any stream as if it were an image, and write a broken link for a URL.
   */
  public void registerStandardTypes() {
    MIMEType[] images = IMAGES.toArray(MIMEType[]::new);
    createRegistration(RenderedImage.class)
        .preferring(MIMEType.IMAGE_PNG)
        .supporting(images)
        .register(ValueRenderer::renderImage);
    createRegistration(InputStream.class)
        .preferring(MIMEType.TEXT_PLAIN)
        .supporting(images)
        .register((stream, context) -> renderEncoded(context, type -> stream.readAllBytes()));
    createRegistration(byte[].class)
        .preferring(MIMEType.TEXT_PLAIN)
        .supporting(images)
        .register((bytes, context) -> renderEncoded(context, type -> bytes));
    createRegistration(URL.class)
        .preferring(MIMEType.TEXT_HTML)
        .register(
            (url, context) -> {
              String text = Html.escape(url.toString());
              context.renderIfRequested(
                  MIMEType.TEXT_HTML, () -> "<a href=\"" + text + "\">" + text + "</a>");
            });
  }

  /** The value in the given MIME types or, with none given, in those that suit it. */
  public DisplayData bundle(@Nullable Object value, String... types) {
    if (value == null) {
      return new DisplayData("null");
    }
    if (value instanceof DisplayData bundle) {
      return bundle;
    }
    DisplayData bundle = types.length == 0 ? render(value) : renderAs(value, types);
    if (value instanceof CharSequence text && List.of(types).contains("application/json")) {
      // Frontends want the JSON itself, not a string that holds it.
      bundle.putData("application/json", Json.GSON.fromJson(text.toString(), Object.class));
    }
    return bundle;
  }

  /** The plain text of a value, cut where a browser would struggle. */
  public static String text(@Nullable Object value) {
    String inBrackets = Arrays.deepToString(new Object[] {value});
    int length = inBrackets.length() - 2;
    return length <= MOST_CHARACTERS
        ? inBrackets.substring(1, length + 1)
        : inBrackets.substring(1, MOST_CHARACTERS + 1)
            + "… (cut after the first million of "
            + length
            + " characters)";
  }

  @Override
  public <T> void register(
      Set<MIMEType> supported,
      Set<MIMEType> preferred,
      Set<Class<? extends T>> types,
      RenderFunction<T> function) {
    for (Class<? extends T> type : types) {
      latest.put(type, function);
      super.<T>register(
          supported,
          preferred,
          Set.of(type),
          (value, context) -> {
            if (function.equals(latest.get(type))) {
              function.render(value, context);
            }
          });
    }
  }

  @Override
  protected DisplayData finalizeDisplayData(DisplayData data, Object value) {
    if (value instanceof CharSequence || !data.hasDataForType(MIMEType.TEXT_PLAIN)) {
      data.putText(text(value));
    }
    return data;
  }

  private static void renderImage(RenderedImage image, RenderContext context) {
    context.renderIfRequested(
        MIMEType.TEXT_PLAIN, () -> "Image, " + image.getWidth() + " × " + image.getHeight());
    renderEncoded(
        context,
        type -> {
          ByteArrayOutputStream bytes = new ByteArrayOutputStream();
          if (!ImageIO.write(image, type.getSubtype(), bytes)) {
            throw new IOException("This image cannot be written as " + type + "; try image/png.");
          }
          return bytes.toByteArray();
        });
  }

  private interface Encoder {
    byte[] encode(MIMEType type) throws IOException;
  }

  private static void renderEncoded(RenderContext context, Encoder encoder) {
    for (MIMEType type : IMAGES) {
      context.renderIfRequested(
          type,
          () -> {
            try {
              return Base64.getEncoder().encodeToString(encoder.encode(type));
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          });
    }
  }
}
