package io.lakehouse.planner.statement.change;

import io.lakehouse.planner.api.Result;
import io.lakehouse.planner.statement.StatementContext;
import io.lakehouse.planner.syntax.DataChange;
import io.lakehouse.planner.transaction.OpenTable;
import io.lakehouse.storage.write.WriteKind;
import io.lakehouse.storage.write.WriteSession;
import java.util.List;
import java.util.Optional;

/** Runs several changes to one table in turn, all or nothing. */
public final class ChangeSequence {
    private ChangeSequence() {}

    /** Gives a count for each change. Fails rather than leave one to an engine whose commit could not be undone. */
    public static long[] run(List<DataChange> changes, StatementContext context) {
        OpenTable table = context.open(changes.get(0).table());
        WriteSession session = context.transaction().write(table, context.settings());
        Runnable undo = session.savepoint();
        try {
            long[] counts = new long[changes.size()];
            int done = 0;
            while (done < counts.length) {
                context.checkCancelled();
                long[] step = runNext(changes.subList(done, counts.length), session, context);
                System.arraycopy(step, 0, counts, done, step.length);
                done += step.length;
            }
            return counts;
        } catch (RuntimeException | Error e) {
            undo.run();
            throw e;
        }
    }

    /** Runs the first change, or all the leading INSERT .. VALUES in one write, so that they share their files. */
    private static long[] runNext(List<DataChange> changes, WriteSession session, StatementContext context) {
        List<ValuesPlan> inserts = changes.stream()
                .map(change -> ValuesPlan.ofIndependent(change, session.snapshot(), context))
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow)
                .toList();
        if (inserts.isEmpty()) {
            ChangeOperation.requireEmbeddedBatch(context);
            return new long[] {((Result.Count) new ChangeOperation(changes.get(0)).execute(context)).rows()};
        }
        return context.write(session, WriteKind.INSERT, write -> ValuesPlan.applyAll(inserts, write));
    }
}
