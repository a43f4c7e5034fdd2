package dev.cortado.dataframe.internal.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SqliteIT extends DatabaseContract {
  private static final String COUNTING =
      "with recursive c(n) as (select 1 union all select n + 1 from c) ";

  @Override
  String url() {
    return "jdbc:sqlite:" + path("shop.db");
  }

  @Override
  String endlessQuery() {
    return COUNTING + "select n from c";
  }

  @Override
  String slowQuery() {
    return COUNTING + "select max(n) from c";
  }

  @Override
  String lessCommonTypes() {
    return "b:boolean z:timestamp i:double | true,2024-07-01T00:00:00Z,-93600.5";
  }

  private String stored(String type, String... values) {
    execute(
        "drop table if exists t",
        "create table t (v " + type + ")",
        "insert into t values (" + String.join("), (", values) + ")");
    notices();
    return read("t");
  }

  @Test
  void everyValueHasASayInTheType() {
    assertThat(stored("decimal(10,2)", "10", "10.5")).isEqualTo("v:double | 10.0 | 10.5");
    assertThat(stored("integer", "null", "9007199254740993", "''"))
        .isEqualTo("v:bigint | null | 9007199254740993 | null");
    assertThat(notices()).isEmpty();
    assertThat(stored("integer", "1", "'n/a'", "2.5")).isEqualTo("v:string | 1 | n/a | 2.5");
    assertThat(notices()).contains("\"v\"", "\"n/a\"");
    assertThat(stored("text", "null", "'02134'", "''")).isEqualTo("v:string | null | 02134 | ");
    assertThat(read("select substr(v, 1, 5) z from t limit 2"))
        .isEqualTo("z:string | null | 02134");
    stored("", "12", "x'41'", "'b'");
    assertThat(column(PD.readSql("t", url()).toDataset(), "v"))
        .containsExactly("12".getBytes(UTF_8), new byte[] {'A'}, new byte[] {'b'});
    assertThat(read(COUNTING + "select iif(n < 200000, n, 0.5) n from c limit 200000"))
        .startsWith("n:double | 1.0")
        .endsWith("199999.0 | 0.5");
  }

  @Test
  void booleansAreWordsOrDigits() {
    assertThat(stored("boolean", "'true'", "0", "'F'", "1", "null"))
        .isEqualTo("v:boolean | true | false | false | true | null");
    assertThat(stored("boolean", "1", "2")).isEqualTo("v:bigint | 1 | 2");
    assertThat(notices()).contains("declared boolean", "\"2\"");
  }

  @Test
  void timesAreReadInEveryFormThatSqliteKnows() {
    assertThat(
            stored(
                "datetime",
                "'2024-01-31 10:30:15.123456'",
                "'2024-01-31T10:30'",
                "'2024-01-31'",
                "1700000000"))
        .isEqualTo(
            "v:timestamp_ntz | 2024-01-31T10:30:15.123456 | 2024-01-31T10:30 | 2024-01-31T00:00 | 2023-11-14T22:13:20");
    assertThat(notices()).contains("seconds since 1970");
    assertThat(stored("timestamp", "'2024-01-31 10:00:00Z'", "'2024-01-31 10:00:00.5+05:30'"))
        .isEqualTo("v:timestamp | 2024-01-31T10:00:00Z | 2024-01-31T04:30:00.500Z");
    assertThat(stored("date", "julianday('2024-01-31')")).isEqualTo("v:date | 2024-01-31");
    assertThat(stored("date", "'2024-01-31'", "'2024-01-31 10:00'")).startsWith("v:timestamp_ntz");
    assertThat(
            stored(
                "date",
                "" + java.sql.Date.valueOf("1971-05-01").getTime(),
                "" + java.sql.Date.valueOf("2024-01-31").getTime()))
        .isEqualTo("v:date | 1971-05-01 | 2024-01-31");
    assertThat(stored("time", "'10:30:15.123456'")).isEqualTo("v:string | 10:30:15.123456");
  }

  @Test
  void whatIsNoTimeStaysAsItIsStored() {
    assertThat(stored("date", "20240131")).isEqualTo("v:bigint | 20240131");
    assertThat(stored("date", "'2024-01-31'", "'2024-02-30'"))
        .isEqualTo("v:string | 2024-01-31 | 2024-02-30");
    assertThat(notices()).contains("declared date", "2024-02-30");
    assertThat(stored("datetime", "'2024-01-31 10:00'", "'2024-01-31 10:00Z'"))
        .startsWith("v:string");
  }

  @Test
  void aDecimalIsNotRounded() {
    assertRefused(
        () -> frame("select 1234567890.123456789012 p").toSql("t", url()), "\"p\"", "astype");
  }

  @Test
  void aMistypedPathMakesNoFile() {
    assertRefused(() -> PD.readSql("t", "jdbc:sqlite:" + path("shpo.db")), "no file", "shop.db");
    assertRefused(() -> PD.readSql("t", "jdbc:sqlite:file:" + path("shpo.db")), "open");
    execute("pragma journal_mode = wal", "create table t (a)");
    read("t");
    assertThat(folder.toFile().list()).containsExactly("shop.db");
    assertThat(show(PD.readSql("select 1 a", "jdbc:sqlite::memory:").toDataset()))
        .isEqualTo("a:bigint | 1");
  }
}
