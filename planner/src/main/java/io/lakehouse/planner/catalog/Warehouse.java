package io.lakehouse.planner.catalog;

import static java.util.Objects.requireNonNull;

import io.lakehouse.planner.option.Options;
import io.lakehouse.planner.option.Settings;
import io.lakehouse.storage.catalog.Catalog;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.stores.ObjectStores;
import io.lakehouse.storage.warehouse.Warehouses;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * What a session is connected to.
 *
 * @param store through which the catalog, its tables and table functions all reach their files
 */
public record Warehouse(Catalog catalog, ObjectStore store) implements AutoCloseable {
    public static Warehouse open(String location, Settings settings) {
        boolean externalAccess = settings.get(Options.EXTERNAL_ACCESS);
        AtomicReference<@Nullable ObjectStore> chosen = new AtomicReference<>();
        Catalog catalog = Warehouses.open(location, new ObjectStores(settings.properties()), (store, root) -> {
            ObjectStore allowed = externalAccess ? store : new ConfinedStore(store, root);
            chosen.set(allowed);
            return allowed;
        });
        return new Warehouse(catalog, requireNonNull(chosen.get()));
    }

    @Override
    public void close() {
        catalog.close();
    }
}
