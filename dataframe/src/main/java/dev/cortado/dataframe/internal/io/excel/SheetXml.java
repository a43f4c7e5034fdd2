package dev.cortado.dataframe.internal.io.excel;

import static dev.cortado.dataframe.internal.io.excel.Archive.attribute;

import java.util.List;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLStreamReader2;

/** Reads the rows of a sheet's XML. Only saved values count, so no formula is parsed. */
record SheetXml(List<String> sharedTexts, List<NumberStyle> styles, SheetCells cells)
    implements Archive.Visitor {
  private static final int MOST_COLUMNS = 16_384;

  @Override
  public boolean visit(String element, XMLStreamReader xml) throws XMLStreamException {
    if (!element.equals("sheetData")) {
      return true;
    }
    while (nextChild(xml) && cells.startRow(number(attribute(xml, "r")))) {
      // Rows and cells need not state their places.
      for (int column = 0; nextChild(xml); column++) {
        column = column(attribute(xml, "r"), column);
        readCell(xml, column);
      }
      cells.endRow();
    }
    return false;
  }

  /** The text of an element's runs, without the space between them or their phonetic guides. */
  static String richText(XMLStreamReader xml) throws XMLStreamException {
    StringBuilder text = new StringBuilder();
    for (int depth = 1; depth > 0; ) {
      if (!nextChild(xml)) {
        depth--;
      } else if (xml.getLocalName().equals("t")) {
        text.append(xml.getElementText());
      } else if (xml.getLocalName().equals("r")) {
        depth++;
      } else {
        skip(xml);
      }
    }
    return text.toString();
  }

  /** Runs an action at the start of each of an element's children. */
  static void eachChild(XMLStreamReader xml, Runnable action) throws XMLStreamException {
    while (nextChild(xml)) {
      action.run();
      skip(xml);
    }
  }

  private void readCell(XMLStreamReader xml, int column) throws XMLStreamException {
    String type = attribute(xml, "t");
    int styled = number(attribute(xml, "s"));
    NumberStyle style = styled < styles.size() ? styles.get(styled) : NumberStyle.GENERAL;
    String value = null;
    boolean isFormula = false;
    while (nextChild(xml)) {
      switch (xml.getLocalName()) {
        case "v" -> value = xml.getElementText();
        case "is" -> {
          value = richText(xml);
          type = "str";
        }
        default -> {
          isFormula |= xml.getLocalName().equals("f");
          skip(xml);
        }
      }
    }
    if (value != null && (type.equals("str") || type.equals("inlineStr"))) {
      cells.text(column, Escapes.undo(value));
    } else if (value != null && !value.isBlank()) {
      add(column, type, value.strip(), style);
    } else if (isFormula) {
      cells.unsolved(column);
    }
  }

  private void add(int column, String type, String value, NumberStyle style) {
    switch (type) {
      case "s" -> cells.text(column, Escapes.undo(sharedTexts.get(Integer.parseInt(value))));
      case "b" -> cells.truth(column, value.equals("1") || value.equalsIgnoreCase("true"));
      case "e" -> cells.error(column, value);
      case "d" -> cells.isoDate(column, value, style);
      default -> cells.number(column, value, style);
    }
  }

  private static int number(String attribute) {
    return attribute.isEmpty() ? 0 : Integer.parseInt(attribute);
  }

  /** The column, from 0, of an address such as AB12. */
  private static int column(String address, int otherwise) {
    int letters = 0;
    for (int at = 0;
        at < address.length() && address.charAt(at) >= 'A' && letters <= MOST_COLUMNS;
        at++) {
      letters = letters * 26 + (address.charAt(at) & 0x1F);
    }
    int column = letters == 0 ? otherwise : letters - 1;
    if (column >= MOST_COLUMNS) {
      throw new IllegalStateException("a cell lies past the last column, XFD");
    }
    return column;
  }

  /** Moves to the start of the next child, or else to the end of the parent. */
  private static boolean nextChild(XMLStreamReader xml) throws XMLStreamException {
    int event = xml.next();
    while (event != XMLStreamReader.START_ELEMENT && event != XMLStreamReader.END_ELEMENT) {
      event = xml.next();
    }
    return event == XMLStreamReader.START_ELEMENT;
  }

  private static void skip(XMLStreamReader xml) throws XMLStreamException {
    ((XMLStreamReader2) xml).skipElement();
  }
}
