package io.lakehouse.planner.analysis;

import io.lakehouse.execution.function.OperatorNames;
import io.lakehouse.planner.algebra.TypeFactory;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;

/** Binds a chain of {@code ||}. Taken from left to right, a long one would copy its first part once for each term. */
final class Concatenation {
    private static final int MAX_UNBALANCED_TERMS = 16;

    private final Scalars scalars;
    private final SqlCall place;

    private Concatenation(Scalars scalars, SqlCall place) {
        this.scalars = scalars;
        this.place = place;
    }

    static boolean isCall(SqlNode node) {
        return node instanceof SqlCall call && call.getOperator().getName().equals(OperatorNames.CONCATENATE);
    }

    static RexNode bind(SqlCall call, ExpressionBinder binder) {
        Deque<SqlNode> terms = new ArrayDeque<>();
        SqlNode left = call;
        while (isCall(left)) {
            terms.push(((SqlCall) left).operand(1));
            left = ((SqlCall) left).operand(0);
        }
        terms.push(left);
        List<RexNode> values = binder.bindAll(List.copyOf(terms));
        Concatenation chain = new Concatenation(binder.scalars(), call);
        if (values.size() > MAX_UNBALANCED_TERMS) {
            List<RexNode> texts = chain.asTexts(values);
            if (texts.size() == values.size() - 1) {
                return chain.balanced(texts);
            }
        }
        binder.scope().context().analysis().nesting().noteHeight(values.size() - 1, call.getParserPosition());
        return values.stream().reduce(chain::join).orElseThrow();
    }

    /** The first two terms joined, and then each other as it would be joined to text. Stops where that is no text. */
    private List<RexNode> asTexts(List<RexNode> values) {
        List<RexNode> texts = new ArrayList<>();
        for (int i = 1; i < values.size(); i++) {
            RexNode text = i == 1 ? join(values.get(0), values.get(1)) : values.get(i);
            if (i > 1 && !isText(text)) {
                text = join(Scalars.constant(DataType.VARCHAR, ""), text);
            }
            if (!isText(text)) {
                break;
            }
            texts.add(text);
        }
        return texts;
    }

    private static boolean isText(RexNode value) {
        return TypeFactory.typeOf(value).kind() == TypeKind.VARCHAR;
    }

    private RexNode balanced(List<RexNode> texts) {
        int half = texts.size() / 2;
        return half == 0
                ? texts.get(0)
                : join(balanced(texts.subList(0, half)), balanced(texts.subList(half, texts.size())));
    }

    private RexNode join(RexNode left, RexNode right) {
        return scalars.call(OperatorNames.CONCATENATE, place, left, right);
    }
}
