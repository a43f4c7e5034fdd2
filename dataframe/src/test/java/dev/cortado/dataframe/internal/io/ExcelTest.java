package dev.cortado.dataframe.internal.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;

class ExcelTest extends FileTestBase {
  private String workbook(Consumer<Workbook> fill) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (Workbook workbook = new Workbook(bytes, "Test", "1.0")) {
      fill.accept(workbook);
    }
    return file("t.xlsx", bytes.toByteArray());
  }

  private static void row(Worksheet sheet, int row, Object... values) {
    for (int column = 0; column < values.length; column++) {
      if (values[column] instanceof Number number) {
        sheet.value(row, column, number);
      } else if (values[column] instanceof Boolean truth) {
        sheet.value(row, column, truth);
      } else {
        sheet.value(row, column, (String) values[column]);
      }
    }
  }

  /** A workbook with these rows, as XML that fastexcel would not write. */
  private String withRows(String rows, boolean from1904) throws IOException {
    String path =
        workbook(
            book -> {
              Worksheet sheet = book.newWorksheet("S");
              sheet.value(0, 0, 1);
              sheet.style(0, 0).format("d/m/yy").set();
            });
    try (java.nio.file.FileSystem zip = FileSystems.newFileSystem(Path.of(path))) {
      Files.writeString(
          zip.getPath("xl/worksheets/sheet1.xml"),
          "<worksheet><sheetData>" + rows + "</sheetData></worksheet>");
      Path book = zip.getPath("xl/workbook.xml");
      Files.writeString(
          book,
          Files.readString(book)
              .replace("date1904=\"false\"", "date1904=\"" + (from1904 ? 1 : 0) + "\""));
    }
    return path;
  }

  @Test
  void theTableIsFoundAmongTitlesAndNotes() throws IOException {
    String path =
        workbook(
            book -> {
              Worksheet sheet = book.newWorksheet("Sales");
              row(sheet, 1, null, "Sales in March");
              row(sheet, 3, null, "name ", "n", "paid");
              row(sheet, 4, null, "Ann", 1.0, true);
              row(sheet, 6, null, "NA", "2", false);
              row(sheet, 7, null, "Total", 3);
              row(sheet, 9, null, "Source: the till");
            });
    String clean = "name:string n:bigint paid:boolean | Ann,1,true | null,2,false";
    assertThat(show(PD.readExcel(path).toDataset())).isEqualTo(clean);
    assertThat(notices()).contains("\"Sales\", row 4", "row 8", "row 10");
    assertThat(show(PD.readExcel(path, o -> o.skipRows(3).nrows(2)).toDataset())).isEqualTo(clean);
    assertThat(show(PD.readExcel(path, o -> o.skipRows(3).skipFooter(3)).toDataset()))
        .isEqualTo(clean);
  }

  @Test
  void formatsSayWhatNumbersAre() throws IOException {
    List<String> formats =
        List.of(
            "dd.mm.yyyy",
            "yyyy-mm-dd h:mm",
            "h:mm AM/PM",
            "[h]:mm",
            "00000",
            "0.0%",
            "#,##0 \"days\"",
            "[Red]0.00");
    String path =
        workbook(
            book -> {
              Worksheet sheet = book.newWorksheet("S");
              row(sheet, 0, "a", "b", "c", "d", "e", "f", "g", "h");
              row(sheet, 1, 45322, 45322.75, 0.5, 1.25, 2134, 0.125, 3, 2);
              IntStream.range(0, formats.size())
                  .forEach(column -> sheet.style(1, column).format(formats.get(column)).set());
            });
    assertThat(show(PD.readExcel(path, o -> o.decimal(",")).toDataset()))
        .isEqualTo(
            "a:date b:timestamp_ntz c:string d:string e:string f:double g:bigint h:double | 2024-01-31,2024-01-31T18:00,12:00:00,30:00:00,02134,0.125,3,2.0");
  }

  @Test
  void formulasGiveTheirSavedValues() throws IOException {
    String path =
        withRows(
            """
        <row r="1"><c t="inlineStr"><is><t>k</t></is></c><c t="str"><f>"v"</f><v>v</v></c></row>
        <row r="2"><c s="1"><v>0</v></c><c><f>1+1</f><v>2</v></c></row>
        <row r="3"><c s="1"><v>1</v></c><c t="e"><f>1/0</f><v>#DIV/0!</v></c></row>
        <row r="4"><c s="1"><v>2</v></c><c><f>2+2</f><v></v></c></row>
        """,
            true);
    assertThat(show(PD.readExcel(path).toDataset()))
        .isEqualTo("k:date v:bigint | 1904-01-01,2 | 1904-01-02,null | 1904-01-03,null");
    assertThat(notices()).contains("#DIV/0!", "B3", "no saved value", "B4");
  }

  @Test
  void sheetsAreChosenByNameOrNumber() throws IOException {
    String path =
        workbook(
            book -> {
              for (String name : List.of("First", "Second")) {
                Worksheet sheet = book.newWorksheet(name);
                row(sheet, 0, name);
                row(sheet, 1, 1);
              }
              book.newWorksheet("Blank");
            });
    assertThat(PD.readExcel(path).toDataset().columns()).containsExactly("First");
    assertThat(notices()).contains("\"Second\"");
    assertThat(PD.readExcel(path, o -> o.sheet("Second")).toDataset().columns())
        .containsExactly("Second");
    assertThat(PD.readExcel(path, o -> o.sheet(1)).toDataset().columns()).containsExactly("Second");
    assertRefused(() -> PD.readExcel(path, o -> o.sheet("second")), "Did you mean \"Second\"");
    assertRefused(() -> PD.readExcel(path, o -> o.sheet(3)), "no sheet 3");
    assertRefused(() -> PD.readExcel(path, o -> o.sheet(2)), "\"Blank\" has no rows");
  }

  @Test
  void damagedAndOversizedWorkbooksAreRefused() throws IOException {
    assertRefused(() -> PD.readExcel(file("none.xlsx", "")), "none.xlsx is empty");
    String broken = withRows("<row r=\"1\"><c><v>1</c>", false);
    assertRefused(() -> PD.readExcel(broken), "t.xlsx cannot be read");
    byte[] whole =
        Files.readAllBytes(Path.of(withRows("<row r=\"1\"><c><v>1</v></c></row>", false)));
    assertRefused(
        () -> PD.readExcel(file("cut.xlsx", Arrays.copyOf(whole, whole.length / 2))), "cut short");
    assertRefused(
        () -> PD.readExcel(file("big.xlsx", stating(whole, Integer.MAX_VALUE))), "limit of 4 GB");
    assertRefused(() -> PD.readExcel(file("lie.xlsx", stating(whole, 5))), "stated size");
  }

  /** The same archive, with every entry's unpacked size misstated in its directory. */
  private static byte[] stating(byte[] zip, int size) {
    ByteBuffer bytes = ByteBuffer.wrap(zip.clone()).order(ByteOrder.LITTLE_ENDIAN);
    IntStream.range(0, zip.length - 28)
        .filter(at -> bytes.getInt(at) == 0x02014b50)
        .forEach(at -> bytes.putInt(at + 24, size));
    return bytes.array();
  }
}
