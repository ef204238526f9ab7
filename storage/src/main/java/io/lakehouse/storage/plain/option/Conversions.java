package io.lakehouse.storage.plain.option;

import io.lakehouse.storage.text.TemporalText;
import io.lakehouse.storage.type.DataType;
import java.time.ZoneId;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What readers of text borrow from the SQL layer, so that a value means in a file what it means in a query. */
public interface Conversions {
    /** The zone of timestamps that name none. */
    ZoneId zone();

    /** The type with this SQL name. */
    DataType type(String name);

    /** The text as CAST boxes it, or null if it cannot be cast. */
    @Nullable
    Object cast(String text, DataType type);

    /** A parser by a pattern such as {@code %d/%m/%Y}. It gives null for text that does not match. */
    Function<String, TemporalText.@Nullable Parsed> dateParser(String pattern);
}
