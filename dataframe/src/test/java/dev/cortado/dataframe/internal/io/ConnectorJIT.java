package dev.cortado.dataframe.internal.io;

/** The same server through MySQL's own driver. */
class ConnectorJIT extends MariaDbIT {
  @Override
  String url() {
    return super.url().replace("jdbc:mariadb", "jdbc:mysql");
  }
}
