package io.lakehouse.execution.function.window;

import io.lakehouse.execution.function.Arguments;
import io.lakehouse.execution.function.Binding;
import io.lakehouse.execution.function.FunctionDefinition;
import io.lakehouse.execution.function.FunctionImplementation;
import io.lakehouse.execution.function.TypeRules;
import io.lakehouse.storage.type.DataType;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The functions that can only be called over a window. */
public enum WindowFunction implements FunctionImplementation {
    ROW_NUMBER,
    RANK,
    DENSE_RANK,
    PERCENT_RANK,
    CUME_DIST,
    NTILE,
    LAG,
    LEAD,
    FIRST_VALUE,
    LAST_VALUE,
    NTH_VALUE;

    private static final String SHIFT_PARAMETERS = "value [, offset [, default]]";

    public static List<FunctionDefinition> definitions() {
        return Arrays.stream(values())
                .map(function -> function.define().build())
                .toList();
    }

    private FunctionDefinition.Builder define() {
        FunctionDefinition.Builder builder = FunctionDefinition.window(name().toLowerCase(Locale.ROOT));
        return switch (this) {
            case ROW_NUMBER ->
                builder.describe("", "The row's position in its partition, from 1.")
                        .form(List.of(), DataType.BIGINT, this);
            case RANK ->
                builder.describe("", "The position of the row's first peer.").form(List.of(), DataType.BIGINT, this);
            case DENSE_RANK -> builder.describe("", "The rank, without gaps.").form(List.of(), DataType.BIGINT, this);
            case PERCENT_RANK ->
                builder.describe("", "(rank - 1) / (rows - 1).").form(List.of(), DataType.DOUBLE, this);
            case CUME_DIST ->
                builder.describe("", "The share of the partition up to the row's last peer.")
                        .form(List.of(), DataType.DOUBLE, this);
            case NTILE ->
                builder.describe("buckets", "The row's bucket, from 1, with buckets as equal as can be.")
                        .form(List.of(DataType.BIGINT), DataType.BIGINT, this);
            case LAG ->
                builder.describe(SHIFT_PARAMETERS, "The value of an earlier row in the partition.")
                        .resolver(this::bindShift);
            case LEAD ->
                builder.describe(SHIFT_PARAMETERS, "The value of a later row in the partition.")
                        .resolver(this::bindShift);
            case FIRST_VALUE ->
                builder.describe("value", "The value of the frame's first row.")
                        .resolver(arguments -> bindPick(arguments, 1));
            case LAST_VALUE ->
                builder.describe("value", "The value of the frame's last row.")
                        .resolver(arguments -> bindPick(arguments, 1));
            case NTH_VALUE ->
                builder.describe("value, n", "The value of the frame's row n, counted from 1.")
                        .resolver(arguments -> bindPick(arguments, 2));
        };
    }

    private @Nullable Binding bindShift(Arguments arguments) {
        if (arguments.count() != 3) {
            return arguments.count() == 1 ? bindPick(arguments, 1) : bindPick(arguments, 2);
        }
        return TypeRules.commonSupertype(arguments.type(0), arguments.type(2))
                .filter(type -> TypeRules.canCoerce(arguments.type(1), DataType.BIGINT))
                .map(type -> new Binding(List.of(type, DataType.BIGINT, type), type, this))
                .orElse(null);
    }

    /** A value of any type, and perhaps a count. */
    private @Nullable Binding bindPick(Arguments arguments, int count) {
        if (arguments.count() != count || (count == 2 && !TypeRules.canCoerce(arguments.type(1), DataType.BIGINT))) {
            return null;
        }
        return new Binding(List.of(arguments.type(0), DataType.BIGINT).subList(0, count), arguments.type(0), this);
    }
}
