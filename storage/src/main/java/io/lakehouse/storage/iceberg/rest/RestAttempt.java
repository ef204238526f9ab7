package io.lakehouse.storage.iceberg.rest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.storage.catalog.TableName;
import io.lakehouse.storage.commit.Attempt;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.http.Reply;
import io.lakehouse.storage.iceberg.store.Commit;
import io.lakehouse.storage.iceberg.store.MetadataStore;
import io.lakehouse.storage.json.Json;
import java.util.ArrayList;
import java.util.List;

/** Asks the server to apply the updates of one table, or of several in one transaction. */
record RestAttempt(RestClient client, List<Part> parts) implements Attempt {
    /** One table's share, and its form on the wire. */
    record Part(TableName name, MetadataStore metadataStore, Commit commit, ObjectNode json) {
        boolean isMarked() {
            return metadataStore
                    .load()
                    .filter(newest -> CommitTrace.isMarked(commit, newest.metadata()))
                    .isPresent();
        }
    }

    @Override
    public boolean publish() {
        Call call = call();
        Reply reply = client.send(call);
        if (reply.isSuccess()) {
            confirm();
            return true;
        }
        if (reply.status() == RestErrors.CONFLICT) {
            return wasAppliedAfterAll();
        }
        LakehouseException error = client.error(call, reply);
        // The next attempt finds out what became of a table that has gone.
        if (reply.status() == RestErrors.NOT_FOUND && parts.stream().anyMatch(RestAttempt::hasGone)) {
            return false;
        }
        throw error;
    }

    private static boolean hasGone(Part part) {
        return part.commit().base().file() != null
                && part.metadataStore().load().isEmpty();
    }

    private Call call() {
        if (parts.size() == 1) {
            return Call.to(Endpoint.UPDATE_TABLE, parts.get(0).name())
                    .with(parts.get(0).json());
        }
        ObjectNode body = Json.object().set("table-changes", Json.arrayOf(parts, Part::json));
        return Call.to(Endpoint.COMMIT_TRANSACTION).with(body);
    }

    /** Some servers commit a transaction's tables in turn, and may lose a race for one and yet report success. */
    private void confirm() {
        if (parts.size() == 1) {
            return;
        }
        List<CommitTrace> traces;
        try {
            traces = traces();
        } catch (LakehouseException unreadable) {
            return;
        }
        if (traces.contains(CommitTrace.SUPERSEDED)) {
            throw partlyApplied();
        }
    }

    /** A conflict may be the answer to a proxy's second copy of a request whose first copy succeeded. */
    private boolean wasAppliedAfterAll() {
        long marked;
        try {
            marked = parts.stream().filter(Part::isMarked).count();
        } catch (LakehouseException e) {
            throw new LakehouseException(ErrorCode.COMMIT_UNKNOWN, e.getMessage(), e);
        }
        if (marked > 0 && marked < parts.size()) {
            throw partlyApplied();
        }
        return marked > 0;
    }

    private static LakehouseException partlyApplied() {
        return new LakehouseException(
                ErrorCode.COMMIT_UNKNOWN, "the catalog did not apply the transaction to all of its tables");
    }

    /** A request that never arrived is sent again: of two copies, the requirements let at most one add a snapshot. */
    @Override
    public Outcome resolve() {
        List<CommitTrace> traces = traces();
        if (traces.stream().allMatch(CommitTrace.APPLIED::equals)) {
            return Outcome.COMMITTED;
        }
        if (traces.contains(CommitTrace.SUPERSEDED)) {
            boolean untouched = !traces.contains(CommitTrace.APPLIED) && !traces.contains(CommitTrace.UNCLEAR);
            return untouched ? Outcome.LOST : Outcome.UNKNOWN;
        }
        boolean pending = traces.stream().allMatch(CommitTrace.PENDING::equals);
        return pending && publish() ? Outcome.COMMITTED : Outcome.UNKNOWN;
    }

    private List<CommitTrace> traces() {
        return parts.stream()
                .map(part -> CommitTrace.of(part.commit(), part.metadataStore().load()))
                .toList();
    }

    @Override
    public Attempt and(Attempt other) {
        List<Part> all = new ArrayList<>(parts);
        all.addAll(((RestAttempt) other).parts());
        return new RestAttempt(client, all);
    }
}
