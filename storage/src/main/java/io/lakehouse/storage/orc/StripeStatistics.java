package io.lakehouse.storage.orc;

import io.lakehouse.storage.bytes.ByteReader;
import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Layout;
import io.lakehouse.storage.type.TypeKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The statistics of one stripe. Bounds are taken only for integers, dates and strings: writers have let NaN into those
 * of floating-point columns, and have got those of decimals and timestamps wrong.
 */
final class StripeStatistics {
    private static final int COLUMNS = 1;
    private static final int VALUE_COUNT = 1;
    private static final int INTEGERS = 2;
    private static final int STRINGS = 4;
    private static final int DATES = 7;
    private static final int MINIMUM = 1;
    private static final int MAXIMUM = 2;
    private static final char REPLACEMENT_CHARACTER = '\uFFFD';

    private final FileTail tail;
    private final List<Message> columns;
    private final int rowCount;

    StripeStatistics(FileTail tail, FileTail.StripeLocation stripe) {
        this.tail = tail;
        this.columns = tail.fetchStatistics(stripe)
                .map(stored -> stored.messages(COLUMNS))
                .orElse(List.of());
        this.rowCount = stripe.rowGroup().rowCount();
    }

    /** For a field that is in no list or map. */
    ColumnStatistics of(OrcField field, DataType wanted) {
        if (field.column() >= columns.size() || !field.children().isEmpty() || wanted.kind() == TypeKind.NULL) {
            return ColumnStatistics.UNKNOWN;
        }
        Message stored = columns.get(field.column());
        boolean counted = stored.has(VALUE_COUNT) && stored.size(VALUE_COUNT) <= rowCount;
        return new ColumnStatistics(
                bound(stored, MINIMUM, field, wanted),
                bound(stored, MAXIMUM, field, wanted),
                false,
                rowCount,
                counted ? rowCount - stored.size(VALUE_COUNT) : ColumnStatistics.UNKNOWN_COUNT,
                ColumnStatistics.UNKNOWN_COUNT);
    }

    private @Nullable Object bound(Message column, int which, OrcField field, DataType wanted) {
        TypeKind kind = field.type().kind();
        if (kind == TypeKind.VARCHAR && wanted.kind() == kind && field.kind() != OrcField.Kind.CHAR) {
            Message strings = column.message(STRINGS);
            boolean sound = tail.hasSoundStringBounds()
                    && strings.has(which)
                    && strings.text(which).indexOf(REPLACEMENT_CHARACTER) < 0;
            return sound ? strings.text(which) : null;
        }
        boolean date = kind == TypeKind.DATE && wanted.kind() == kind && !tail.hasLegacyCalendar();
        Message numbers = column.message(date ? DATES : INTEGERS);
        if (!numbers.has(which) || !(date || (kind.isInteger() && wanted.kind().isInteger()))) {
            return null;
        }
        long value = ByteReader.decodeZigZag(numbers.number(which));
        if (wanted.layout() == Layout.LONG) {
            return value;
        }
        return value == (int) value ? (Object) (int) value : null;
    }
}
