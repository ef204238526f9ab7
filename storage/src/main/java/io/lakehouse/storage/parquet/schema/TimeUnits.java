package io.lakehouse.storage.parquet.schema;

import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.MilliSeconds;
import org.apache.parquet.format.NanoSeconds;
import org.apache.parquet.format.TimeUnit;

/** The values of the format's union of time units. */
final class TimeUnits {
    private TimeUnits() {}

    static TimeUnit millis() {
        return TimeUnit.MILLIS(new MilliSeconds());
    }

    static TimeUnit micros() {
        return TimeUnit.MICROS(new MicroSeconds());
    }

    static TimeUnit nanos() {
        return TimeUnit.NANOS(new NanoSeconds());
    }
}
