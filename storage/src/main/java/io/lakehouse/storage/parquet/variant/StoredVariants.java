package io.lakehouse.storage.parquet.variant;

import io.lakehouse.storage.bytes.ByteReader;
import io.lakehouse.storage.bytes.ByteWriter;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.parquet.schema.ParquetField;
import io.lakehouse.storage.parquet.schema.VariantLayout;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.StructVector;
import io.lakehouse.storage.vector.Vector;
import java.util.List;

/** Converts between variant vectors and the structs of their stored fields. */
public final class StoredVariants {
    private static final int OFFSET_SIZE_SHIFT = 6;

    private StoredVariants() {}

    /** Whether the group has a variant's fields, annotated or not. */
    public static boolean isVariant(ParquetField group) {
        List<String> names = group.children().stream().map(ParquetField::name).toList();
        return names.contains(VariantLayout.METADATA)
                && (names.contains(VariantLayout.VALUE) || names.contains(VariantLayout.TYPED_VALUE));
    }

    /** The struct of {@link VariantLayout#UNSHREDDED}. */
    public static StructVector split(BytesVector variants) {
        int size = variants.size();
        BytesVector.Builder metadata = new BytesVector.Builder(DataType.VARBINARY, size);
        BytesVector.Builder values = new BytesVector.Builder(DataType.VARBINARY, size);
        for (int row = 0; row < size; row++) {
            int start = variants.offsets()[row];
            int length = variants.isNull(row) ? 0 : variants.length(row);
            int metadataLength =
                    variants.isNull(row) ? 0 : metadataLength(new ByteReader(variants.data(), start, length));
            metadata.append(variants.data(), start, metadataLength);
            values.append(variants.data(), start + metadataLength, length - metadataLength);
        }
        return new StructVector(
                VariantLayout.UNSHREDDED, size, List.of(metadata.build(), values.build()), variants.validity());
    }

    /** A header byte, the number of names, one offset more than that, and the names. */
    private static int metadataLength(ByteReader variant) {
        int start = variant.position();
        int offsetSize = (variant.readUnsignedByte() >>> OFFSET_SIZE_SHIFT) + 1;
        variant.take(readUnsigned(variant, offsetSize) * offsetSize);
        variant.take(readUnsigned(variant, offsetSize));
        return variant.position() - start;
    }

    private static long readUnsigned(ByteReader input, int size) {
        long value = 0;
        for (int i = 0; i < size; i++) {
            value |= (long) input.readUnsignedByte() << (i * Byte.SIZE);
        }
        return value;
    }

    /** The variants of a struct of stored fields. */
    public static Vector join(StructVector stored) {
        List<String> names = stored.type().children().stream().map(Field::name).toList();
        if (names.contains(VariantLayout.TYPED_VALUE)) {
            throw new LakehouseException(ErrorCode.UNSUPPORTED, "it is a shredded variant");
        }
        BytesVector metadata = (BytesVector) stored.children().get(names.indexOf(VariantLayout.METADATA));
        BytesVector values = (BytesVector) stored.children().get(names.indexOf(VariantLayout.VALUE));
        ByteWriter data = new ByteWriter(0);
        int[] offsets = new int[stored.size() + 1];
        for (int row = 0; row < stored.size(); row++) {
            if (!stored.isNull(row)) {
                data.write(metadata.data(), metadata.offsets()[row], metadata.length(row));
                data.write(values.data(), values.offsets()[row], values.length(row));
            }
            offsets[row + 1] = data.size();
        }
        return new BytesVector(DataType.VARIANT, stored.size(), offsets, data.array(), stored.validity());
    }
}
