package io.lakehouse.execution.function.arithmetic;

import io.lakehouse.execution.function.Arguments;
import io.lakehouse.execution.function.Binding;
import io.lakehouse.execution.function.DecimalRules;
import io.lakehouse.execution.function.Resolver;
import io.lakehouse.execution.function.TypeRules;
import io.lakehouse.execution.function.kernel.Forms;
import io.lakehouse.execution.function.kernel.Kernel;
import io.lakehouse.execution.function.kernel.Kernels;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses the types and kernel of an arithmetic operator on numbers. */
public final class NumericOperator implements Resolver {
    public static final Resolver ADD = new NumericOperator(
            ExactArithmetic.ADD,
            FloatingArithmetic::add,
            (left, right) -> aligned(left, right, DecimalRules.addition(left, right), ExactArithmetic.ADD));
    public static final Resolver SUBTRACT = new NumericOperator(
            ExactArithmetic.SUBTRACT,
            FloatingArithmetic::subtract,
            (left, right) -> aligned(left, right, DecimalRules.addition(left, right), ExactArithmetic.SUBTRACT));
    public static final Resolver MULTIPLY = new NumericOperator(
            ExactArithmetic.MULTIPLY,
            FloatingArithmetic::multiply,
            (left, right) ->
                    new Binding(List.of(left, right), DecimalRules.product(left, right), ExactArithmetic.MULTIPLY));
    public static final Resolver DIVIDE = new NumericOperator(
            ExactArithmetic.DIVIDE_INTEGERS,
            FloatingArithmetic::divide,
            (left, right) -> new Binding(
                    List.of(left, right), DecimalRules.quotient(left, right), ExactArithmetic.DIVIDE_DECIMALS));
    public static final Resolver REMAINDER = new NumericOperator(
            ExactArithmetic.REMAINDER,
            FloatingArithmetic::remainder,
            (left, right) -> aligned(left, right, DecimalRules.remainder(left, right), ExactArithmetic.REMAINDER));

    /** Unary minus, on intervals too. */
    public static final Resolver NEGATE = Forms.common(
            1,
            1,
            NumericOperator::isSigned,
            call -> call.resultType().kind().isFloatingPoint()
                    ? FloatingArithmetic.negate(call)
                    : ExactArithmetic.negate(call));

    /** Unary plus. */
    public static final Resolver KEEP_SIGN = Forms.common(1, 1, NumericOperator::isSigned, Kernels.RELABEL);

    private final Kernel integers;
    private final Kernel floatingPoint;
    private final BiFunction<DataType, DataType, Binding> decimals;

    private NumericOperator(Kernel integers, Kernel floatingPoint, BiFunction<DataType, DataType, Binding> decimals) {
        this.integers = integers;
        this.floatingPoint = floatingPoint;
        this.decimals = decimals;
    }

    @Override
    public @Nullable Binding resolve(Arguments arguments) {
        DataType type = TypeRules.commonSupertype(arguments.types()).orElse(null);
        if (type == null || arguments.count() != 2) {
            return null;
        }
        return switch (type.kind()) {
            case NULL -> Forms.allAs(DataType.INTEGER, arguments, DataType.INTEGER, integers);
            case TINYINT, SMALLINT, INTEGER, BIGINT -> Forms.allAs(type, arguments, type, integers);
            case REAL, DOUBLE -> Forms.allAs(type, arguments, type, floatingPoint);
            case DECIMAL ->
                decimals.apply(DecimalRules.asDecimal(arguments.type(0)), DecimalRules.asDecimal(arguments.type(1)));
            default -> null;
        };
    }

    private static Binding aligned(DataType left, DataType right, DataType result, Kernel kernel) {
        List<DataType> operands = Stream.of(left, right)
                .map(type -> DecimalRules.withDigits(DecimalRules.integerDigits(type), result.scale()))
                .toList();
        return new Binding(operands, result, kernel);
    }

    /** Whether a value of this kind has a sign. An untyped NULL may. */
    public static boolean isSigned(TypeKind kind) {
        return kind.isNumeric() || kind.isInterval() || kind == TypeKind.NULL;
    }
}
