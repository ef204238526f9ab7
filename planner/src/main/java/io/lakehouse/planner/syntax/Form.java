package io.lakehouse.planner.syntax;

import io.lakehouse.storage.type.DataType;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** A part of a query for which Calcite has no node, or none that keeps what was written. See {@link FormNode}. */
public sealed interface Form {
    /** This form as a node of Calcite's syntax tree. */
    default SqlNode at(SqlParserPos position) {
        return new FormNode(this, position);
    }

    /** This form as a node that no text stands for. */
    default SqlNode node() {
        return at(SqlParserPos.ZERO);
    }

    /** A boxed value of a type. */
    record Constant(DataType type, @Nullable Object value) implements Form {}

    /** An interval with both months and a time. No type holds one, so it can only be added or subtracted. */
    record MixedInterval(int months, long micros) implements Form {}

    /** {@code CAST}, {@code ::} and typed literals, or {@code TRY_CAST}. */
    record Cast(SqlNode value, DataType type, boolean nullOnFailure) implements Form {}

    /** A cast to JSON, which is held as text: text is checked, and any other value is written as JSON. */
    record JsonCast(SqlNode value, boolean nullOnFailure) implements Form {}

    /** The leading characters of a text, as a cast to VARCHAR(n) keeps them. */
    record Shortened(SqlNode text, int length) implements Form {}

    /** {@code (parameters) -> body}, as the argument of a function. */
    record Lambda(List<String> parameters, SqlNode body) implements Form {}

    /** {@code ARRAY(query)}. */
    record ArrayOfQuery(SqlNode query) implements Form {}

    /** The count of {@code FETCH .. WITH TIES}. */
    record WithTies(SqlNode count) implements Form {}

    /** {@code value.name}, where the value is not itself a dotted name. */
    record Member(SqlNode value, String name) implements Form {}

    /** {@code value[index]}. */
    record Subscript(SqlNode value, SqlNode index) implements Form {}

    /** {@code ROW(..)} or a struct literal; the names are empty where the fields have none. */
    record Row(List<SqlNode> values, List<String> names) implements Form {}

    /** {@code CASE operand WHEN ..}, which names its operand once. */
    record SimpleCase(
            SqlNode operand,
            List<SqlNode> whens,
            List<SqlNode> thens,
            @Nullable SqlNode otherwise) implements Form {}

    /**
     * A call of a function of any kind; {@code count(*)} has no arguments.
     *
     * @param jdbcEscape whether it was written in {@code {fn ..}}, where some names mean something else
     */
    record Call(String name, List<SqlNode> arguments, Modifiers modifiers, boolean jdbcEscape) implements Form {
        public static Call of(String name, List<SqlNode> arguments) {
            return new Call(name, arguments, Modifiers.NONE, false);
        }
    }

    /**
     * What may go with the arguments of an aggregate or window function.
     *
     * @param withinGroup whether the order was written in {@code WITHIN GROUP (..)}
     */
    record Modifiers(
            boolean distinct,
            List<SqlNode> orderBy,
            boolean withinGroup,
            boolean ignoreNulls,
            @Nullable SqlNode filter,
            @Nullable Window over) {
        public static final Modifiers NONE = new Modifiers(false, List.of(), false, false, null, null);
    }

    /** One declaration of a WINDOW clause. */
    record NamedWindow(String name, Window window) implements Form {}

    /** A select item with no alias, and its text, which becomes its label. */
    record Unnamed(SqlNode value, String text) implements Form {}

    /** {@code [qualifier.]* [EXCLUDE (excluded)] [REPLACE (value AS name, ..)]}. */
    record Star(List<String> qualifier, List<String> excluded, Map<String, SqlNode> replaced) implements Form {}

    /** {@code DISTINCT ON (keys)}, which stands first in a select list. */
    record DistinctOn(List<SqlNode> keys) implements Form {}

    /** The ALL of {@code GROUP BY ALL}. */
    record AllColumns() implements Form {}

    /** A table at a past version. */
    record TableAsOf(QualifiedName name, AsOf asOf) implements Form {}

    /** A function in FROM, such as UNNEST. The names of named arguments are in lower case. */
    record TableFunction(String name, List<SqlNode> arguments, Map<String, SqlNode> named, boolean withOrdinality)
            implements Form {}

    /** An expression that sees only the FROM item with this alias. Statements build it; it has no syntax. */
    record OnlyIn(String alias, SqlNode value) implements Form {}

    /** An expression of a clause that allows no aggregate or window function, wherever a statement puts it. */
    record InClause(String clauseName, SqlNode value) implements Form {}

    /** An expression that sees every FROM item but the one with this alias. Statements build it too. */
    record Without(String alias, SqlNode value) implements Form {}
}
