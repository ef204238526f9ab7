package io.lakehouse.planner.catalog;

import io.lakehouse.planner.api.Directory;
import io.lakehouse.planner.option.Settings;
import io.lakehouse.planner.syntax.Definition;
import io.lakehouse.planner.transaction.ReadPoint;
import io.lakehouse.storage.catalog.TableName;
import io.lakehouse.storage.snapshot.Constraint;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.table.Table;
import io.lakehouse.storage.table.View;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The newest state of a catalog, with each table's columns as of the session's branch or time. */
public final class WarehouseDirectory implements Directory {
    private final Namespace namespace;
    private final ReadPoint point;

    public WarehouseDirectory(Namespace namespace, Settings settings) {
        this.namespace = namespace;
        this.point = ReadPoint.of(settings);
    }

    /** One for each of a session's catalogs, sorted by name. */
    public static List<WarehouseDirectory> all(Attachments attachments, Settings settings) {
        return attachments.all().stream()
                .map(catalog -> new WarehouseDirectory(attachments.namespace(catalog), settings))
                .toList();
    }

    @Override
    public String catalogName() {
        return namespace.home().name();
    }

    @Override
    public List<String> schemas() {
        Stream<String> stored =
                namespace.catalog().schemas().stream().filter(name -> !Namespace.isInformationSchema(name));
        return Stream.concat(stored, Stream.of(Namespace.INFORMATION_SCHEMA))
                .sorted()
                .toList();
    }

    @Override
    public List<Entry> entries(String schema) {
        if (schema.equals(Namespace.INFORMATION_SCHEMA)) {
            return InformationSchema.tableNames().stream()
                    .map(name -> new Entry(schema, name, Kind.VIEW))
                    .toList();
        }
        if (!namespace.catalog().findSchema(schema).equals(Optional.of(schema))) {
            return List.of();
        }
        return namespace.catalog().list(schema).stream()
                .map(entry -> new Entry(schema, entry.name().name(), entry.isView() ? Kind.VIEW : Kind.TABLE))
                .toList();
    }

    @Override
    public Definition describe(Entry entry) {
        TableName name = new TableName(entry.schema(), entry.name());
        if (Namespace.isInformationSchema(entry.schema())) {
            Schema schema =
                    new InformationSchema(List.of(this)).table(name, namespace).schema();
            return new Definition(Optional.empty(), columns(schema, List.of()), List.of());
        }
        if (entry.kind() == Kind.VIEW) {
            View view = namespace.loadView(name);
            return new Definition(view.comment(), columns(view.schema(), List.of()), List.of());
        }
        Table table = namespace.load(name);
        Snapshot snapshot = point.snapshot(table);
        List<String> key = snapshot.key().stream().map(Field::name).toList();
        return new Definition(table.comment(), columns(snapshot.schema(), snapshot.constraints()), key);
    }

    /** The CHECK constraints of a table. */
    List<Constraint.Check> checks(Entry table) {
        Table loaded = namespace.load(new TableName(table.schema(), table.name()));
        return point.snapshot(loaded).constraints().stream()
                .filter(Constraint.Check.class::isInstance)
                .map(Constraint.Check.class::cast)
                .toList();
    }

    /** The query of a view; empty for one of the information schema's. */
    Optional<String> viewText(Entry view) {
        return namespace
                .catalog()
                .loadView(new TableName(view.schema(), view.name()))
                .map(View::sql);
    }

    public static List<Column> columns(Schema schema, List<Constraint> constraints) {
        return schema.fields().stream()
                .map(field -> new Column(field, SqlText.defaultOf(field), isGenerated(field, constraints)))
                .toList();
    }

    private static boolean isGenerated(Field field, List<Constraint> constraints) {
        return constraints.stream()
                .anyMatch(constraint -> constraint instanceof Constraint.Generated generated
                        && generated.column().equals(field.name()));
    }
}
