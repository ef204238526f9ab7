package io.lakehouse.execution.function.collection;

import static io.lakehouse.storage.type.DataType.BIGINT;
import static io.lakehouse.storage.type.DataType.BOOLEAN;
import static io.lakehouse.storage.type.DataType.DATE;

import io.lakehouse.execution.function.Arguments;
import io.lakehouse.execution.function.Binding;
import io.lakehouse.execution.function.TypeRules;
import io.lakehouse.execution.function.kernel.ExactNumbers;
import io.lakehouse.execution.function.kernel.Forms;
import io.lakehouse.execution.function.kernel.Kernels;
import io.lakehouse.execution.function.kernel.Row;
import io.lakehouse.execution.function.kernel.SizeLimits;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Timestamps;
import io.lakehouse.storage.type.TypeKind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The {@code sequence} function. */
final class Sequences {
    private Sequences() {}

    static @Nullable Binding resolve(Arguments arguments) {
        if (arguments.count() < 2 || arguments.count() > 3) {
            return null;
        }
        DataType type =
                TypeRules.commonSupertype(arguments.type(0), arguments.type(1)).orElse(BOOLEAN);
        DataType step = arguments.count() == 3 ? arguments.type(2) : DataType.NULL;
        if (TypeRules.canCoerce(type, BIGINT)) {
            type = BIGINT;
            step = BIGINT;
        } else if (!TypeRules.isDateOrTimestamp(type.kind())
                || !(step.kind().isInterval() || (arguments.count() == 2 && type.equals(DATE)))) {
            return null;
        }
        return Forms.checked(
                arguments,
                List.of(type, type, step).subList(0, arguments.count()),
                DataType.array(type),
                Kernels.perRow(Sequences::list));
    }

    private static List<?> list(Row row) {
        long first = row.integer(0);
        long last = row.integer(1);
        long step = row.integerOr(2, first <= last ? 1 : -1);
        if (step == 0 || (first != last && (first < last) != (step > 0))) {
            throw Kernels.invalid("The step of a sequence must lead from its first value to its last");
        }
        return row.type(0).equals(BIGINT) ? integers(first, last, step) : times(row, first, last, step);
    }

    private static List<Long> integers(long first, long last, long step) {
        BigInteger steps =
                BigInteger.valueOf(last).subtract(BigInteger.valueOf(first)).divide(BigInteger.valueOf(step));
        int count = SizeLimits.checkElements(
                steps.min(BigInteger.valueOf(Integer.MAX_VALUE)).longValue() + 1);
        return IntStream.range(0, count).mapToObj(i -> first + i * step).toList();
    }

    /** Each value is reckoned from the first, so that a short month does not pull the later ones back. */
    private static List<Object> times(Row row, long first, long last, long step) {
        List<Object> values = new ArrayList<>();
        long value = first;
        while (step > 0 ? value <= last : value >= last) {
            SizeLimits.checkElements(values.size() + 1L);
            values.add(ExactNumbers.box(BigDecimal.valueOf(value), row.type(0)));
            value = advance(row, first, Math.multiplyExact(step, values.size()));
        }
        return values;
    }

    private static long advance(Row row, long first, long amount) {
        TypeKind kind = row.type(0).kind();
        TypeKind stepKind = row.count() == 3 ? row.type(2).kind() : TypeKind.BIGINT;
        if (stepKind == TypeKind.INTERVAL_YEAR_MONTH) {
            return kind == TypeKind.DATE
                    ? LocalDate.ofEpochDay(first).plusMonths(amount).toEpochDay()
                    : Timestamps.fromDateTime(
                            kind, Timestamps.toDateTime(kind, first, row.zone()).plusMonths(amount), row.zone());
        }
        if (stepKind == TypeKind.INTERVAL_DAY_TIME && kind == TypeKind.DATE) {
            if (amount % Timestamps.MICROS_PER_DAY != 0) {
                throw Kernels.invalid("The step of a sequence of dates must be whole days");
            }
            return first + amount / Timestamps.MICROS_PER_DAY;
        }
        return Math.addExact(first, Math.multiplyExact(amount, kind.isNanosecond() ? Timestamps.NANOS_PER_MICRO : 1));
    }
}
