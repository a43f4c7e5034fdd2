package dev.cortado.dataframe.internal.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cortado.dataframe.DataFrame;
import dev.cortado.dataframe.SqlOptions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

class SqlTest extends FileTestBase {
  private static final String URL = "jdbc:h2:mem:shop;DATABASE_TO_LOWER=TRUE";

  private static SqlOptions signIn(SqlOptions options) {
    return options.user("ann").password("secret");
  }

  @Test
  void aQueryIsReadOnceWithItsTypesAndOrder() throws SQLException {
    Dataset<Row> table;
    try (Connection connection = DriverManager.getConnection(URL, "ann", "secret");
        Statement statement = connection.createStatement()) {
      statement.execute(
          """
          create table sales (id int, name varchar, price decimal(6, 2), ratio real, paid boolean, sold date, seen timestamp, sent timestamp with time zone);
          insert into sales values (1, '007', 2.5, 0.1, true, '1500-01-31', '2024-03-10 02:30:00', '2024-01-01 01:00:00+01:00'), (2, null, null, null, null, null, null, null)
          """);
      table =
          PD.readSql(
                  "select *, id from sales where name is distinct from ? order by 1 desc",
                  URL,
                  o -> signIn(o).params("'; drop table sales; --"))
              .toDataset();
      assertThat(PD.readSql("sales", URL, SqlTest::signIn).toDataset().count()).isEqualTo(2);
      assertRefused(
          () -> PD.readSql("select nothing from sales", URL, SqlTest::signIn),
          "jdbc:h2",
          "nothing");
      assertRefused(() -> PD.readSql("sales", URL, o -> signIn(o).password("wrong")), "password");
    }
    assertThat(show(table))
        .isEqualTo(
            "id:bigint name:string price:decimal(6,2) ratio:double paid:boolean sold:date seen:timestamp_ntz sent:timestamp id.1:bigint"
                + " | 2,null,null,null,null,null,null,null,2 | 1,007,2.50,0.1,true,1500-01-31,2024-03-10T02:30,2024-01-01T00:00:00Z,1");
  }

  @Test
  void aDatabaseWithNoRulesOfItsOwnIsWrittenInStandardSql() {
    String url = "jdbc:h2:" + path("shop");
    DataFrame table =
        DatabaseContract.frame(
            "select id, if(id > 0, 'x', null) `a b`, id > 0 b, 1.50 p, date'2024-01-31' d, timestamp_ntz'2024-01-31 10:00:00' n from range(501)");
    table.head(1).toSql("sales", url);
    table.toSql("sales", url, o -> o.ifExists("replace"));
    assertThat(show(PD.readSql("select * from sales", url).toDataset()))
        .isEqualTo(show(table.toDataset()));
  }

  @Test
  void aMissingDriverIsNamedWithoutThePassword() {
    assertThatThrownBy(() -> PD.readSql("select 1", "jdbc:nosuch:db;password=secret").toDataset())
        .hasMessageContainingAll("jdbc:nosuch", "%maven")
        .hasMessageNotContaining("secret");
    assertRefused(() -> PD.readSql(URL, "select 1"), "a query, then a JDBC URL");
  }
}
