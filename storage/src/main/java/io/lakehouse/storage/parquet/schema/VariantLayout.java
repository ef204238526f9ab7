package io.lakehouse.storage.parquet.schema;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import java.util.List;

/** The fields of the group that stores a variant. */
public final class VariantLayout {
    public static final String METADATA = "metadata";
    public static final String VALUE = "value";
    public static final String TYPED_VALUE = "typed_value";

    /** The layout that we write. */
    public static final DataType UNSHREDDED = DataType.struct(List.of(
            Field.of(METADATA, DataType.VARBINARY).required(),
            Field.of(VALUE, DataType.VARBINARY).required()));

    private VariantLayout() {}

    /** Whether this is one of the fields of {@link #UNSHREDDED}, whose bytes have no useful order. */
    public static boolean isPart(Field field) {
        return UNSHREDDED.children().contains(field);
    }
}
