package dev.cortado.dataframe.internal.io.excel;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.base.IoFailures;
import dev.cortado.dataframe.internal.io.files.ReadJob;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.input.ProxyInputStream;
import org.codehaus.stax2.XMLInputFactory2;

/** An .xlsx file as a zip archive of XML parts that point to each other. */
final class Archive implements Closeable {
  private static final long MOST_UNPACKED_BYTES = 4L << 30;

  /** Is called at the start of each element, and may read on to its end. */
  interface Visitor {
    /** Returns whether to go on. */
    boolean visit(String element, XMLStreamReader xml) throws XMLStreamException;
  }

  /**
   * A link from one part to another.
   *
   * @param type the last word of its type, which strict and ordinary workbooks share
   */
  record Relationship(String type, String part) {}

  private final ZipFile zip;
  private final ReadJob job;
  private final Map<String, ZipEntry> parts = new HashMap<>();
  private final XMLInputFactory parsers = new InputFactoryImpl();

  Archive(String name, Path file, ReadJob job) throws IOException {
    this.job = job;
    zip = new ZipFile(file.toFile());
    zip.stream().forEach(entry -> parts.put(key(entry.getName()), entry));
    if (parts.values().stream().mapToDouble(ZipEntry::getSize).sum() > MOST_UNPACKED_BYTES) {
      zip.close();
      throw new FrameException(
          "%s unpacks to more than the limit of %s GB. Save the sheet as CSV."
              .formatted(name, MOST_UNPACKED_BYTES >> 30));
    }
    parsers.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    // Or else an error in text would be thrown unchecked.
    parsers.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
  }

  /** A part's size when unpacked; 0 if there is no such part. */
  long size(String part) {
    ZipEntry entry = parts.get(key(part));
    return entry == null ? 0 : entry.getSize();
  }

  /** A part's links by their ids. Those of "" are the archive's own. */
  Map<String, Relationship> relationships(String part) throws IOException {
    String folder = FilenameUtils.getPath(part);
    Map<String, Relationship> links = new LinkedHashMap<>();
    read(
        folder + "_rels/" + FilenameUtils.getName(part) + ".rels",
        (element, xml) -> {
          if (element.equals("Relationship")) {
            String target = attribute(xml, "Target");
            links.put(
                attribute(xml, "Id"),
                new Relationship(
                    FilenameUtils.getName(attribute(xml, "Type")),
                    target.startsWith("/") ? target.substring(1) : folder + target));
          }
          return true;
        });
    return links;
  }

  /** Shows the visitor each element of a part. One that is not there has none. */
  void read(String part, Visitor visitor) throws IOException {
    ZipEntry entry = parts.get(key(part));
    if (entry == null) {
      return;
    }
    job.expect(entry.getSize());
    try (InputStream in = job.counting(open(entry))) {
      XMLStreamReader xml = parsers.createXMLStreamReader(in);
      for (boolean more = true; more && xml.hasNext(); ) {
        more =
            xml.next() != XMLStreamReader.START_ELEMENT || visitor.visit(xml.getLocalName(), xml);
      }
    } catch (XMLStreamException e) {
      if (e.getCause() instanceof IOException cause) {
        throw cause;
      }
      throw new IllegalStateException(part + ": " + IoFailures.reason(e), e);
    }
  }

  /** An attribute in any namespace; empty if the element has none. */
  static String attribute(XMLStreamReader xml, String name) {
    for (int i = 0; i < xml.getAttributeCount(); i++) {
      if (xml.getAttributeLocalName(i).equals(name)) {
        return xml.getAttributeValue(i);
      }
    }
    return "";
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }

  /** The limits are checked against stated sizes, so those must be true. */
  private InputStream open(ZipEntry entry) throws IOException {
    return new ProxyInputStream(zip.getInputStream(entry)) {
      private long left = entry.getSize();

      @Override
      protected void afterRead(int bytes) throws IOException {
        left -= Math.max(0, bytes);
        if (left < 0) {
          throw new ZipException(entry.getName() + " is not of its stated size");
        }
      }
    };
  }

  /** Names of parts ignore case, and some writers on Windows put backslashes in them. */
  private static String key(String part) {
    return Objects.requireNonNullElse(FilenameUtils.normalize(part, true), part)
        .toLowerCase(Locale.ROOT);
  }
}
