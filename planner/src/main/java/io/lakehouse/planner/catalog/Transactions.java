package io.lakehouse.planner.catalog;

import static java.util.stream.Collectors.joining;

import io.lakehouse.planner.transaction.Transaction;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.write.Isolation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A session's transaction, which has a part in each catalog that it has touched. Used by one thread at a time. */
public final class Transactions implements AutoCloseable {
    private final Map<Attachment, Transaction> parts = new LinkedHashMap<>();
    private @Nullable Isolation isolation;

    public Transaction in(Attachment catalog) {
        return parts.computeIfAbsent(catalog, this::begin);
    }

    private Transaction begin(Attachment catalog) {
        Transaction part = new Transaction(catalog.catalog(), catalog.branches());
        if (isolation != null) {
            part.setIsolation(isolation);
        }
        return part;
    }

    /** Overrides the {@code isolation} option for this transaction. */
    public void setIsolation(Isolation level) {
        parts.values().forEach(Transaction::requireNothingRead);
        parts.values().forEach(part -> part.setIsolation(level));
        isolation = level;
    }

    /** Refuses something that takes effect at once, and so could not be rolled back with the pending writes. */
    public void requireNothingPending(String action) {
        parts.values().forEach(part -> part.requireNothingPending(action));
    }

    /** Refuses a write to one catalog while another has changes, since no two commit in one step. */
    public void requireNoChangesOutside(Attachment target) {
        for (Attachment other : changed()) {
            if (!other.equals(target)) {
                throw new LakehouseException(
                        ErrorCode.TRANSACTION_STATE,
                        "This transaction has changed catalog '" + other.name()
                                + "', which cannot commit in one step with '"
                                + target.name() + "'. COMMIT first, or SET multi_table_commit = 'sequential' to accept"
                                + " one commit for each");
            }
        }
    }

    public boolean hasChanges() {
        return !changed().isEmpty();
    }

    /** Lets go of a catalog's snapshots. Fails if it has pending changes. */
    public void leave(Attachment catalog) {
        Transaction part = parts.get(catalog);
        if (part != null) {
            part.requireNothingPending("Catalog '" + catalog.name() + "' cannot be detached");
            parts.remove(catalog);
            part.close();
        }
    }

    /** Commits each catalog in turn. The caller closes the transaction, whatever the outcome. */
    public void commit() {
        List<Attachment> changed = changed();
        for (int done = 0; done < changed.size(); done++) {
            try {
                in(changed.get(done)).commit();
            } catch (LakehouseException e) {
                throw done == 0 ? e : partlyCommitted(changed.subList(0, done), changed.get(done), e);
            }
        }
    }

    /** Never a conflict, which would tell the client that it is safe to run the whole transaction again. */
    private static LakehouseException partlyCommitted(
            List<Attachment> done, Attachment failed, LakehouseException cause) {
        String succeeded = done.stream().map(Attachment::name).collect(joining(", "));
        return new LakehouseException(
                ErrorCode.COMMIT_UNKNOWN,
                "The transaction is only partly committed: catalog " + succeeded + " succeeded, then " + failed.name()
                        + " failed. " + cause.getMessage(),
                cause);
    }

    /** Discards what was not committed, and lets go of every snapshot. */
    @Override
    public void close() {
        parts.values().forEach(Transaction::close);
        parts.clear();
    }

    private List<Attachment> changed() {
        return parts.keySet().stream()
                .filter(catalog -> in(catalog).hasChanges())
                .toList();
    }
}
