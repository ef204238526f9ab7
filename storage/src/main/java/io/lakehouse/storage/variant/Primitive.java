package io.lakehouse.storage.variant;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.TypeKind;
import java.util.List;

/** The primitive types of the encoding. */
enum Primitive {
    NULL(0, TypeKind.NULL, 0),
    TRUE(1, TypeKind.BOOLEAN, 0),
    FALSE(2, TypeKind.BOOLEAN, 0),
    INT8(3, TypeKind.TINYINT, 1),
    INT16(4, TypeKind.SMALLINT, 2),
    INT32(5, TypeKind.INTEGER, 4),
    INT64(6, TypeKind.BIGINT, 8),
    DOUBLE(7, TypeKind.DOUBLE, 8),
    DECIMAL4(8, TypeKind.DECIMAL, 4),
    DECIMAL8(9, TypeKind.DECIMAL, 8),
    DECIMAL16(10, TypeKind.DECIMAL, 16),
    DATE(11, TypeKind.DATE, 4),
    TIMESTAMP_TZ(12, TypeKind.TIMESTAMP_TZ, 8),
    TIMESTAMP(13, TypeKind.TIMESTAMP, 8),
    FLOAT(14, TypeKind.REAL, 4),
    BINARY(15, TypeKind.VARBINARY, 4),
    STRING(16, TypeKind.VARCHAR, 4),
    TIME(17, TypeKind.TIME, 8),
    TIMESTAMP_TZ_NANOS(18, TypeKind.TIMESTAMP_TZ_NANOS, 8),
    TIMESTAMP_NANOS(19, TypeKind.TIMESTAMP_NANOS, 8),
    UUID(20, TypeKind.UUID, 16);

    private static final List<Primitive> BY_ID = List.of(values());

    final int id;
    final TypeKind kind;
    /** The bytes of the value, not counting a decimal's scale; for strings and binaries, those of the length. */
    final int width;

    Primitive(int id, TypeKind kind, int width) {
        this.id = id;
        this.kind = kind;
        this.width = width;
    }

    static Primitive withId(int id) {
        if (id >= BY_ID.size()) {
            throw new LakehouseException(ErrorCode.UNSUPPORTED, "A VARIANT value has the unknown primitive type " + id);
        }
        return BY_ID.get(id);
    }

    static Primitive of(TypeKind kind) {
        for (Primitive primitive : BY_ID) {
            if (primitive.kind == kind) {
                return primitive;
            }
        }
        throw new LakehouseException(ErrorCode.UNSUPPORTED, "A VARIANT cannot hold " + kind.sqlName());
    }
}
