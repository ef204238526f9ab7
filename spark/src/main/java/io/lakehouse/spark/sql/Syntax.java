package io.lakehouse.spark.sql;

import io.lakehouse.storage.type.DataType;
import java.util.Collections;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.SqlWriter;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Makes the nodes of Calcite's syntax tree, and those for which Spark has a syntax of its own. */
final class Syntax {
    static final SqlParserPos NOWHERE = SqlParserPos.ZERO;
    static final SqlNode NULL = SqlLiteral.createNull(NOWHERE);
    static final SqlNode TRUE = SqlLiteral.createBoolean(true, NOWHERE);
    static final SqlNode FALSE = SqlLiteral.createBoolean(false, NOWHERE);

    private Syntax() {}

    static SqlNode name(String... parts) {
        return new SqlIdentifier(List.of(parts), NOWHERE);
    }

    static SqlNode text(String value) {
        return SqlLiteral.createCharString(value, NOWHERE);
    }

    static SqlNode number(long value) {
        return form(Long.toString(value));
    }

    static SqlNode apply(SqlOperator operator, SqlNode... operands) {
        return operator.createCall(NOWHERE, operands);
    }

    static SqlNode function(String name, SqlNode... arguments) {
        return function(name, List.of(arguments));
    }

    static SqlNode function(String name, List<SqlNode> arguments) {
        return form(name + "(?)", joined(",", arguments));
    }

    static SqlNode as(SqlNode node, String alias) {
        return apply(SqlStdOperatorTable.AS, node, name(alias));
    }

    static SqlNode cast(SqlNode value, DataType type) {
        return form("CAST(? AS ?)", value, Types.name(type));
    }

    static SqlNode tryCast(SqlNode value, DataType type) {
        return form("TRY_CAST(? AS ?)", value, Types.name(type));
    }

    static SqlNode not(SqlNode condition) {
        return apply(SqlStdOperatorTable.NOT, condition);
    }

    static SqlNode isNull(SqlNode value) {
        return apply(SqlStdOperatorTable.IS_NULL, value);
    }

    static SqlNode equal(SqlNode left, SqlNode right) {
        return apply(SqlStdOperatorTable.EQUALS, left, right);
    }

    static SqlNode and(List<SqlNode> conditions) {
        return conditions.isEmpty() ? TRUE : form("(?)", joined(" AND", conditions));
    }

    static SqlNode or(List<SqlNode> conditions) {
        return form("(?)", joined(" OR", conditions));
    }

    static SqlNode choice(SqlNode condition, SqlNode result, SqlNode otherwise) {
        return choice(List.of(condition), List.of(result), otherwise);
    }

    static SqlNode choice(List<SqlNode> conditions, List<SqlNode> results, SqlNode otherwise) {
        return new SqlCase(NOWHERE, null, list(conditions), list(results), otherwise);
    }

    static SqlNodeList list(List<SqlNode> nodes) {
        return new SqlNodeList(nodes, NOWHERE);
    }

    /** The nodes with a separator between them. A long chain stays flat, so it needs no deep recursion. */
    static SqlNode joined(String separator, List<SqlNode> nodes) {
        return form(
                String.join(separator + " ", Collections.nCopies(nodes.size(), "?")), nodes.toArray(SqlNode[]::new));
    }

    /** Fixed text with a node in place of each question mark. The text never comes from a user. */
    static SqlNode form(String template, SqlNode... operands) {
        return new Template(template).createCall(NOWHERE, operands);
    }

    /** Stands for a value that Spark does not have, and refuses the statement if it is ever written out. */
    static SqlNode unavailable(String what) {
        return new SqlSpecialOperator(what, SqlKind.OTHER) {
            @Override
            public void unparse(SqlWriter writer, SqlCall call, int leftPrecedence, int rightPrecedence) {
                throw Refusal.of(what);
            }
        }.createCall(NOWHERE);
    }

    /**
     * Calcite puts parentheses around every call that it takes for an expression, so this passes for a function. A text
     * that needs them has its own.
     */
    private static final class Template extends SqlSpecialOperator {
        Template(String text) {
            super(text, SqlKind.OTHER_FUNCTION, SqlOperator.MDX_PRECEDENCE);
        }

        @Override
        public void unparse(SqlWriter writer, SqlCall call, int leftPrecedence, int rightPrecedence) {
            String[] pieces = getName().split("\\?", -1);
            SqlWriter.Frame frame = writer.startList(SqlWriter.FrameTypeEnum.SIMPLE);
            writer.print(pieces[0]);
            for (int i = 1; i < pieces.length; i++) {
                writer.setNeedWhitespace(false);
                call.operand(i - 1).unparse(writer, 0, 0);
                writer.setNeedWhitespace(false);
                writer.print(pieces[i]);
            }
            writer.endList(frame);
            writer.setNeedWhitespace(true);
        }
    }
}
