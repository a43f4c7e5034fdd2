package dev.cortado.kernel.spark.internals.warehouse;

import static java.util.Objects.requireNonNull;
import static scala.jdk.javaapi.CollectionConverters.asJava;
import static scala.jdk.javaapi.CollectionConverters.asScala;

import dev.cortado.kernel.UserError;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.catalyst.catalog.CatalogDatabase;
import org.apache.spark.sql.catalyst.catalog.CatalogFunction;
import org.apache.spark.sql.catalyst.catalog.CatalogStatistics;
import org.apache.spark.sql.catalyst.catalog.CatalogStorageFormat;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTablePartition;
import org.apache.spark.sql.catalyst.catalog.InMemoryCatalog;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.collection.immutable.Map;
import scala.collection.immutable.Seq;

/**
 * Spark's in-memory catalog, with each change stored before it returns. Every look-up of Spark's
 * begins with one of the three here, which take in what other kernels have stored. Any thread.
 */
@SuppressWarnings("UnsynchronizedOverridesSynchronized") // Each is one call of change, which is.
final class WarehouseCatalog extends InMemoryCatalog {
  private final CatalogMemory memory = new CatalogMemory(this);
  private final CatalogFolder folder;
  private final CatalogDatabase defaultDatabase;
  private java.util.Map<String, String> unreadable = java.util.Map.of();
  private @Nullable String revision;
  private boolean changing;

  WarehouseCatalog(
      SparkConf conf, Configuration hadoop, CatalogFolder folder, CatalogDatabase defaultDatabase) {
    super(conf, hadoop);
    this.folder = folder;
    this.defaultDatabase = defaultDatabase;
  }

  @Override
  public synchronized boolean databaseExists(String db) {
    lookUp(db);
    return super.databaseExists(db);
  }

  @Override
  public synchronized boolean tableExists(String db, String table) {
    lookUp(CatalogEntry.name(db, table));
    return super.tableExists(db, table);
  }

  @Override
  public synchronized Seq<String> listDatabases() {
    lookUp("");
    return super.listDatabases();
  }

  @Override
  public void createDatabase(CatalogDatabase database, boolean ifNotExists) {
    change(() -> super.createDatabase(database, ifNotExists));
  }

  @Override
  public void dropDatabase(String db, boolean ifExists, boolean cascade) {
    change(
        () -> {
          // Spark would take a database for empty whose tables cannot be read, and delete its
          // files.
          unreadable.forEach(
              (name, reason) -> {
                if (!cascade && name.startsWith(db + ".")) {
                  throw new UserError(reason);
                }
              });
          super.dropDatabase(db, ifExists, cascade);
        });
  }

  @Override
  public void alterDatabase(CatalogDatabase database) {
    change(() -> super.alterDatabase(database));
  }

  @Override
  public void createTable(CatalogTable table, boolean ifNotExists) {
    change(() -> super.createTable(table, ifNotExists));
  }

  @Override
  public void dropTable(String db, String table, boolean ifExists, boolean purge) {
    change(() -> super.dropTable(db, table, ifExists, purge));
  }

  @Override
  public void renameTable(String db, String from, String to) {
    change(
        () -> {
          Option<URI> before = getTable(db, from).storage().locationUri();
          Seq<CatalogTablePartition> parts = listPartitions(db, from, Option.empty());
          super.renameTable(db, from, to);
          if (parts.nonEmpty() && before.isDefined()) {
            // Spark's own way spells the new places wrongly if a path has a space or the like.
            URI after = getTable(db, to).location();
            super.alterPartitions(
                db,
                to,
                asScala(asJava(parts).stream().map(it -> moved(it, before.get(), after)).toList())
                    .toSeq());
          }
        });
  }

  private static CatalogTablePartition moved(CatalogTablePartition part, URI from, URI to) {
    String place = new Path(part.location()).toString();
    String folder = new Path(from) + "/";
    if (!place.startsWith(folder)) {
      return part;
    }
    URI now = new Path(new Path(to) + "/" + place.substring(folder.length())).toUri();
    CatalogStorageFormat old = part.storage();
    return part.copy(
        part.spec(),
        EntryFormat.construct(
            CatalogStorageFormat.class,
            Option.apply(now),
            old.inputFormat(),
            old.outputFormat(),
            old.serde(),
            old.compressed(),
            old.properties()),
        part.parameters(),
        part.createTime(),
        part.lastAccessTime(),
        part.stats());
  }

  @Override
  public void alterTable(CatalogTable table) {
    change(() -> super.alterTable(table));
  }

  @Override
  public void alterTableDataSchema(String db, String table, StructType schema) {
    change(() -> super.alterTableDataSchema(db, table, schema));
  }

  @Override
  public void alterTableSchema(String db, String table, StructType schema) {
    change(() -> super.alterTableSchema(db, table, schema));
  }

  @Override
  public void alterTableStats(String db, String table, Option<CatalogStatistics> stats) {
    change(() -> super.alterTableStats(db, table, stats));
  }

  @Override
  public void createPartitions(
      String db, String table, Seq<CatalogTablePartition> parts, boolean ifNotExists) {
    change(() -> super.createPartitions(db, table, parts, ifNotExists));
  }

  @Override
  public void dropPartitions(
      String db,
      String table,
      Seq<Map<String, String>> parts,
      boolean ifExists,
      boolean purge,
      boolean keepData) {
    change(() -> super.dropPartitions(db, table, parts, ifExists, purge, keepData));
  }

  @Override
  public void renamePartitions(
      String db, String table, Seq<Map<String, String>> from, Seq<Map<String, String>> to) {
    change(() -> super.renamePartitions(db, table, from, to));
  }

  @Override
  public void alterPartitions(String db, String table, Seq<CatalogTablePartition> parts) {
    change(() -> super.alterPartitions(db, table, parts));
  }

  @Override
  public void createFunction(String db, CatalogFunction function) {
    change(() -> super.createFunction(db, function));
  }

  @Override
  public void dropFunction(String db, String name) {
    change(() -> super.dropFunction(db, name));
  }

  @Override
  public void alterFunction(String db, CatalogFunction function) {
    change(() -> super.alterFunction(db, function));
  }

  @Override
  public void renameFunction(String db, String from, String to) {
    change(() -> super.renameFunction(db, from, to));
  }

  private void lookUp(String name) {
    try {
      if (!changing) {
        if (unreadable.containsKey(name)) {
          revision = null; // It may have been mended by hand.
        }
        refresh();
      }
    } catch (IOException e) {
      throw new UserError("Cannot read the saved tables: " + ExceptionUtils.getMessage(e), e);
    }
    if (unreadable.containsKey(name)) {
      throw new UserError(requireNonNull(unreadable.get(name)));
    }
  }

  private void refresh() throws IOException {
    String latest = folder.revision();
    if (!latest.equals(revision)) {
      CatalogFolder.Contents contents = folder.read();
      // Its place is that of this Spark's warehouse, whatever it was when it was stored.
      contents
          .entries()
          .compute(
              defaultDatabase.name(),
              (name, stored) ->
                  new CatalogEntry.Database(
                      defaultDatabase,
                      stored instanceof CatalogEntry.Database it ? it.functions() : List.of()));
      memory.replaceWith(contents.entries().values());
      unreadable = contents.unreadable();
      revision = latest;
    }
  }

  @SuppressWarnings("try") // The lock is only held.
  private synchronized void change(Runnable change) {
    // An interrupt that is pending would close the lock's file, after the data has been written.
    boolean interrupted = Thread.interrupted();
    try (Closeable lock = folder.lock()) {
      refresh();
      var before = memory.entries();
      revision = null; // After a failure, memory may hold half of the change.
      changing = true;
      change.run();
      revision = folder.write(before, memory.entries());
    } catch (IOException e) {
      throw new UserError(
          "Cannot save to the catalog (%s). With %%%%configure, set spark.sql.warehouse.dir to a folder that you may write to."
              .formatted(ExceptionUtils.getMessage(e)),
          e);
    } finally {
      changing = false;
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
