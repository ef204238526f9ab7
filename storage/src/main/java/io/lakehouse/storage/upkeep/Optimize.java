package io.lakehouse.storage.upkeep;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.table.Table;
import io.lakehouse.storage.table.TableChange;
import io.lakehouse.storage.work.WorkContext;
import io.lakehouse.storage.write.Clustering;
import io.lakehouse.storage.write.Compaction;
import io.lakehouse.storage.write.Isolation;
import io.lakehouse.storage.write.Write;
import io.lakehouse.storage.write.WriteKind;
import io.lakehouse.storage.write.WriteSession;
import java.util.List;

/** OPTIMIZE: rewrites files without changing any row. */
public final class Optimize {
    private Optimize() {}

    /**
     * Compacts data files and then metadata, each only where that gains anything. Fails with {@code COMMIT_CONFLICT}
     * only if another commit changed one of the files meanwhile; it can then be run again on the reloaded table.
     *
     * @param filter chooses the files that might hold matching rows; they are rewritten whole
     */
    public static Compaction run(
            Table table, String branch, Filter filter, Clustering clustering, WorkContext context) {
        try (WriteSession session = table.openSession(branch, Isolation.SNAPSHOT)) {
            Compaction result;
            try (Write write = session.begin(WriteKind.OPTIMIZE, context)) {
                result = write.compact(filter, clustering);
                write.finish();
            }
            context.checkCancelled();
            session.commit();
            table.alter(List.of(new TableChange.CompactMetadata(branch)));
            return result;
        }
    }

    /** Whether the table's main branch may be optimized at all. Writes nothing. */
    public static boolean isPossible(Table table, WorkContext context) {
        try (WriteSession session = table.openSession(Table.MAIN_BRANCH, Isolation.SNAPSHOT)) {
            session.begin(WriteKind.OPTIMIZE, context).close();
            return true;
        } catch (LakehouseException e) {
            if (e.code() != ErrorCode.UNSUPPORTED && e.code() != ErrorCode.READ_ONLY) {
                throw e;
            }
            return false;
        }
    }
}
