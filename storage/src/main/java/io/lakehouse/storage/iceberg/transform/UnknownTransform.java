package io.lakehouse.storage.iceberg.transform;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Vector;

/** A transform of a later specification. Its results are kept and compared as they were stored. */
record UnknownTransform(String name) implements Transform {
    @Override
    public boolean isKnown() {
        return false;
    }

    @Override
    public boolean accepts(DataType source) {
        return false;
    }

    @Override
    public DataType resultType(DataType source) {
        return DataType.NULL;
    }

    @Override
    public Vector apply(Vector source) {
        throw new LakehouseException(ErrorCode.UNSUPPORTED, "The transform '" + name + "' is not known");
    }

    @Override
    public ColumnStatistics sourceStatistics(DataType source, ColumnStatistics results) {
        return ColumnStatistics.UNKNOWN;
    }

    @Override
    public String fieldName(String column) {
        return column + "_" + name;
    }

    @Override
    public String toString() {
        return name;
    }
}
