package io.lakehouse.spark.sql;

import io.lakehouse.execution.expression.Expression;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Locale;
import java.util.concurrent.TimeUnit;

/** A unit of time that is sent. Its length is either in microseconds or in months, and the other is 0. */
enum Period {
    MILLISECOND(ChronoUnit.MILLIS),
    SECOND(ChronoUnit.SECONDS),
    MINUTE(ChronoUnit.MINUTES),
    HOUR(ChronoUnit.HOURS),
    DAY(ChronoUnit.DAYS),
    WEEK(ChronoUnit.WEEKS),
    MONTH(1),
    QUARTER(3),
    YEAR(12);

    final long micros;
    final int months;

    Period(ChronoUnit unit) {
        this.micros = TimeUnit.MICROSECONDS.convert(unit.getDuration());
        this.months = 0;
    }

    Period(int months) {
        this.micros = 0;
        this.months = months;
    }

    /** The one that the call's first argument names, perhaps in the plural or as JDBC does. */
    static Period of(Expression.Call call, Terms terms) {
        String text = terms.requireConstant(call, 0).toString();
        String name = text.toUpperCase(Locale.ROOT).replace("SQL_TSI_", "");
        return Arrays.stream(values())
                .filter(unit -> name.equals(unit.name()) || name.equals(unit.name() + "S"))
                .findFirst()
                .orElseThrow(() -> Refusal.of(call.name() + " with the unit '" + text + "'"));
    }

    /** These count elapsed time, and the others follow the wall clock. */
    boolean isShorterThanDay() {
        return compareTo(DAY) < 0;
    }
}
