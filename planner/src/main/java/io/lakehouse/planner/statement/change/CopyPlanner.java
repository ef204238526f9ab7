package io.lakehouse.planner.statement.change;

import io.lakehouse.planner.catalog.SqlConversions;
import io.lakehouse.planner.statement.PlannedQuery;
import io.lakehouse.planner.statement.StatementContext;
import io.lakehouse.planner.syntax.DataChange;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.plain.PlainFormat;
import io.lakehouse.storage.plain.option.CopyTarget;
import io.lakehouse.storage.plain.option.FileOptions;
import io.lakehouse.storage.plain.option.ReadRequest;
import io.lakehouse.storage.snapshot.Constraint;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.type.Field;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Plans {@code COPY .. FROM} as an insert of the files' rows. Text is read straight into the table's types. */
final class CopyPlanner {
    private CopyPlanner() {}

    static ChangePlan plan(DataChange.CopyFrom copy, Snapshot table, StatementContext context) {
        FileOptions options = new FileOptions("COPY FROM", copy.options());
        CopyTarget target = target(copy, table, options);
        ReadRequest request = new ReadRequest(
                options,
                new SqlConversions(context.settings().zone()),
                Optional.of(target),
                context::checkCancelled,
                context.limits().ignored());
        Snapshot files = PlainFormat.of(options, copy.path()).read(context.fileStore(), List.of(copy.path()), request);

        List<Optional<Field>> filled = match(files, target);
        List<String> read = new ArrayList<>();
        List<String> written = new ArrayList<>();
        for (int i = 0; i < filled.size(); i++) {
            if (filled.get(i).isPresent()) {
                read.add(files.schema().field(i).name());
                written.add(filled.get(i).get().name());
            }
        }
        return new InsertQueryPlan(table, written, PlannedQuery.scan(files, read, context), context);
    }

    private static CopyTarget target(DataChange.CopyFrom copy, Snapshot table, FileOptions options) {
        Set<String> computed = new HashSet<>();
        for (Constraint constraint : table.constraints()) {
            if (constraint instanceof Constraint.Generated generated) {
                computed.add(generated.column());
            } else if (constraint instanceof Constraint.Identity identity) {
                computed.add(identity.column());
            }
        }
        List<Field> listed = InsertColumns.of(table, copy.columns()).listed();
        Set<String> selfFilled = new HashSet<>(computed);
        listed.stream()
                .filter(column -> column.writeDefault() != null)
                .forEach(column -> selfFilled.add(column.name()));
        List<Field> columns = listed.stream()
                .map(column -> Field.of(column.name(), column.type())
                        .withNullable(column.nullable() || computed.contains(column.name())))
                .toList();
        boolean ignoresExtras = options.flag("ignore_extra_columns").orElse(false);
        return new CopyTarget(table.name(), columns, !copy.columns().isEmpty(), ignoresExtras, selfFilled);
    }

    private static List<Optional<Field>> match(Snapshot files, CopyTarget target) {
        try {
            return target.match(files.schema().names());
        } catch (LakehouseException e) {
            throw e.at(files.name());
        }
    }
}
