package io.lakehouse.planner.parser;

import io.lakehouse.planner.syntax.Form;
import io.lakehouse.planner.syntax.Window;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** OVER clauses and the WINDOW clause. Calcite's own grammar has no GROUPS frames. */
final class WindowParser {
    private final Grammar grammar;
    private final Cursor cursor;

    WindowParser(Grammar grammar) {
        this.grammar = grammar;
        this.cursor = grammar.cursor();
    }

    /** The window after OVER, or null if no OVER comes next. */
    @Nullable
    Window over() {
        if (!cursor.at("OVER") || !(cursor.peek(1).is("(") || cursor.peek(1).isName())) {
            return null;
        }
        cursor.next();
        return cursor.at("(") ? window() : new Window(cursor.name(), List.of(), List.of(), null);
    }

    /** What follows the keyword WINDOW. */
    SqlNodeList namedWindows() {
        SqlParserPos position = cursor.peek().position();
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        return new SqlNodeList(cursor.commaSeparated(() -> namedWindow(names)), position);
    }

    private SqlNode namedWindow(Set<String> earlierNames) {
        Lexeme first = cursor.peek();
        String name = cursor.name();
        if (!earlierNames.add(name)) {
            throw first.error("The window '" + name + "' is declared twice.");
        }
        cursor.expect("AS");
        return new Form.NamedWindow(name, window()).at(first.position());
    }

    private Window window() {
        cursor.expect("(");
        boolean named = cursor.peek().isName() && !cursor.peek().isAny("ROWS", "RANGE", "GROUPS", "PARTITION", "ORDER");
        String base = named ? cursor.name() : null;
        List<SqlNode> partitionBy =
                cursor.accept("PARTITION", "BY") ? cursor.commaSeparated(grammar::expression) : List.of();
        List<SqlNode> orderBy = cursor.at("ORDER", "BY") ? List.copyOf(grammar.orderBy()) : List.of();
        Window.Unit unit = oneOf(Window.Unit.values());
        Window.Frame frame = unit == null ? null : frame(unit);
        cursor.expect(")");
        return new Window(base, partitionBy, orderBy, frame);
    }

    private Window.Frame frame(Window.Unit unit) {
        Lexeme first = cursor.peek();
        boolean between = cursor.accept("BETWEEN");
        Window.Bound start = bound();
        Window.Bound end = Window.Bound.CURRENT_ROW;
        if (between) {
            cursor.expect("AND");
            end = bound();
        }
        if (start.side().compareTo(end.side()) > 0
                || start.equals(new Window.Bound(Window.Side.FOLLOWING, null))
                || end.equals(new Window.Bound(Window.Side.PRECEDING, null))) {
            throw first.error("The window frame starts after it ends.");
        }
        Window.Exclusion exclusion =
                cursor.accept("EXCLUDE") ? oneOf(Window.Exclusion.values()) : Window.Exclusion.NO_OTHERS;
        if (exclusion == null) {
            throw cursor.unexpected();
        }
        return new Window.Frame(unit, start, end, exclusion);
    }

    private Window.Bound bound() {
        if (cursor.accept("CURRENT", "ROW")) {
            return Window.Bound.CURRENT_ROW;
        }
        SqlNode offset = cursor.accept("UNBOUNDED") ? null : grammar.expression();
        if (cursor.accept("PRECEDING")) {
            return new Window.Bound(Window.Side.PRECEDING, offset);
        }
        cursor.expect("FOLLOWING");
        return new Window.Bound(Window.Side.FOLLOWING, offset);
    }

    /** Consumes the constant whose name, in words, comes next. */
    private <T extends Enum<T>> @Nullable T oneOf(T[] constants) {
        for (T constant : constants) {
            if (cursor.accept(constant.name().split("_", -1))) {
                return constant;
            }
        }
        return null;
    }
}
