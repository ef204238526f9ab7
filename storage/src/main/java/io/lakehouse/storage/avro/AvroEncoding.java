package io.lakehouse.storage.avro;

import io.lakehouse.storage.bytes.ByteReader;
import io.lakehouse.storage.bytes.Damage;
import org.apache.avro.Schema;

/** The parts of Avro's binary encoding that reading and skipping share. */
final class AvroEncoding {
    /** Nulls and empty records take no bytes, so a count may pass the bytes that are left, but only by this much. */
    private static final int MAX_EMPTY_ITEMS = 1 << 12;

    private AvroEncoding() {}

    /** Reads the branch of a field's union, if it has one, and tells whether a value follows. */
    static boolean readPresence(AvroField field, ByteReader input) {
        if (field.branches().isEmpty()) {
            return true;
        }
        long branch = input.readZigZag();
        Damage.check(branch >= 0 && branch < field.branches().size(), "a union has no such branch");
        return field.branches().get((int) branch) != Schema.Type.NULL;
    }

    /** The number of items in the next run of an array or map; 0 at its end. */
    static int readItemCount(ByteReader input) {
        long count = input.readZigZag();
        if (count < 0) {
            // A negative count is followed by the size of its items.
            input.readZigZag();
            count = -count;
        }
        checkCount(count, input);
        return (int) count;
    }

    static void checkCount(long count, ByteReader input) {
        Damage.check(
                count >= 0 && count <= (long) input.remaining() + MAX_EMPTY_ITEMS, "a count is larger than its block");
    }

    static void skip(AvroField field, ByteReader input) {
        if (!readPresence(field, input)) {
            return;
        }
        switch (field.schema().getType()) {
            case NULL, UNION -> {}
            case BOOLEAN -> input.take(1);
            case INT, LONG, ENUM -> input.readVarLong();
            case FLOAT -> input.take(Float.BYTES);
            case DOUBLE -> input.take(Double.BYTES);
            case STRING, BYTES -> input.take(input.readZigZag());
            case FIXED -> input.take(field.schema().getFixedSize());
            case RECORD -> skipChildren(field, input);
            case ARRAY, MAP -> {
                for (int count = readItemCount(input); count > 0; count = readItemCount(input)) {
                    for (int i = 0; i < count; i++) {
                        skipChildren(field, input);
                    }
                }
            }
        }
    }

    private static void skipChildren(AvroField field, ByteReader input) {
        for (int i = 0; i < field.children().size(); i++) {
            skip(field.children().get(i), input);
        }
    }
}
