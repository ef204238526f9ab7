package io.lakehouse.storage.iceberg.transform;

import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.Vector;

/** The value itself. */
record Identity() implements Transform {
    @Override
    public boolean accepts(DataType source) {
        TypeKind kind = source.kind();
        return !kind.isNested() && kind != TypeKind.VARIANT && kind != TypeKind.NULL;
    }

    @Override
    public DataType resultType(DataType source) {
        return source;
    }

    @Override
    public Vector apply(Vector source) {
        return source;
    }

    @Override
    public ColumnStatistics sourceStatistics(DataType source, ColumnStatistics results) {
        return results;
    }

    @Override
    public String fieldName(String column) {
        return column;
    }

    @Override
    public String toString() {
        return "identity";
    }
}
