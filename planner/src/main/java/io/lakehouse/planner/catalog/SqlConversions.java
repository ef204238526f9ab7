package io.lakehouse.planner.catalog;

import io.lakehouse.execution.function.cast.ValueCast;
import io.lakehouse.execution.function.temporal.FormatFunctions;
import io.lakehouse.planner.parser.Parser;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.plain.option.Conversions;
import io.lakehouse.storage.text.TemporalText;
import io.lakehouse.storage.type.DataType;
import java.time.ZoneId;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lends the readers of files the casts, type names and date patterns of SQL. */
public record SqlConversions(ZoneId zone) implements Conversions {
    @Override
    public DataType type(String name) {
        try {
            return Parser.parseType(name);
        } catch (LakehouseException e) {
            String reason = e.getMessage().replaceFirst("^Line \\d+, column \\d+: ", "");
            throw new LakehouseException(ErrorCode.INVALID_ARGUMENT, "'" + name + "' is not a type. " + reason, e);
        }
    }

    @Override
    public @Nullable Object cast(String text, DataType type) {
        return ValueCast.tryCast(DataType.VARCHAR, type, text, zone);
    }

    @Override
    public Function<String, TemporalText.@Nullable Parsed> dateParser(String pattern) {
        return FormatFunctions.reader(pattern);
    }
}
