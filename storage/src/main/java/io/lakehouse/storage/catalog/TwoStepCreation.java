package io.lakehouse.storage.catalog;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.work.WorkContext;
import io.lakehouse.storage.write.Write;
import io.lakehouse.storage.write.WriteKind;
import io.lakehouse.storage.write.WriteSession;

/** The creation of a table where the catalog cannot take the name and the first rows in one step. */
public final class TwoStepCreation implements WriteSession {
    private final WriteSession session;
    private final Runnable afterCommit;
    private final Runnable ifAbandoned;
    private boolean settled;

    /** The second action runs only if the rows were certainly not committed. */
    public TwoStepCreation(WriteSession session, Runnable afterCommit, Runnable ifAbandoned) {
        this.session = session;
        this.afterCommit = afterCommit;
        this.ifAbandoned = ifAbandoned;
    }

    @Override
    public Snapshot snapshot() {
        return session.snapshot();
    }

    @Override
    public Write begin(WriteKind kind, WorkContext context) {
        return session.begin(kind, context);
    }

    @Override
    public boolean hasChanges() {
        return true;
    }

    @Override
    public Runnable savepoint() {
        return session.savepoint();
    }

    @Override
    public void commit() {
        settled = true;
        try {
            session.commit();
        } catch (LakehouseException e) {
            settled = e.code() == ErrorCode.COMMIT_UNKNOWN;
            throw e;
        }
        afterCommit.run();
    }

    @Override
    public void close() {
        session.close();
        if (!settled) {
            settled = true;
            ifAbandoned.run();
        }
    }
}
