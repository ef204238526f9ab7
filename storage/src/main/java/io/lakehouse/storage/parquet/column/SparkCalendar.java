package io.lakehouse.storage.parquet.column;

import io.lakehouse.storage.file.convert.Conversion;
import io.lakehouse.storage.file.convert.LegacyCalendar;
import io.lakehouse.storage.parquet.schema.StoredType;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;

/**
 * Which values of a file Spark wrote in the {@linkplain LegacyCalendar legacy calendar}, as its key-value metadata
 * tells: all of them before Spark 3, and later those that a flag names.
 *
 * @param zone the writer's, or UTC if it did not record one
 */
record SparkCalendar(boolean legacyDates, boolean legacyInt96, ZoneId zone) {
    private static final String PREFIX = "org.apache.spark.";

    static SparkCalendar of(Map<String, String> metadata) {
        String version = metadata.get(PREFIX + "version");
        if (version == null) {
            return new SparkCalendar(false, false, ZoneOffset.UTC);
        }
        boolean beforeThree = version.startsWith("1.") || version.startsWith("2.");
        boolean legacyDates = beforeThree || metadata.containsKey(PREFIX + "legacyDateTime");
        boolean legacyInt96 = beforeThree || version.startsWith("3.0.") || metadata.containsKey(PREFIX + "legacyINT96");
        String zone = metadata.get(PREFIX + "timeZone");
        return new SparkCalendar(
                legacyDates, legacyInt96, zone == null ? ZoneOffset.UTC : LegacyCalendar.writerZone(zone));
    }

    boolean rebasesTimestamps(StoredType stored) {
        return stored.form() == StoredType.Form.INT96
                ? legacyInt96
                : legacyDates && stored.type().kind() == TypeKind.TIMESTAMP_TZ;
    }

    Conversion rebase(StoredType stored) {
        if (legacyDates && stored.type().kind() == TypeKind.DATE) {
            return Conversion.map(DataType.DATE, LegacyCalendar::rebaseDays);
        }
        return rebasesTimestamps(stored)
                ? Conversion.map(stored.type(), micros -> LegacyCalendar.rebaseMicros(micros, zone))
                : Conversion.NONE;
    }
}
