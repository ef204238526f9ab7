package io.lakehouse.planner.catalog;

import io.lakehouse.execution.evaluation.Evaluators;
import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.function.EvaluationContext;
import io.lakehouse.planner.analysis.NameResolver;
import io.lakehouse.planner.analysis.Relation;
import io.lakehouse.planner.option.Settings;
import io.lakehouse.planner.syntax.QualifiedName;
import io.lakehouse.planner.transaction.OpenTable;
import io.lakehouse.planner.transaction.Transaction;
import io.lakehouse.storage.catalog.Catalog;
import io.lakehouse.storage.catalog.TableName;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.plain.option.IgnoredRows;
import io.lakehouse.storage.table.Version;
import io.lakehouse.storage.table.View;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Finds what the names in FROM clauses mean, as one statement's transaction sees them. */
public final class Relations implements NameResolver {
    /** The dialects in which a view means the same to us as it did to its author. */
    private static final Set<String> VIEW_DIALECTS = Set.of(View.DIALECT, "trino");

    private final Warehouse warehouse;
    private final CatalogScope scope;
    private final LookUps lookUps;
    private final Settings settings;
    private final EvaluationContext evaluation;
    private final Runnable cancellation;
    private final IgnoredRows ignored;
    private final boolean parametersBound;
    private final Set<QualifiedName> views = new HashSet<>();
    private final Set<Attachment> catalogs = new HashSet<>();

    public Relations(
            Warehouse warehouse,
            CatalogScope scope,
            Settings settings,
            EvaluationContext evaluation,
            Runnable cancellation,
            IgnoredRows ignored,
            boolean parametersBound) {
        this.cancellation = cancellation;
        this.ignored = ignored;
        this.parametersBound = parametersBound;
        this.warehouse = warehouse;
        this.scope = scope;
        this.lookUps = new LookUps(scope.transactions());
        this.settings = settings;
        this.evaluation = evaluation;
    }

    /** Whether a name has led to this view of the statement's target, directly or through other views. */
    public boolean reached(TableName view) {
        return views.contains(fullName(scope.target(), view));
    }

    /** Whether the statement's target, or a catalog to which a name has led, has {@code external_access} off. */
    public boolean reachedConfined() {
        return scope.target().confined() || catalogs.stream().anyMatch(Attachment::confined);
    }

    /** Whether a name has led to a catalog other than the statement's target. */
    public boolean leftTarget() {
        return catalogs.stream().anyMatch(catalog -> !catalog.equals(scope.target()));
    }

    @Override
    public void anticipate(Supplier<List<QualifiedName>> names) {
        Attachments attachments = scope.attachments();
        if (attachments.all().stream()
                .allMatch(home -> home.catalog().background().isEmpty())) {
            return;
        }
        for (QualifiedName name : names.get()) {
            try {
                Attachment home = attachments.ofTable(name);
                TableName typed = attachments.namespace(home).qualify(name);
                if (!Namespace.isInformationSchema(typed.schema())) {
                    lookUps.anticipate(home, typed);
                }
            } catch (LakehouseException e) {
                // The analyzer reports a bad name when it gets there, with its place.
            }
        }
    }

    @Override
    public Relation table(QualifiedName name, @Nullable PastVersion version) {
        return find(scope.attachments(), name, version);
    }

    @Override
    public Relation tableFunction(String name, List<Expression> arguments, Map<String, Expression> named) {
        if (name.equals(TableChanges.NAME)) {
            return changes(arguments, named, scope.attachments(), UnaryOperator.identity());
        }
        List<Expression.Literal> values = arguments.stream().map(this::constant).toList();
        Map<String, Expression.Literal> options = new LinkedHashMap<>();
        named.forEach((option, value) -> options.put(option, constant(value)));
        TableFunctions files = new TableFunctions(warehouse.store(), settings.zone(), cancellation, ignored);
        return new Relation.Table(QualifiedName.of(name), files.call(name, values, options));
    }

    private Relation changes(
            List<Expression> arguments,
            Map<String, Expression> named,
            Attachments attachments,
            UnaryOperator<QualifiedName> meaning) {
        TableChanges call =
                new TableChanges(arguments.stream().map(this::constant).toList(), named.keySet(), evaluation);
        QualifiedName name = meaning.apply(call.table());
        Attachment home = attachments.ofTable(name);
        catalogs.add(home);
        OpenTable table =
                scope.transactions().in(home).open(attachments.namespace(home).table(name), settings);
        boolean isUnbound = !parametersBound && !evaluation.parameters().isEmpty() && call.lacksVersion();
        return new Relation.Table(
                QualifiedName.of(TableChanges.NAME), isUnbound ? call.columnsOnly(table) : call.feed(table));
    }

    private Relation find(Attachments attachments, QualifiedName name, @Nullable PastVersion past) {
        Attachment home = attachments.ofTable(name);
        catalogs.add(home);
        Namespace namespace = attachments.namespace(home);
        Transaction transaction = scope.transactions().in(home);
        TableName typed = namespace.qualify(name);
        Optional<Version> version = Optional.ofNullable(past)
                .filter(this::isKnown)
                .map(asOf -> Versions.of(asOf.kind(), constant(asOf.value()), evaluation));
        if (Namespace.isInformationSchema(typed.schema())) {
            requireNoVersion(typed, version);
            List<WarehouseDirectory> described = name.parts().size() == Attachments.FULL_NAME_PARTS
                    ? List.of(new WarehouseDirectory(namespace, settings))
                    : WarehouseDirectory.all(attachments, settings);
            return new Relation.Table(fullName(home, typed), new InformationSchema(described).table(typed, namespace));
        }
        Optional<Catalog.Found> found = lookUps.get(home, typed);
        Optional<Catalog.Entry> entry = found.map(Catalog.Found::entry);
        if (entry.isEmpty()) {
            TableName owner = namespace.metadataOwner(typed).orElseThrow(() -> namespace.notFound(typed));
            return metadataTable(home, transaction.open(owner, settings), typed.name(), version);
        }
        TableName stored = entry.get().name();
        if (entry.get().isView()) {
            requireNoVersion(stored, version);
            return view(home, stored, namespace.loadView(stored));
        }
        OpenTable table = transaction.open(stored, found.flatMap(Catalog.Found::table), settings);
        return new Relation.Table(
                fullName(home, stored), version.map(table.table()::snapshot).orElseGet(table::snapshot));
    }

    /** Until the parameter that names a version is bound, the present table stands for it. */
    private boolean isKnown(PastVersion version) {
        return parametersBound
                || evaluation.parameters().isEmpty()
                || constant(version.value()).value() != null;
    }

    private static Relation metadataTable(Attachment home, OpenTable owner, String typed, Optional<Version> version) {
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
        return new Relation.Table(fullName(home, name), owner.table().metadataTable(kind, version.or(owner::version)));
    }

    private Relation view(Attachment home, TableName name, View view) {
        if (!VIEW_DIALECTS.contains(view.dialect().toLowerCase(Locale.ROOT))) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED,
                    "View " + name + " is written in the dialect '" + view.dialect()
                            + "', whose SQL may mean something else here. SHOW CREATE VIEW gives its text");
        }
        views.add(fullName(home, name));
        return new Relation.View(
                fullName(home, name),
                view.sql(),
                view.schema().names(),
                ViewColumns.queryNames(view),
                new InView(this, scope.attachments().within(home, view.defaultSchema()), ViewCatalog.of(view)));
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

    private static QualifiedName fullName(Attachment home, TableName name) {
        return QualifiedName.of(home.name(), name.schema(), name.name());
    }

    /**
     * The same relations, as a view's text means them.
     *
     * @param attachments with the view's own catalog and schema as the defaults
     * @param ownName what the text calls that catalog
     */
    private record InView(Relations relations, Attachments attachments, String ownName) implements NameResolver {
        @Override
        public Relation table(QualifiedName name, @Nullable PastVersion version) {
            return relations.find(attachments, meaning(name), version);
        }

        private QualifiedName meaning(QualifiedName name) {
            List<String> parts = name.parts();
            if (parts.size() == Attachments.FULL_NAME_PARTS && parts.get(0).equalsIgnoreCase(ownName)) {
                return QualifiedName.of(attachments.current().name(), parts.get(1), parts.get(2));
            }
            return name;
        }

        @Override
        public Relation tableFunction(String name, List<Expression> arguments, Map<String, Expression> named) {
            return name.equals(TableChanges.NAME)
                    ? relations.changes(arguments, named, attachments, this::meaning)
                    : relations.tableFunction(name, arguments, named);
        }
    }
}
