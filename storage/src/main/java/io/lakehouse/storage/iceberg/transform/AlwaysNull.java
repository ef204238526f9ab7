package io.lakehouse.storage.iceberg.transform;

import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.Vector;

/** The {@code void} transform, which holds the place of a dropped partition field in version 1. */
record AlwaysNull() implements Transform {
    @Override
    public boolean accepts(DataType source) {
        return true;
    }

    @Override
    public DataType resultType(DataType source) {
        return Transform.identity().accepts(source) ? source : DataType.INTEGER;
    }

    @Override
    public Vector apply(Vector source) {
        return ConstantVector.of(resultType(source.type()), null, source.size());
    }

    @Override
    public ColumnStatistics sourceStatistics(DataType source, ColumnStatistics results) {
        return ColumnStatistics.UNKNOWN;
    }

    @Override
    public String fieldName(String column) {
        return column + "_null";
    }

    @Override
    public String toString() {
        return "void";
    }
}
