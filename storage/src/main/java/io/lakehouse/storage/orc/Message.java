package io.lakehouse.storage.orc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.storage.bytes.ByteReader;
import io.lakehouse.storage.bytes.Damage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A Protocol Buffers message, split into its fields by their numbers. An absent field reads as zero or as empty. */
final class Message {
    private static final int WIRE_TYPE_BITS = 3;
    private static final int VARINT = 0;
    private static final int FIXED_64 = 1;
    private static final int LENGTH_DELIMITED = 2;
    private static final int FIXED_32 = 5;

    /** The bytes of each occurrence of each field. */
    private final Map<Long, List<ByteReader>> fields = new HashMap<>();

    Message(ByteReader input) {
        while (input.remaining() > 0) {
            long key = input.readVarLong();
            long length = switch ((int) key & ((1 << WIRE_TYPE_BITS) - 1)) {
                case VARINT -> varIntLength(input.duplicate());
                case FIXED_64 -> Long.BYTES;
                case LENGTH_DELIMITED -> input.readVarLong();
                case FIXED_32 -> Integer.BYTES;
                default -> throw Damage.of("its metadata cannot be parsed");
            };
            fields.computeIfAbsent(key >>> WIRE_TYPE_BITS, number -> new ArrayList<>())
                    .add(input.slice(length));
        }
    }

    private static int varIntLength(ByteReader input) {
        int start = input.position();
        input.readVarLong();
        return input.position() - start;
    }

    boolean has(int field) {
        return fields.containsKey((long) field);
    }

    long number(int field) {
        return has(field) ? last(field).readVarLong() : 0;
    }

    /** A number that must be a count or a size. */
    int size(int field) {
        return has(field) ? last(field).readVarSize() : 0;
    }

    /** A repeated field, packed or not. */
    List<Integer> sizes(int field) {
        List<Integer> sizes = new ArrayList<>();
        all(field).forEach(bytes -> {
            while (bytes.remaining() > 0) {
                sizes.add(bytes.readVarSize());
            }
        });
        return sizes;
    }

    String text(int field) {
        return decode(last(field));
    }

    List<String> texts(int field) {
        return all(field).map(Message::decode).toList();
    }

    Message message(int field) {
        return new Message(last(field));
    }

    List<Message> messages(int field) {
        return all(field).map(Message::new).toList();
    }

    /** A repeated field of messages that are each a name and a value. */
    Map<String, String> pairs(int field) {
        Map<String, String> pairs = new LinkedHashMap<>();
        messages(field).forEach(pair -> pairs.put(pair.text(1), pair.text(2)));
        return Collections.unmodifiableMap(pairs);
    }

    private Stream<ByteReader> all(int field) {
        return fields.getOrDefault((long) field, List.of()).stream().map(ByteReader::duplicate);
    }

    private ByteReader last(int field) {
        return all(field).reduce((earlier, later) -> later).orElseGet(() -> new ByteReader(new byte[0]));
    }

    private static String decode(ByteReader bytes) {
        return new String(bytes.array(), bytes.position(), bytes.remaining(), UTF_8);
    }
}
