package io.lakehouse.planner.catalog;

import io.lakehouse.planner.transaction.Transaction;
import io.lakehouse.storage.catalog.Catalog;
import io.lakehouse.storage.catalog.TableName;
import io.lakehouse.storage.work.EarlyTask;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;

/** Asks catalogs for the names of one query: once for each name, and side by side where a catalog is remote. */
final class LookUps {
    private final Transactions transactions;
    private final Map<Key, EarlyTask<Optional<Catalog.Found>>> started = new HashMap<>();

    private record Key(Attachment home, TableName name) {}

    LookUps(Transactions transactions) {
        this.transactions = transactions;
    }

    void anticipate(Attachment home, TableName name) {
        home.catalog().background().ifPresent(executor -> start(home, name, executor));
    }

    Optional<Catalog.Found> get(Attachment home, TableName name) {
        return start(home, name, task -> {}).get();
    }

    private EarlyTask<Optional<Catalog.Found>> start(Attachment home, TableName name, Executor executor) {
        Catalog catalog = home.catalog();
        Transaction transaction = transactions.in(home);
        boolean isLoaded = transaction.used(name).isPresent();
        return started.computeIfAbsent(
                new Key(home, name),
                key -> EarlyTask.start(
                        executor, () -> isLoaded ? catalog.find(name).map(Catalog.Found::new) : catalog.lookUp(name)));
    }
}
