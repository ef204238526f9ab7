package io.lakehouse.storage.parquet.schema;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.parquet.format.EdgeInterpolationAlgorithm;
import org.apache.parquet.format.GeographyType;
import org.apache.parquet.format.GeometryType;
import org.apache.parquet.format.LogicalType;

/** The annotations of binary columns that hold WKB. */
final class SpatialTypes {
    private static final Pattern GEOMETRY = Pattern.compile("(?i)geometry\\s*(?:\\(\\s*(.*?)\\s*\\))?");
    private static final Pattern GEOGRAPHY = Pattern.compile(
            "(?i)geography\\s*(?:\\(\\s*(.*?)\\s*(?:,\\s*(spherical|vincenty|thomas|andoyer|karney)\\s*)?\\))?");

    private SpatialTypes() {}

    /** For {@code geometry[(crs)]} or {@code geography[(crs[, algorithm])]}. */
    static LogicalType annotation(String declared) {
        Matcher geometry = GEOMETRY.matcher(declared);
        if (geometry.matches()) {
            return LogicalType.GEOMETRY(new GeometryType().setCrs(geometry.group(1)));
        }
        Matcher geography = GEOGRAPHY.matcher(declared);
        if (!geography.matches()) {
            throw new LakehouseException(ErrorCode.UNSUPPORTED, "Cannot write the spatial type '" + declared + "'");
        }
        GeographyType type = new GeographyType().setCrs(geography.group(1));
        if (geography.group(2) != null) {
            type.setAlgorithm(
                    EdgeInterpolationAlgorithm.valueOf(geography.group(2).toUpperCase(Locale.ROOT)));
        }
        return LogicalType.GEOGRAPHY(type);
    }
}
