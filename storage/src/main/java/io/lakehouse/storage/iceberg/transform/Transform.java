package io.lakehouse.storage.iceberg.transform;

import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.Vector;

/** Derives a value from a column's value. Null gives null. {@code toString} is the name used in metadata. */
public sealed interface Transform permits Identity, Bucket, Truncate, TimeTransform, AlwaysNull, UnknownTransform {
    static Transform identity() {
        return new Identity();
    }

    /** The {@code void} transform. */
    static Transform alwaysNull() {
        return new AlwaysNull();
    }

    /** Never fails: a name that we do not know gives a transform that is not {@link #isKnown known}. */
    static Transform parse(String text) {
        return TransformNames.parse(text);
    }

    /** Data can be neither pruned nor written by a transform that is not known. */
    default boolean isKnown() {
        return true;
    }

    /** Whether the result is a year, month, day or hour. */
    default boolean isTemporal() {
        return false;
    }

    boolean accepts(DataType source);

    DataType resultType(DataType source);

    Vector apply(Vector source);

    /** What the statistics of this transform's results prove about the values that they came from. */
    default ColumnStatistics sourceStatistics(DataType source, ColumnStatistics results) {
        return SourceRange.of(null, null, results);
    }

    /**
     * A filter that the result passes whenever the source passes the predicate. Transforms that keep order have no
     * need of one, since {@link #sourceStatistics} says more.
     */
    default Filter project(Filter.Predicate predicate, Field result) {
        return Filter.TRUE;
    }

    /** The customary name of a partition field that applies this transform to the column. */
    String fieldName(String column);

    /** A result as people read it, for the names of directories. */
    default String describe(DataType resultType, Object result) {
        return ResultText.of(resultType, result);
    }
}
