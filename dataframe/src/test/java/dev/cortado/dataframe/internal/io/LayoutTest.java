package dev.cortado.dataframe.internal.io;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LayoutTest extends FileTestBase {
  private static final String TABLE = "name,n,price\nAnn,1,2.5\nBo,2,3.5\nCy,3,4\n";
  private static final String CLEAN =
      "name:string n:bigint price:double | Ann,1,2.5 | Bo,2,3.5 | Cy,3,4.0";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Sales\n",
        "Sales,,\n,,\n",
        "Sales, north, first, draft\n\n",
        "# made by hand\n# on Monday\n",
        "```csv\n",
        "Exported by,Ann\nDate,2024-01-31\nRows,3\n",
        "Rows,3,\n,,\n",
        "Person,Order,\n",
        "month,year\n1,2018\n2,2007\n"
      })
  void whatIsAboveTheHeaderIsSkippedWithANotice(String above) {
    assertThat(show(csv(above + TABLE))).isEqualTo(CLEAN);
    assertThat(notices())
        .contains("line " + (above.lines().count() + 1), "skipRows")
        .hasLineCount(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\nSource: the shop\n",
        "Source: the shop, 2024\n",
        ",,\nAll prices are in euros,,\n",
        "\nn: a count\nprice: in euros\n",
        "```\n",
        "Total,6,10\n",
        "Grand total,,10\n\nNote: rounded\n",
        "Some,,\n,notes here,\n"
      })
  void whatIsBelowTheTableIsSkippedWithANotice(String below) {
    assertThat(show(csv(TABLE + below))).isEqualTo(CLEAN);
    assertThat(notices()).contains("skipFooter(0)");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Di,,\n",
        "\nDi,,\n",
        "Di\n",
        ",4,\n",
        "Total,1,1\n",
        ",6,10\n",
        "Di,oops,\n",
        "Notes,4,5\n"
      })
  void aSparseOrOddLastRowIsStillData(String last) {
    assertThat(csv(TABLE + last).count()).isEqualTo(4);
  }

  @Test
  void aRowOfUnitsIsSkippedWithANotice() {
    assertThat(show(csv(TABLE.replace("price\n", "price\n,-,[EUR]\n")))).isEqualTo(CLEAN);
    assertThat(notices()).contains("line 2", "units", "skipRows(0)");
  }

  @Test
  void aSurveyKeepsItsGappyHeaderAndItsHalfFilledRows() {
    String header = "q,".repeat(9) + ",\n";
    Dataset<Row> table =
        csv(
            header
                + "a,b,c,d,e,f,g,h,i,j,k\n"
                + "1,2,3,4,5,6,7,8,9,10,11\n".repeat(5)
                + "not sure,no,no,no,,,,,,,\n");
    assertThat(table.columns()).startsWith("q", "q.1");
    assertThat(table.count()).isEqualTo(7);
  }

  @Test
  void aRowThatMayBeATotalIsPointedOut() {
    csv(TABLE + ",6,10\n");
    assertThat(notices()).contains("line 5", "skipFooter(1)");
  }

  @Test
  void theTotalOfALongFileIsFound() {
    assertThat(csv("name,n\n" + "someone,1\n".repeat(100_000) + "Total,100000\n").count())
        .isEqualTo(100_000);
  }

  @Test
  void headersThatLookLikeSomethingElse() {
    assertThat(csv("Title\n\nCountry,2019,2020\nChad,1,2\nPeru,3,4\n").columns())
        .containsExactly("Country", "2019", "2020");
    assertThat(csv("People\nname,city\nAnn,Oslo\nBo,Rome\n").columns())
        .containsExactly("name", "city");
    notices();
    assertThat(csv("Country,2019,2020\nChad,1,2\n").columns())
        .containsExactly("Country", "2019", "2020");
    assertThat(csv(",name\nx,Ann\ny,Bo\n").columns()).containsExactly("Unnamed: 0", "name");
    assertThat(csv("a,,c\nx,y,z\np,q,r\n").columns()).containsExactly("a", "Unnamed: 1", "c");
    assertThat(csv("name,born,died\nAnn,1900,1980\nBo,1910,1990\nCy,1920,2000\n").count())
        .isEqualTo(3);
    assertThat(notices()).isEmpty();
  }

  @Test
  void aMissingHeaderIsPointedOut() {
    csv("Ann,1\nBo,2\nCy,3\n");
    assertThat(notices()).contains("header(false)");
    assertThat(show(csv("Ann,1\nBo,2\n", o -> o.header(false))))
        .isEqualTo("0:string 1:bigint | Ann,1 | Bo,2");
    assertThat(show(csv("Ann,1\nBo,2\n", o -> o.names("x", "y"))))
        .isEqualTo("x:string y:bigint | Ann,1 | Bo,2");
    assertThat(show(csv("a,b\nBo,2\n", o -> o.names("x", "y").header(true))))
        .isEqualTo("x:string y:bigint | Bo,2");
    assertRefused(() -> csv("a,b\nBo,2\n", o -> o.names("x").header(true)), "2 fields");
  }

  @Test
  void namesAreMadeDistinct() {
    Dataset<Row> table = csv("a,a,,A,a.1,a\n1,2,3,4,5,6\n");
    assertThat(show(table))
        .isEqualTo(
            "a:bigint a.2:bigint Unnamed: 2:bigint A:bigint a.1:bigint a.3:bigint | 1,2,3,4,5,6");
  }

  @Test
  void optionsReplaceTheSearch() {
    assertThat(
            show(csv("x,\"y\n\n" + TABLE + "1,2,3,4\n\nend\n\n", o -> o.skipRows(2).skipFooter(3))))
        .isEqualTo(CLEAN);
    assertThat(csv(TABLE + "Total,6,10\n", o -> o.skipFooter(0)).count()).isEqualTo(4);
    assertThat(show(csv(TABLE, o -> o.useCols("price", "name").nrows(1))))
        .isEqualTo("name:string price:double | Ann,2.5");
    assertThat(notices()).isEmpty();
    assertRefused(() -> csv(TABLE, o -> o.useCols("prize")), "useCols", "\"price\"");
    assertRefused(() -> csv(TABLE, o -> o.skipRows(9)), "skipRows");
  }
}
