package io.lakehouse.planner.analysis;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.planner.algebra.ScanNode;
import io.lakehouse.planner.api.ResultColumn;
import io.lakehouse.planner.syntax.AsOf;
import io.lakehouse.planner.syntax.Form;
import io.lakehouse.planner.syntax.FormNode;
import io.lakehouse.planner.syntax.Places;
import io.lakehouse.planner.syntax.QualifiedName;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Binds a FROM clause: its tables, views and subqueries. Joins and functions have binders of their own. */
final class FromBinder {
    private final Context context;
    private final Context lateral;

    FromBinder(Context context) {
        this(context, context);
    }

    /**
     * For the right side of a join.
     *
     * @param lateral what functions and LATERAL subqueries see: also the items to their left
     */
    FromBinder(Context context, Context lateral) {
        this.context = context;
        this.lateral = lateral;
    }

    Source bind(@Nullable SqlNode from) {
        if (from == null) {
            return new Source(Relations.oneRow(context.analysis()), Namespace.EMPTY);
        }
        FromItem item = FromItem.of(from);
        if (Generators.isGenerator(item)) {
            return new Generators(item, lateral).alone();
        }
        QuerySize size = context.analysis().size();
        size.enter(from);
        Source source = unaliased(item.node(), item.lateral() ? lateral : context);
        size.leave();
        return new Source(source.relation(), item.applyAlias(source.names()));
    }

    private Source unaliased(SqlNode node, Context visible) {
        Form form = FormNode.formOf(node);
        if (node instanceof SqlJoin join) {
            Source left = bind(join.getLeft());
            return new JoinBinder(join, left, context, lateral).bind();
        }
        if (node instanceof SqlIdentifier name) {
            Context.CommonTable common = name.isSimple() ? context.commonTable(name.getSimple()) : null;
            if (common != null) {
                return Source.of(common.rows().get(), List.of(common.name()));
            }
            return resolved(node, () -> context.resolver().table(new QualifiedName(name.names), null));
        }
        if (form instanceof Form.TableAsOf table) {
            return pastTable(table, node);
        }
        if (form instanceof Form.TableFunction function) {
            return function(function, node);
        }
        if (node.getKind() == SqlKind.AS || node.getKind() == SqlKind.LATERAL) {
            return new FromBinder(visible, lateral).bind(node);
        }
        return Source.of(QueryBinder.bind(node, visible), List.of());
    }

    private Source pastTable(Form.TableAsOf table, SqlNode node) {
        if (table.name().qualifier().isEmpty()
                && context.commonTable(table.name().last()) != null) {
            throw Places.error(ErrorCode.INVALID_STATEMENT, node, "A WITH query has no past versions");
        }
        Expression point = constant(table.asOf().value(), "AS OF");
        if (table.asOf().kind() == AsOf.Kind.TIMESTAMP) {
            context.scalars().expect(point, DataType.TIMESTAMP_TZ);
        }
        NameResolver.PastVersion version =
                new NameResolver.PastVersion(table.asOf().kind(), point);
        return resolved(node, () -> context.resolver().table(table.name(), version));
    }

    private Source function(Form.TableFunction function, SqlNode node) {
        if (function.withOrdinality()) {
            throw Places.error(ErrorCode.UNSUPPORTED, node, "WITH ORDINALITY is only for UNNEST and generate_series");
        }
        String clause = "the arguments of " + function.name();
        List<Expression> arguments = function.arguments().stream()
                .map(argument -> constant(argument, clause))
                .toList();
        Map<String, Expression> named = new LinkedHashMap<>();
        function.named().forEach((name, argument) -> named.put(name, constant(argument, clause)));
        return resolved(node, () -> context.resolver().tableFunction(function.name(), arguments, named));
    }

    private Expression constant(SqlNode node, String clause) {
        return Scalars.toExpression(ExpressionBinder.bindAlone(node, context, clause));
    }

    private Source resolved(SqlNode place, Supplier<Relation> lookUp) {
        Relation relation = Places.at(place, lookUp);
        if (relation instanceof Relation.View view) {
            return Source.of(
                    Places.at(place, () -> Views.expand(view, context.analysis())),
                    view.name().parts());
        }
        return scan((Relation.Table) relation);
    }

    private Source scan(Relation.Table table) {
        Snapshot snapshot = table.snapshot();
        Set<Field> fields = new LinkedHashSet<>(snapshot.schema().fields());
        fields.addAll(snapshot.hiddenColumns());
        fields.addAll(snapshot.handleColumns());
        List<String> qualifier = table.name().qualifier();
        List<Namespace.Column> columns = new ArrayList<>();
        for (Field field : fields) {
            Optional<ResultColumn.Origin> origin = qualifier.isEmpty()
                    ? Optional.empty()
                    : Optional.of(new ResultColumn.Origin(
                            qualifier.get(0),
                            qualifier.get(qualifier.size() - 1),
                            table.name().last(),
                            field.name()));
            boolean hidden = columns.size() >= snapshot.schema().size();
            columns.add(new Namespace.Column(new Label(field.name(), origin), columns.size(), hidden));
        }
        Analysis analysis = context.analysis();
        fields.forEach(field -> analysis.size().noteColumn(field.type()));
        return new Source(
                new ScanNode(analysis.cluster(), analysis.addTable(table), List.copyOf(fields)),
                Namespace.ofColumns(table.name().parts(), columns));
    }
}
