package io.lakehouse.storage.variant;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.DataType;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the parts of the encoding, each with the narrowest offsets that it can have. */
final class VariantEncoder {
    private static final int MAX_DECIMAL4_DIGITS = 9;

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    private VariantEncoder() {}

    static byte[] scalar(DataType type, @Nullable Object value) {
        VariantEncoder encoder = new VariantEncoder();
        if (value == null) {
            encoder.writeHeader(Primitive.NULL);
        } else if (value instanceof Boolean truth) {
            encoder.writeHeader(truth ? Primitive.TRUE : Primitive.FALSE);
        } else if (value instanceof BigDecimal decimal) {
            encoder.writeDecimal(decimal);
        } else if (value instanceof String text) {
            encoder.writeBytes(Primitive.STRING, text.getBytes(UTF_8));
        } else if (value instanceof Bytes bytes) {
            encoder.writeBytes(Primitive.of(type.kind()), bytes.array());
        } else {
            encoder.writeNumber(Primitive.of(type.kind()), (Number) value);
        }
        return encoder.out.toByteArray();
    }

    static byte[] array(List<byte[]> elements) {
        VariantEncoder encoder = new VariantEncoder();
        boolean large = elements.size() > Encoding.MAX_SMALL_COUNT;
        int offsetSize = bytesFor(totalLength(elements));
        encoder.writeHeader(Encoding.ARRAY, (large ? Encoding.LARGE_ARRAY : 0) | (offsetSize - 1));
        encoder.write(elements.size(), large ? Integer.BYTES : 1);
        encoder.writeMembers(elements, offsetSize);
        return encoder.out.toByteArray();
    }

    /** The fields must be in the order of their names. */
    static byte[] object(List<Integer> ids, List<byte[]> values) {
        VariantEncoder encoder = new VariantEncoder();
        boolean large = values.size() > Encoding.MAX_SMALL_COUNT;
        int idSize = bytesFor(ids.isEmpty() ? 0 : Collections.max(ids));
        int offsetSize = bytesFor(totalLength(values));
        int sizes = ((idSize - 1) << Encoding.ID_SIZE_SHIFT) | (offsetSize - 1);
        encoder.writeHeader(Encoding.OBJECT, (large ? Encoding.LARGE_OBJECT : 0) | sizes);
        encoder.write(values.size(), large ? Integer.BYTES : 1);
        ids.forEach(id -> encoder.write(id, idSize));
        encoder.writeMembers(values, offsetSize);
        return encoder.out.toByteArray();
    }

    /** The metadata for sorted, distinct names, followed by the value. */
    static byte[] withMetadata(Collection<String> names, byte[] value) {
        VariantEncoder encoder = new VariantEncoder();
        List<byte[]> encoded = names.stream().map(name -> name.getBytes(UTF_8)).toList();
        int offsetSize = bytesFor(Math.max(encoded.size(), totalLength(encoded)));
        int sorted = names.isEmpty() ? 0 : Encoding.SORTED_STRINGS;
        encoder.write(Encoding.VERSION | sorted | ((offsetSize - 1) << Encoding.METADATA_OFFSET_SIZE_SHIFT), 1);
        encoder.write(encoded.size(), offsetSize);
        encoder.writeMembers(encoded, offsetSize);
        encoder.out.writeBytes(value);
        return encoder.out.toByteArray();
    }

    private void writeNumber(Primitive primitive, Number number) {
        writeHeader(primitive);
        long bits = switch (primitive) {
            case FLOAT -> Float.floatToIntBits(number.floatValue());
            case DOUBLE -> Double.doubleToLongBits(number.doubleValue());
            default -> number.longValue();
        };
        write(bits, primitive.width);
    }

    private void writeDecimal(BigDecimal decimal) {
        int digits = Math.max(decimal.precision(), decimal.scale());
        Primitive wide = digits <= DataType.MAX_SHORT_PRECISION ? Primitive.DECIMAL8 : Primitive.DECIMAL16;
        Primitive primitive = digits <= MAX_DECIMAL4_DIGITS ? Primitive.DECIMAL4 : wide;
        writeHeader(primitive);
        write(decimal.scale(), 1);
        write(decimal.unscaledValue().longValue(), Math.min(primitive.width, Long.BYTES));
        if (primitive == Primitive.DECIMAL16) {
            write(decimal.unscaledValue().shiftRight(Long.SIZE).longValue(), Long.BYTES);
        }
    }

    private void writeBytes(Primitive primitive, byte[] bytes) {
        if (primitive == Primitive.STRING && bytes.length <= Encoding.MAX_SHORT_STRING) {
            writeHeader(Encoding.SHORT_STRING, bytes.length);
        } else {
            writeHeader(primitive);
            if (primitive != Primitive.UUID) {
                write(bytes.length, primitive.width);
            }
        }
        out.writeBytes(bytes);
    }

    private void writeMembers(List<byte[]> members, int offsetSize) {
        int offset = 0;
        write(offset, offsetSize);
        for (byte[] member : members) {
            offset += member.length;
            write(offset, offsetSize);
        }
        members.forEach(out::writeBytes);
    }

    private void writeHeader(Primitive primitive) {
        writeHeader(Encoding.PRIMITIVE, primitive.id);
    }

    private void writeHeader(int basicType, int header) {
        out.write((header << Encoding.BASIC_TYPE_BITS) | basicType);
    }

    private void write(long littleEndian, int width) {
        for (int i = 0; i < width; i++) {
            out.write((int) (littleEndian >>> (i * Byte.SIZE)));
        }
    }

    private static int totalLength(List<byte[]> members) {
        return members.stream().mapToInt(member -> member.length).sum();
    }

    private static int bytesFor(int largest) {
        return Math.max(1, Integer.BYTES - Integer.numberOfLeadingZeros(largest) / Byte.SIZE);
    }
}
