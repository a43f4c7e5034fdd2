package dev.cortado.kernel.spark.internals.warehouse;

import dev.cortado.kernel.spark.config.SparkSettings;
import java.net.URI;
import java.nio.file.Path;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.catalyst.catalog.CatalogDatabase;
import org.apache.spark.sql.catalyst.catalog.CatalogUtils;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogWithListener;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.internal.SharedState;

/** What sessions share, with our catalog for Spark's. Spark has no setting for that. */
public final class WarehouseState extends SharedState {
  private final ExternalCatalogWithListener catalog;

  public WarehouseState(SparkContext context) {
    super(context, scala.collection.immutable.Map$.MODULE$.empty());
    URI warehouse = CatalogUtils.stringToURI(conf().get(SparkSettings.WAREHOUSE));
    // Only a local file can be locked, so the catalog of a remote warehouse is beside the notebook.
    Path folder =
        "file".equals(warehouse.getScheme())
            ? Path.of(warehouse)
            : SparkSettings.defaultWarehouse();
    CatalogDatabase first =
        new CatalogDatabase(
            SessionCatalog.DEFAULT_DATABASE(),
            "default database",
            warehouse,
            scala.collection.immutable.Map$.MODULE$.empty());
    catalog =
        new ExternalCatalogWithListener(
            new WarehouseCatalog(conf(), hadoopConf(), new CatalogFolder(folder), first));
    catalog.addListener(context.listenerBus()::post);
  }

  @Override
  public ExternalCatalogWithListener externalCatalog() {
    return catalog;
  }
}
