package io.lakehouse.planner.analysis;

import io.lakehouse.planner.algebra.TypeFactory;
import io.lakehouse.planner.syntax.Form;
import io.lakehouse.planner.syntax.FormNode;
import io.lakehouse.planner.syntax.Places;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.Suggestions;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Names;
import io.lakehouse.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * One column of a select list, after {@code *} is expanded: an expression, or else a column of the input.
 *
 * @param aliased whether the name was given with AS
 */
record SelectItem(String name, boolean aliased, SqlNode node, Namespace.@Nullable Column column) {
    /** The items that a select list stands for. */
    static List<SelectItem> expand(List<SqlNode> list, Scope scope) {
        List<SelectItem> items = new ArrayList<>();
        for (SqlNode node : list) {
            Form form = FormNode.formOf(node);
            if (form instanceof Form.Star star) {
                items.addAll(star(star, node, scope));
            } else if (node instanceof SqlIdentifier name && name.isStar()) {
                List<String> qualifier = name.names.subList(0, name.names.size() - 1);
                items.addAll(star(new Form.Star(qualifier, List.of(), Map.of()), node, scope));
            } else if (node.getKind() == SqlKind.AS) {
                SqlCall as = (SqlCall) node;
                items.add(new SelectItem(as.<SqlIdentifier>operand(1).getSimple(), true, as.operand(0), null));
            } else if (form instanceof Form.Unnamed unnamed) {
                items.add(new SelectItem(nameOf(unnamed.value(), unnamed.text()), false, unnamed.value(), null));
            } else if (!(form instanceof Form.DistinctOn)) {
                items.add(new SelectItem(nameOf(node, "column" + (items.size() + 1)), false, node, null));
            }
            QuerySize.checkColumns(items.size(), node);
        }
        return items;
    }

    RexNode bind(ExpressionBinder binder) {
        return column == null ? binder.bind(node) : binder.scope().reference(column);
    }

    /** A plain column keeps its origin and, unless it is aliased, the spelling that its table gives it. */
    Label label(Scope scope) {
        Namespace.Column source = column;
        if (source == null && node instanceof SqlIdentifier identifier) {
            Scope.Match match = scope.findHere(identifier.names, identifier);
            source = match != null && match.length() == identifier.names.size() ? match.column() : null;
        }
        if (source == null) {
            return Label.of(name);
        }
        return aliased ? source.label().renamed(name) : source.label();
    }

    /** A column, a field, or a cast of one is named after it. Anything else is named by its text. */
    private static String nameOf(SqlNode value, String text) {
        Form form = FormNode.formOf(value);
        if (form instanceof Form.Cast cast) {
            return nameOf(cast.value(), text);
        }
        if (form instanceof Form.JsonCast cast) {
            return nameOf(cast.value(), text);
        }
        if (form instanceof Form.Shortened shortened) {
            return nameOf(shortened.text(), text);
        }
        if (form instanceof Form.Member member) {
            return member.name();
        }
        return value instanceof SqlIdentifier name ? name.names.get(name.names.size() - 1) : text;
    }

    private static List<SelectItem> star(Form.Star star, SqlNode place, Scope scope) {
        List<Namespace.Column> columns = star.qualifier().isEmpty()
                ? scope.names().columns()
                : scope.names().columnsOf(star.qualifier());
        if (scope.names().items().isEmpty()) {
            throw Places.error(ErrorCode.INVALID_STATEMENT, place, "SELECT * needs a FROM clause");
        }
        scope.context().analysis().noteStar();
        List<SelectItem> items = new ArrayList<>();
        if (columns == null) {
            items.addAll(fields(new SqlIdentifier(star.qualifier(), place.getParserPosition()), scope));
        } else {
            columns.stream()
                    .filter(column -> !column.hidden())
                    .forEach(column -> items.add(new SelectItem(column.name(), false, place, column)));
        }
        star.replaced().forEach((name, value) -> {
            String actual = existing(name, items, place);
            items.replaceAll(item -> item.name().equals(actual) ? new SelectItem(actual, true, value, null) : item);
        });
        for (String name : star.excluded()) {
            String actual = existing(name, items, place);
            items.removeIf(item -> item.name().equals(actual));
        }
        return items;
    }

    /** The items of {@code struct.*}. */
    private static List<SelectItem> fields(SqlIdentifier struct, Scope scope) {
        Scope.Match match = scope.findHere(struct.names, struct);
        DataType type = match == null ? null : TypeFactory.typeOf(new ExpressionBinder(scope, "SELECT").bind(struct));
        if (type == null || type.kind() != TypeKind.STRUCT) {
            throw Places.error(
                    ErrorCode.COLUMN_NOT_FOUND,
                    struct,
                    "No table or struct here is called '" + String.join(".", struct.names) + "'");
        }
        return type.children().stream()
                .map(field -> new SelectItem(
                        field.name(),
                        false,
                        new Form.Member(struct, field.name()).at(struct.getParserPosition()),
                        null))
                .toList();
    }

    private static String existing(String name, List<SelectItem> items, SqlNode place) {
        List<String> names = items.stream().map(SelectItem::name).distinct().toList();
        int index = Places.at(place, () -> Names.indexOf(names, name));
        if (index < 0) {
            throw Places.error(
                    ErrorCode.COLUMN_NOT_FOUND,
                    place,
                    "Column '" + name + "' is not one of those of *." + Suggestions.didYouMean(name, names));
        }
        return names.get(index);
    }
}
