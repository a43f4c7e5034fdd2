package dev.cortado.dataframe.files.cells;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of a file: UTF-8 text, and where in it each cell lies. Cells are numbered through all
 * rows, and rows may differ in length. One thread at a time may use it.
 */
public final class Cells {
  private byte[] text;
  private int textSize;
  private int[] starts;
  private int[] ends;
  private byte[] marks;
  private int size;
  private int[] firstCells = new int[2];
  private int[] lines = new int[2];
  private int rows;
  private int lineCount;
  private @Nullable Remark defect;

  /** Cells that will be found within {@code text}. */
  public Cells(byte[] text, int expectedCells) {
    this.text = text;
    textSize = text.length;
    starts = new int[expectedCells + 1];
    ends = new int[expectedCells + 1];
    marks = new byte[expectedCells + 1];
  }

  /** Cells that will bring their own text. */
  public Cells() {
    this(new byte[0], 1024);
  }

  /** Adds a cell that lies in the text already. */
  public void add(int start, int end, byte mark) {
    if (size == starts.length) {
      starts = Arrays.copyOf(starts, size * 2);
      ends = Arrays.copyOf(ends, size * 2);
      marks = Arrays.copyOf(marks, size * 2);
    }
    starts[size] = start;
    ends[size] = end;
    marks[size++] = mark;
  }

  /** Sets a cell of the open row, in any order. Returns false if it has a value already. */
  public boolean put(int column, String value, byte mark) {
    int cell = firstCells[rows] + column;
    while (size <= cell) {
      add(0, 0, Mark.BARE);
    }
    if (!isEmpty(cell) || marks[cell] != Mark.BARE) {
      return false;
    }
    byte[] bytes = value.getBytes(UTF_8);
    if (textSize + bytes.length > text.length) {
      text = Arrays.copyOf(text, textSize * 2 + bytes.length);
    }
    System.arraycopy(bytes, 0, text, textSize, bytes.length);
    starts[cell] = textSize;
    textSize += bytes.length;
    ends[cell] = textSize;
    marks[cell] = mark;
    return true;
  }

  /** Closes the open row, which started on this line. */
  public void endRow(int line) {
    if (rows + 1 == lines.length) {
      lines = Arrays.copyOf(lines, lines.length * 2);
      firstCells = Arrays.copyOf(firstCells, lines.length);
    }
    lines[rows++] = line;
    firstCells[rows] = size;
  }

  public void dropLastRow() {
    rows--;
  }

  /** Notes how many lines the text had, and what, if anything, made the rows end early. */
  public void finish(int lineCount, @Nullable Remark defect) {
    this.lineCount = lineCount;
    this.defect = defect;
  }

  public int lineCount() {
    return lineCount;
  }

  public @Nullable Remark defect() {
    return defect;
  }

  public int rows() {
    return rows;
  }

  public int line(int row) {
    return lines[row];
  }

  /** The number of cells in a row, empty ones included. */
  public int width(int row) {
    return firstCells[row + 1] - firstCells[row];
  }

  /** A cell's number, or -1 if its row is too short. */
  public int cell(int row, int column) {
    return column < width(row) ? firstCells[row] + column : -1;
  }

  public byte[] text() {
    return text;
  }

  public int start(int cell) {
    return starts[cell];
  }

  public int end(int cell) {
    return ends[cell];
  }

  public byte mark(int cell) {
    return marks[cell];
  }

  public boolean isEmpty(int cell) {
    return starts[cell] == ends[cell];
  }

  public String string(int cell) {
    return new String(text, starts[cell], ends[cell] - starts[cell], UTF_8);
  }

  /** How many of a row's cells have text. */
  public int filled(int row) {
    int filled = 0;
    for (int cell = firstCells[row]; cell < firstCells[row + 1]; cell++) {
      filled += isEmpty(cell) ? 0 : 1;
    }
    return filled;
  }

  /** The column of a row's first cell with text, from {@code from} on; -1 if there is none. */
  public int firstFilled(int row, int from) {
    for (int cell = firstCells[row] + from; cell < firstCells[row + 1]; cell++) {
      if (!isEmpty(cell)) {
        return cell - firstCells[row];
      }
    }
    return -1;
  }

  /** Whether some cell of a row was marked as text on purpose. */
  public boolean hasLiteral(int row) {
    for (int cell = firstCells[row]; cell < firstCells[row + 1]; cell++) {
      if (marks[cell] == Mark.LITERAL) {
        return true;
      }
    }
    return false;
  }

  /** The length of {@link #toBytes}. */
  int byteSize() {
    return 12 + textSize + 9 * size + 8 * rows;
  }

  byte[] toBytes() {
    ByteBuffer bytes = ByteBuffer.allocate(byteSize()).order(ByteOrder.nativeOrder());
    bytes
        .asIntBuffer()
        .put(textSize)
        .put(size)
        .put(rows)
        .put(starts, 0, size)
        .put(ends, 0, size)
        .put(firstCells, 1, rows)
        .put(lines, 0, rows);
    return bytes
        .position(12 + 8 * size + 8 * rows)
        .put(marks, 0, size)
        .put(text, 0, textSize)
        .array();
  }

  static Cells fromBytes(byte[] stored) {
    ByteBuffer bytes = ByteBuffer.wrap(stored).order(ByteOrder.nativeOrder());
    Cells cells = new Cells(new byte[bytes.getInt(0)], bytes.getInt(4));
    int size = bytes.getInt(4);
    int rows = bytes.getInt(8);
    cells.size = size;
    cells.rows = rows;
    cells.firstCells = new int[rows + 1];
    cells.lines = new int[rows + 1];
    bytes
        .position(12)
        .asIntBuffer()
        .get(cells.starts, 0, size)
        .get(cells.ends, 0, size)
        .get(cells.firstCells, 1, rows)
        .get(cells.lines, 0, rows);
    bytes.position(12 + 8 * size + 8 * rows).get(cells.marks, 0, size).get(cells.text);
    return cells;
  }
}
