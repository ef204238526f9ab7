package io.lakehouse.storage.catalog;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.lakehouse.storage.catalog.WarehouseLayout.Resident;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.table.Table;
import io.lakehouse.storage.table.TableFormat;
import io.lakehouse.storage.work.EarlyTask;
import java.util.Optional;

/**
 * Finds and loads tables of a remote warehouse in one round trip. It guesses that a name means what it meant last time,
 * and checks the guess while the table loads. Thread-safe.
 */
final class RemoteLookUp {
    private static final int MAX_NAMES = 10_000;

    private final WarehouseLayout layout;
    private final Cache<TableName, Resident> lastFound =
            Caffeine.newBuilder().executor(Runnable::run).maximumSize(MAX_NAMES).build();

    RemoteLookUp(WarehouseLayout layout) {
        this.layout = layout;
    }

    Optional<Catalog.Found> lookUp(TableName name) {
        Resident guess = lastFound.getIfPresent(name);
        if (guess != null) {
            EarlyTask<Boolean> stillThere = EarlyTask.start(layout.store().background(), () -> holds(name, guess));
            Optional<Table> table = tryOpen(guess);
            if (table.isPresent() && stillThere.get()) {
                return Optional.of(new Catalog.Found(guess.entry(), table));
            }
            lastFound.invalidate(name);
        }
        return layout.find(name).map(found -> {
            Optional<Table> table = tryOpen(found);
            if (table.isPresent()) {
                lastFound.put(name, found);
            }
            return new Catalog.Found(found.entry(), table);
        });
    }

    /** Whether nothing has come that would take the name from the table, given that its format can still open it. */
    private boolean holds(TableName name, Resident guess) {
        ListedDirectory listed = new ListedDirectory(layout.store(), guess.location());
        TableFormat format = guess.format().orElseThrow();
        if (Tombstones.marks(listed, guess.location())
                || layout.formats().stream()
                        .takeWhile(earlier -> !earlier.equals(format))
                        .anyMatch(earlier -> earlier.recognises(listed, guess.location()))) {
            return false;
        }
        String exact = Locations.child(layout.directoryOf(name.schema()), name.name());
        return exact.equals(guess.location()) || !layout.store().isDirectory(exact);
    }

    /** Empty for a view, and for a table that is gone or cannot be read: whoever needs it gets that error later. */
    private static Optional<Table> tryOpen(Resident resident) {
        try {
            return resident.format().map(format -> format.open(resident.place()));
        } catch (LakehouseException e) {
            if (e.code().isOutage() || e.code() == ErrorCode.CANCELLED) {
                throw e;
            }
            return Optional.empty();
        }
    }
}
