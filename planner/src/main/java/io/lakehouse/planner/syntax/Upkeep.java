package io.lakehouse.planner.syntax;

import java.time.Duration;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** A statement that looks after a table's files or history. */
public sealed interface Upkeep extends Statement {
    /** {@code RESTORE [TABLE] table [TO] VERSION|TIMESTAMP AS OF ..}. */
    record Restore(QualifiedName table, AsOf asOf) implements Upkeep, Targeted.Table {}

    /** {@code OPTIMIZE table [WHERE where] [ZORDER BY (zOrder) | ORDER BY order]}; absent lists are empty. */
    record Optimize(QualifiedName table, @Nullable SqlNode where, List<QualifiedName> zOrder, List<SortTerm> order)
            implements Upkeep, Targeted.Table {}

    /** {@code VACUUM table [RETAIN n HOURS] [DRY RUN]}. */
    record Vacuum(QualifiedName table, @Nullable Duration retention, boolean dryRun)
            implements Upkeep, Targeted.Table {}

    /** {@code VACUUM TRASH [RETAIN n HOURS] [DRY RUN]}. */
    record VacuumTrash(@Nullable Duration retention, boolean dryRun) implements Upkeep {}
}
