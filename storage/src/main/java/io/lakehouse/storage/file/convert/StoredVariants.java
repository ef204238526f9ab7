package io.lakehouse.storage.file.convert;

import io.lakehouse.storage.bytes.ByteWriter;
import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.file.StoredField;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.variant.Variant;
import io.lakehouse.storage.variant.VariantBuilder;
import io.lakehouse.storage.variant.VariantCheck;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.StructVector;
import io.lakehouse.storage.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Converts between variant vectors and the structs that files store them as. */
public final class StoredVariants {
    static final String METADATA = "metadata";
    static final String VALUE = "value";
    static final String TYPED_VALUE = "typed_value";

    /** The layout that we write. */
    public static final DataType UNSHREDDED = DataType.struct(List.of(
            Field.of(METADATA, DataType.VARBINARY).required(),
            Field.of(VALUE, DataType.VARBINARY).required()));

    /** The encoding of the variant's own null. */
    private static final int NULL_VALUE = 0;

    private StoredVariants() {}

    /** Whether a stored struct has a variant's fields. Older writers do not mark it in any other way. */
    public static boolean isVariant(List<? extends StoredField> fields) {
        List<String> names = fields.stream().map(StoredField::name).toList();
        return names.contains(METADATA) && (names.contains(VALUE) || names.contains(TYPED_VALUE));
    }

    /** Whether this is one of the fields of {@link #UNSHREDDED}, whose bytes have no useful order. */
    public static boolean isPart(Field field) {
        return UNSHREDDED.children().contains(field);
    }

    /** The struct of {@link #UNSHREDDED}. */
    public static StructVector split(BytesVector variants) {
        int size = variants.size();
        BytesVector.Builder metadata = new BytesVector.Builder(DataType.VARBINARY, size);
        BytesVector.Builder values = new BytesVector.Builder(DataType.VARBINARY, size);
        for (int row = 0; row < size; row++) {
            int start = variants.offsets()[row];
            int length = variants.isNull(row) ? 0 : variants.length(row);
            int metadataLength = length == 0 ? 0 : Variant.metadataLength(variants.data(), start, length);
            metadata.append(variants.data(), start, metadataLength);
            values.append(variants.data(), start + metadataLength, length - metadataLength);
        }
        return new StructVector(UNSHREDDED, size, List.of(metadata.build(), values.build()), variants.validity());
    }

    /** The variants of a struct of stored fields, shredded or not. */
    public static Vector join(StructVector stored) {
        BytesVector metadata = binaryField(stored, METADATA);
        if (metadata == null) {
            throw Damage.of("a variant has no metadata");
        }
        ShreddedValue value = ShreddedValue.of(stored);
        ByteWriter data = new ByteWriter(0);
        int[] offsets = new int[stored.size() + 1];
        for (int row = 0; row < stored.size(); row++) {
            if (!stored.isNull(row)) {
                Damage.check(!metadata.isNull(row), "a variant has no metadata");
                append(metadata, value, row, data);
            }
            offsets[row + 1] = data.size();
        }
        VariantCheck check = new VariantCheck(data.array());
        for (int row = 0; row < stored.size(); row++) {
            if (!stored.isNull(row)) {
                check.check(offsets[row], offsets[row + 1]);
            }
        }
        return new BytesVector(DataType.VARIANT, stored.size(), offsets, data.array(), stored.validity());
    }

    private static void append(BytesVector metadata, ShreddedValue value, int row, ByteWriter data) {
        if (value.isTyped(row)) {
            VariantBuilder builder = new VariantBuilder();
            value.appendTo(builder, metadata.bytes(row), row);
            data.write(builder.build().array());
            return;
        }
        int start = metadata.offsets()[row];
        data.write(metadata.data(), start, Variant.metadataLength(metadata.data(), start, metadata.length(row)));
        BytesVector encoded = value.encoded();
        if (encoded == null || encoded.isNull(row)) {
            data.write(NULL_VALUE);
        } else {
            data.write(encoded.data(), encoded.offsets()[row], encoded.length(row));
        }
    }

    static @Nullable Vector field(StructVector struct, String name) {
        int index = struct.type().children().stream().map(Field::name).toList().indexOf(name);
        return index < 0 ? null : struct.field(index);
    }

    static @Nullable BytesVector binaryField(StructVector struct, String name) {
        Vector field = field(struct, name);
        Damage.check(field == null || field instanceof BytesVector, "a variant's " + name + " is not binary");
        return (BytesVector) field;
    }
}
