package dev.cortado.dataframe.internal.engine.sql;

import org.apache.spark.sql.execution.datasources.v2.FileScan;

/** A scan that gives the rows of Spark's own scan of some files, in the order of their names. */
public interface FileRead {
  FileScan files();
}
