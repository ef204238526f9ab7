package io.lakehouse.planner.statement;

import java.util.List;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * Builds the parts of the queries that statements run for themselves. Names in them are exact, and never become text.
 */
public final class Nodes {
    private static final SqlParserPos NOWHERE = SqlParserPos.ZERO;

    private Nodes() {}

    public static SqlNode name(List<String> parts) {
        return new SqlIdentifier(parts, NOWHERE);
    }

    public static SqlNode name(String... parts) {
        return name(List.of(parts));
    }

    public static SqlNode number(int value) {
        return SqlLiteral.createExactNumeric(Integer.toString(value), NOWHERE);
    }

    public static SqlNode trueValue() {
        return SqlLiteral.createBoolean(true, NOWHERE);
    }

    public static SqlNode nullValue() {
        return SqlLiteral.createNull(NOWHERE);
    }

    public static boolean isDefault(SqlNode value) {
        return value.getKind() == SqlKind.DEFAULT;
    }

    public static SqlNode as(SqlNode node, String alias) {
        return SqlStdOperatorTable.AS.createCall(NOWHERE, node, name(alias));
    }

    public static SqlNode isNull(SqlNode value) {
        return SqlStdOperatorTable.IS_NULL.createCall(NOWHERE, value);
    }

    public static SqlNode isNotNull(SqlNode value) {
        return SqlStdOperatorTable.IS_NOT_NULL.createCall(NOWHERE, value);
    }

    public static SqlNode equal(SqlNode left, SqlNode right) {
        return SqlStdOperatorTable.EQUALS.createCall(NOWHERE, left, right);
    }

    public static SqlNode exists(SqlNode query) {
        return SqlStdOperatorTable.EXISTS.createCall(NOWHERE, query);
    }

    public static SqlNode lateral(SqlNode query) {
        return SqlStdOperatorTable.LATERAL.createCall(NOWHERE, query);
    }

    public static SqlNode choice(List<SqlNode> conditions, List<SqlNode> results, SqlNode otherwise) {
        if (conditions.isEmpty()) {
            return otherwise;
        }
        return new SqlCase(
                NOWHERE, null, new SqlNodeList(conditions, NOWHERE), new SqlNodeList(results, NOWHERE), otherwise);
    }

    public static SqlNode select(List<SqlNode> items, @Nullable SqlNode from, @Nullable SqlNode where) {
        SqlNodeList list = new SqlNodeList(items, NOWHERE);
        return new SqlSelect(NOWHERE, null, list, from, where, null, null, null, null, null, null, null, null);
    }

    public static SqlNode join(SqlNode left, JoinType type, SqlNode right, SqlNode condition) {
        return join(left, type, right, JoinConditionType.ON, condition);
    }

    public static SqlNode crossJoin(SqlNode left, SqlNode right) {
        return join(left, JoinType.CROSS, right, JoinConditionType.NONE, null);
    }

    private static SqlNode join(
            SqlNode left, JoinType type, SqlNode right, JoinConditionType conditionType, @Nullable SqlNode condition) {
        SqlLiteral natural = SqlLiteral.createBoolean(false, NOWHERE);
        return new SqlJoin(
                NOWHERE, left, natural, type.symbol(NOWHERE), right, conditionType.symbol(NOWHERE), condition);
    }
}
