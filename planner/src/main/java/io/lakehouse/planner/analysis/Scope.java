package io.lakehouse.planner.analysis;

import io.lakehouse.planner.algebra.TypeFactory;
import io.lakehouse.planner.syntax.Places;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.error.Suggestions;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * The columns that the expressions of one relational node can see: those of its input, and through its context those
 * of the queries around it. A subquery reads the input through a correlation variable, which the node must declare.
 */
final class Scope {
    private static final int MAX_QUALIFIER_PARTS = 3;

    private final Namespace names;
    private final RelDataType rowType;
    private final Context context;
    private final Correlation correlation;
    private final @Nullable Aggregation aggregation;

    /** A column that a name begins with, and how many parts of the name that took. */
    record Match(Scope scope, Namespace.Column column, int length) {}

    Scope(Namespace names, RelDataType rowType, Context context) {
        this(names, rowType, context, Correlation.over(rowType, context.analysis()), null);
    }

    /** With an aggregation, a scope in which subqueries may hold aggregates over these columns. */
    Scope(
            Namespace names,
            RelDataType rowType,
            Context context,
            Correlation correlation,
            @Nullable Aggregation aggregation) {
        this.aggregation = aggregation;
        this.names = names;
        this.rowType = rowType;
        this.context = context;
        this.correlation = correlation;
    }

    /** A scope with no columns of its own. */
    static Scope empty(Context context) {
        return new Scope(Namespace.EMPTY, TypeFactory.INSTANCE.row(List.of()), context);
    }

    Namespace names() {
        return names;
    }

    Context context() {
        return context;
    }

    Correlation correlation() {
        return correlation;
    }

    @Nullable
    Aggregation aggregation() {
        return aggregation;
    }

    Scope withoutAggregation() {
        return new Scope(names, rowType, context, correlation, null);
    }

    /** The same columns in other surroundings, with a correlation of their own, for binding something on trial. */
    Scope copyIn(Context surroundings) {
        return new Scope(names, rowType, surroundings);
    }

    /** Only the FROM items that pass a test, here and in the enclosing scopes. */
    Scope restricted(Predicate<Namespace.Item> keep) {
        Scope outer = context.outer();
        Context narrowed = outer == null ? context : context.inside(outer.restricted(keep));
        return new Scope(names.restricted(keep), rowType, narrowed, correlation, aggregation);
    }

    /** Looks in this scope alone. A table's name wins over that of a struct column. */
    @Nullable
    Match findHere(List<String> name, SqlNode place) {
        List<Namespace.Column> ofNamedItem = null;
        String missing = "";
        for (int length = Math.min(MAX_QUALIFIER_PARTS, name.size() - 1); length > 0; length--) {
            List<Namespace.Column> columns = names.columnsOf(name.subList(0, length));
            Namespace.Column column = columns == null ? null : Namespace.find(columns, name.get(length), place);
            if (column != null) {
                return new Match(this, column, length + 1);
            }
            if (columns != null && ofNamedItem == null) {
                ofNamedItem = columns;
                missing = name.get(length);
            }
        }
        Namespace.Column column = Namespace.find(names.columns(), name.get(0), place);
        if (column != null && (name.size() == 1 || mayHaveMember(column, name.get(1)))) {
            return new Match(this, column, 1);
        }
        if (ofNamedItem != null) {
            throw notFound(name, missing, ofNamedItem.stream().map(Namespace.Column::name), place);
        }
        return null;
    }

    /** Looks in the enclosing scopes, from the nearest outwards. */
    @Nullable
    Match findOutside(List<String> name, SqlNode place) {
        for (Scope scope = context.outer(); scope != null; scope = scope.context.outer()) {
            Match match = scope.findHere(name, place);
            if (match != null) {
                return match;
            }
        }
        return null;
    }

    RexNode reference(Namespace.Column column) {
        return RexInputRef.of(column.index(), rowType);
    }

    /** The error for a name that no scope has. */
    LakehouseException notFound(List<String> name, SqlNode place) {
        List<String> first = name.subList(0, 1);
        Match parent = name.size() == 1 ? null : findHere(first, place);
        if (parent == null && name.size() > 1) {
            parent = findOutside(first, place);
        }
        if (parent != null) {
            DataType type = TypeFactory.typeOf(parent.scope().reference(parent.column()));
            return NestedValues.noSuchField(type, name.get(1), place);
        }
        List<String> known = new ArrayList<>();
        for (Scope scope = this; scope != null; scope = scope.context.outer()) {
            scope.names.columns().forEach(column -> known.add(column.name()));
            for (Namespace.Item item : scope.names.items()) {
                if (name.size() > 1 && !item.name().isEmpty()) {
                    known.add(item.name().get(item.name().size() - 1));
                }
            }
        }
        if (name.size() == 1) {
            return notFound(name, name.get(0), known.stream(), place);
        }

        return Places.error(
                ErrorCode.COLUMN_NOT_FOUND,
                place,
                "Column '" + String.join(".", name) + "' does not exist: no table or struct here is called '"
                        + name.get(0) + "'." + Suggestions.didYouMean(name.get(0), known));
    }

    private static LakehouseException notFound(List<String> name, String part, Stream<String> known, SqlNode place) {
        return Places.error(
                ErrorCode.COLUMN_NOT_FOUND,
                place,
                "Column '" + String.join(".", name) + "' does not exist."
                        + Suggestions.didYouMean(part, known.toList()));
    }

    private boolean mayHaveMember(Namespace.Column column, String member) {
        DataType type = TypeFactory.typeOf(reference(column));
        if (type.kind() == TypeKind.STRUCT) {
            return type.children().stream().anyMatch(field -> field.name().equalsIgnoreCase(member));
        }
        return type.kind() == TypeKind.MAP || type.kind() == TypeKind.VARIANT;
    }
}
