package io.lakehouse.planner.catalog;

import io.lakehouse.execution.evaluation.Evaluators;
import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.function.EvaluationContext;
import io.lakehouse.planner.analysis.NameResolver;
import io.lakehouse.planner.analysis.Relation;
import io.lakehouse.planner.option.Options;
import io.lakehouse.planner.option.Settings;
import io.lakehouse.planner.syntax.QualifiedName;
import io.lakehouse.planner.transaction.OpenTable;
import io.lakehouse.planner.transaction.Transaction;
import io.lakehouse.storage.catalog.Catalog;
import io.lakehouse.storage.catalog.TableName;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.table.Version;
import io.lakehouse.storage.table.View;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds what the names in FROM clauses mean, as one statement's transaction sees them. */
public final class Relations implements NameResolver {
    /** The dialects in which a view means the same to us as it did to its author. */
    private static final Set<String> VIEW_DIALECTS = Set.of(View.DIALECT, "trino");

    private final Warehouse warehouse;
    private final Transaction transaction;
    private final Settings settings;
    private final EvaluationContext evaluation;
    private final boolean parametersBound;
    private final Set<TableName> views = new HashSet<>();

    public Relations(
            Warehouse warehouse,
            Transaction transaction,
            Settings settings,
            EvaluationContext evaluation,
            boolean parametersBound) {
        this.parametersBound = parametersBound;
        this.warehouse = warehouse;
        this.transaction = transaction;
        this.settings = settings;
        this.evaluation = evaluation;
    }

    /** Whether a name has led to this view, directly or through other views. */
    public boolean reached(TableName view) {
        return views.contains(view);
    }

    @Override
    public Relation table(QualifiedName name, @Nullable PastVersion version) {
        return find(settings.get(Options.SCHEMA), name, version);
    }

    @Override
    public Relation tableFunction(String name, List<Expression> arguments, Map<String, Expression> named) {
        List<Expression.Literal> values = arguments.stream().map(this::constant).toList();
        return new Relation.Table(QualifiedName.of(name), TableFunctions.call(name, values, named.keySet(), warehouse));
    }

    private Relation find(String defaultSchema, QualifiedName name, @Nullable PastVersion past) {
        Namespace namespace = new Namespace(warehouse.catalog(), defaultSchema);
        TableName typed = namespace.qualify(name);
        Optional<Version> version = Optional.ofNullable(past)
                .filter(this::isKnown)
                .map(asOf -> Versions.of(asOf.kind(), constant(asOf.value()), evaluation));
        if (Namespace.isInformationSchema(typed.schema())) {
            requireNoVersion(typed, version);
            WarehouseDirectory directory = new WarehouseDirectory(warehouse.catalog(), settings);
            return new Relation.Table(fullName(typed), new InformationSchema(directory).table(typed));
        }
        Optional<Catalog.Entry> entry = warehouse.catalog().find(typed);
        if (entry.isEmpty()) {
            TableName owner = namespace.metadataOwner(typed).orElseThrow(() -> namespace.notFound(typed));
            return metadataTable(transaction.open(owner, settings), typed.name(), version);
        }
        TableName stored = entry.get().name();
        if (entry.get().isView()) {
            requireNoVersion(stored, version);
            return view(stored, namespace.loadView(stored));
        }
        OpenTable table = transaction.open(stored, settings);
        return new Relation.Table(
                fullName(stored), version.map(table.table()::snapshot).orElseGet(table::snapshot));
    }

    /** Until the parameter that names a version is bound, the present table stands for it. */
    private boolean isKnown(PastVersion version) {
        return parametersBound
                || evaluation.parameters().isEmpty()
                || constant(version.value()).value() != null;
    }

    private static Relation metadataTable(OpenTable owner, String typed, Optional<Version> version) {
        String kind = typed.substring(typed.lastIndexOf(Namespace.METADATA_SEPARATOR) + 1)
                .toLowerCase(Locale.ROOT);
        List<String> kinds = owner.table().metadataTableNames();
        if (!kinds.contains(kind)) {
            throw new LakehouseException(
                    ErrorCode.TABLE_NOT_FOUND,
                    owner.name() + " has no metadata table '" + kind + "'. It has " + String.join(", ", kinds));
        }
        TableName name =
                new TableName(owner.name().schema(), owner.name().name() + Namespace.METADATA_SEPARATOR + kind);
        return new Relation.Table(fullName(name), owner.table().metadataTable(kind, version.or(owner::version)));
    }

    private Relation view(TableName name, View view) {
        if (!VIEW_DIALECTS.contains(view.dialect().toLowerCase(Locale.ROOT))) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED,
                    "View " + name + " is written in the dialect '" + view.dialect()
                            + "', whose SQL may mean something else here. SHOW CREATE VIEW gives its text");
        }
        views.add(name);
        return new Relation.View(
                fullName(name),
                view.sql(),
                view.schema().names(),
                ViewColumns.queryNames(view),
                new InSchema(this, view.defaultSchema()));
    }

    private static void requireNoVersion(TableName name, Optional<Version> version) {
        if (version.isPresent()) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED, name + " is a view, which has no past versions to read");
        }
    }

    private Expression.Literal constant(Expression expression) {
        return new Expression.Literal(expression.type(), Evaluators.constant(expression, evaluation));
    }

    private static QualifiedName fullName(TableName name) {
        return QualifiedName.of(Namespace.CATALOG_NAME, name.schema(), name.name());
    }

    /** The same relations, with a view's own default schema. */
    private record InSchema(Relations relations, String schema) implements NameResolver {
        @Override
        public Relation table(QualifiedName name, @Nullable PastVersion version) {
            return relations.find(schema, name, version);
        }

        @Override
        public Relation tableFunction(String name, List<Expression> arguments, Map<String, Expression> named) {
            return relations.tableFunction(name, arguments, named);
        }
    }
}
