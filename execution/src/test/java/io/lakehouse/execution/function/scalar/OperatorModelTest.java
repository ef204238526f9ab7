package io.lakehouse.execution.function.scalar;

import static io.lakehouse.storage.type.DataType.BIGINT;
import static io.lakehouse.storage.type.DataType.DOUBLE;
import static io.lakehouse.storage.type.DataType.INTEGER;
import static io.lakehouse.storage.type.DataType.VARCHAR;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.execution.evaluation.Outcomes;
import io.lakehouse.execution.evaluation.Samples;
import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.execution.function.TypeRules;
import io.lakehouse.execution.function.cast.ValueCast;
import io.lakehouse.execution.function.comparison.NestedComparison;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.type.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Operators and casts against BigDecimal and the order of boxed values. */
class OperatorModelTest {
    private static final List<DataType> EXACT = List.of(
            DataType.TINYINT,
            INTEGER,
            BIGINT,
            DataType.decimal(5, 2),
            DataType.decimal(18, 4),
            DataType.decimal(30, 6),
            DataType.decimal(38, 20));

    @ParameterizedTest
    @ValueSource(strings = {"+", "-", "*", "/", "%"})
    void exactArithmeticIsRightOrFails(String operator) {
        for (DataType left : EXACT) {
            for (DataType right : EXACT) {
                List<DataType> types = List.of(left, right);
                Expression.Call call = (Expression.Call) Expressions.call(operator, Outcomes.columns(types));
                check(call, types, row -> arithmetic(call, row));
            }
        }
    }

    @Test
    void castsBetweenExactNumbersRoundOrFail() {
        for (DataType from : EXACT) {
            for (DataType to : EXACT) {
                check(
                        Expressions.cast(new Expression.Column(0, from), to),
                        List.of(from),
                        row -> row.get(0) == null ? null : fit(decimal(row.get(0)), to));
            }
            check(
                    Expressions.cast(new Expression.Column(0, from), DOUBLE),
                    List.of(from),
                    row -> row.get(0) == null ? null : Double.valueOf(row.get(0).toString()));
        }
    }

    @ParameterizedTest
    @MethodSource("flatTypes")
    void comparisonsFollowTheOrderOfValues(DataType type) {
        List<DataType> types = List.of(type, type);
        List<Expression> columns = Outcomes.columns(types);
        Map<String, IntPredicate> operators = Map.of(
                "=",
                order -> order == 0,
                "<>",
                order -> order != 0,
                "<",
                order -> order < 0,
                "<=",
                order -> order <= 0,
                ">",
                order -> order > 0,
                ">=",
                order -> order >= 0);
        operators.forEach((name, test) -> check(
                Expressions.call(name, columns),
                types,
                row -> row.contains(null) ? null : test.test(Values.compare(row.get(0), row.get(1)))));
        check(Expressions.call("is distinct from", columns), types, row -> Values.compare(row.get(0), row.get(1)) != 0);

        List<Object> items = Outcomes.rows(List.of(type), 9, 0).stream()
                .map(row -> row.get(0))
                .filter(Objects::nonNull)
                .toList();
        List<Expression> literals = items.stream()
                .<Expression>map(item -> new Expression.Literal(type, item))
                .toList();
        check(
                Expressions.in(columns.get(0), literals),
                List.of(type),
                row -> row.get(0) == null
                        ? null
                        : items.stream().anyMatch(item -> Values.compare(item, row.get(0)) == 0));
    }

    @ParameterizedTest
    @MethodSource("flatTypes")
    void textReadsBackAsTheSameValue(DataType type) {
        if (type.kind() != TypeKind.VARBINARY) {
            Expression text = Expressions.cast(new Expression.Column(0, type), VARCHAR);
            check(Expressions.cast(text, type), List.of(type), row -> row.get(0));
        }
    }

    @Test
    void wideningANestedValueKeepsItsParts() {
        DataType from = DataType.array(
                DataType.struct(List.of(Field.of("a", INTEGER), Field.of("b", DataType.array(INTEGER)))));
        DataType to =
                DataType.array(DataType.struct(List.of(Field.of("x", DOUBLE), Field.of("y", DataType.array(BIGINT)))));
        check(
                Expressions.cast(new Expression.Column(0, from), to),
                List.of(from),
                row -> ValueCast.cast(from, to, row.get(0), ZoneOffset.UTC));
    }

    @Test
    void tryCastIsNullJustWhereCastFails() {
        for (DataType from : Samples.types()) {
            List<List<Object>> rows = Outcomes.rows(List.of(from), 20, 0);
            Expression input = new Expression.Column(0, from);
            for (DataType to : Samples.types().stream()
                    .filter(type -> TypeRules.canCast(from, type))
                    .toList()) {
                List<Object> strict = Outcomes.of(Expressions.cast(input, to), List.of(from), rows);
                assertThat(Outcomes.of(Expressions.tryCast(input, to), List.of(from), rows))
                        .as("%s to %s", from, to)
                        .isEqualTo(strict.stream()
                                .map(value -> Outcomes.ERROR.equals(value) ? null : value)
                                .toList());
                assertThat(TypeRules.castNeverFails(from, to) && strict.contains(Outcomes.ERROR))
                        .as("%s to %s", from, to)
                        .isFalse();
            }
        }
    }

    static Stream<DataType> flatTypes() {
        return Samples.types().stream()
                .filter(type -> !NestedComparison.isNeededFor(type) && type.kind() != TypeKind.NULL);
    }

    private static void check(Expression expression, List<DataType> types, Function<List<Object>, Object> model) {
        List<List<Object>> rows = Outcomes.rows(types, 90, 0);
        List<Object> outcomes = Outcomes.of(expression, types, rows);
        for (int i = 0; i < rows.size(); i++) {
            assertThat(outcomes.get(i))
                    .as("%s on %s %s", expression, types, rows.get(i))
                    .isEqualTo(model.apply(rows.get(i)));
        }
    }

    private static Object arithmetic(Expression.Call call, List<Object> row) {
        for (int i = 0; i < row.size(); i++) {
            if (row.get(i) != null
                    && Outcomes.ERROR.equals(
                            fit(decimal(row.get(i)), call.arguments().get(i).type()))) {
                return Outcomes.ERROR;
            }
        }
        if (row.contains(null)) {
            return null;
        }
        BigDecimal left = decimal(row.get(0));
        BigDecimal right = decimal(row.get(1));
        DataType type = call.type();
        RoundingMode division = type.kind().isInteger() ? RoundingMode.DOWN : RoundingMode.HALF_UP;
        return switch (call.name()) {
            case "+" -> fit(left.add(right), type);
            case "-" -> fit(left.subtract(right), type);
            case "*" -> fit(left.multiply(right), type);
            case "/" -> right.signum() == 0 ? Outcomes.ERROR : fit(left.divide(right, type.scale(), division), type);
            default -> right.signum() == 0 ? Outcomes.ERROR : fit(left.remainder(right), type);
        };
    }

    private static BigDecimal decimal(Object value) {
        return new BigDecimal(value.toString());
    }

    private static Object fit(BigDecimal number, DataType type) {
        BigDecimal rounded = number.setScale(type.scale(), RoundingMode.HALF_UP);
        try {
            return switch (type.kind()) {
                case TINYINT -> (int) rounded.byteValueExact();
                case INTEGER -> rounded.intValueExact();
                case BIGINT -> rounded.longValueExact();
                default -> rounded.precision() <= type.precision() ? rounded : Outcomes.ERROR;
            };
        } catch (ArithmeticException e) {
            return Outcomes.ERROR;
        }
    }
}
