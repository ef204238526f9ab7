package io.lakehouse.storage.hudi.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.hudi.config.TableShape;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BytesVector;
import java.util.Arrays;
import java.util.List;

/**
 * Hudi joins the columns of a key as {@code a:1,b:2} and escapes nothing. Rows with different values could so get one
 * key, and the later would replace the earlier.
 */
final class AmbiguousKeys {
    private AmbiguousKeys() {}

    /** Refuses a value that reads as a null, as an empty string, or as the start of the next column. */
    static void check(TableShape shape, Batch rows) {
        List<String> names = shape.config().keyFields();
        if (names.size() < 2) {
            return;
        }
        for (int i = 0; i < names.size(); i++) {
            if (rows.column(shape.schema().indexOf(names.get(i))).flatten() instanceof BytesVector values) {
                boolean isLast = i == names.size() - 1;
                byte[] nextLabel = isLast ? new byte[0] : ("," + names.get(i + 1) + ":").getBytes(UTF_8);
                for (int row = 0; row < rows.size(); row++) {
                    if (!values.isNull(row)
                            && (isPlaceholder(values, row) || (!isLast && contains(values, row, nextLabel)))) {
                        throw new LakehouseException(
                                ErrorCode.INVALID_ARGUMENT,
                                "The key column " + names.get(i) + " of " + shape.name() + " cannot hold '"
                                        + values.string(row) + "': Hudi would give other values the same record key");
                    }
                }
            }
        }
    }

    private static boolean isPlaceholder(BytesVector values, int row) {
        return spells(values, row, KeyGenerator.NULL_PART) || spells(values, row, KeyGenerator.EMPTY_PART);
    }

    private static boolean spells(BytesVector values, int row, byte[] text) {
        return values.length(row) == text.length && contains(values, row, text);
    }

    private static boolean contains(BytesVector values, int row, byte[] text) {
        byte[] data = values.data();
        int last = values.offsets()[row + 1] - text.length;
        for (int start = values.offsets()[row]; start <= last; start++) {
            if (data[start] == text[0] && Arrays.equals(data, start, start + text.length, text, 0, text.length)) {
                return true;
            }
        }
        return false;
    }
}
