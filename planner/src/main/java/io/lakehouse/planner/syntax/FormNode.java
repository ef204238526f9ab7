package io.lakehouse.planner.syntax;

import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.SqlWriter;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.Litmus;
import org.jspecify.annotations.Nullable;

/** Carries a {@link Form} in Calcite's syntax tree. Calcite's visitors do not see the nodes inside the form. */
public final class FormNode extends SqlCall {
    private static final SqlOperator OPERATOR = new SqlSpecialOperator("FORM", SqlKind.OTHER);

    private final Form form;

    FormNode(Form form, SqlParserPos position) {
        super(position);
        this.form = form;
    }

    /** The form that a node carries, or null for one of Calcite's own nodes. */
    public static @Nullable Form formOf(SqlNode node) {
        return node instanceof FormNode carrier ? carrier.form : null;
    }

    @Override
    public SqlOperator getOperator() {
        return OPERATOR;
    }

    @Override
    public List<SqlNode> getOperandList() {
        return List.of();
    }

    @Override
    public SqlNode clone(SqlParserPos position) {
        return new FormNode(form, position);
    }

    @Override
    public boolean equalsDeep(@Nullable SqlNode other, Litmus litmus) {
        return litmus.check(other instanceof FormNode carrier && form.equals(carrier.form), "{} != {}", this, other);
    }

    @Override
    public void unparse(SqlWriter writer, int leftPrecedence, int rightPrecedence) {
        writer.literal(form.toString());
    }
}
