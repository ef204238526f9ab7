package io.lakehouse.spark.sql;

import io.lakehouse.storage.type.DataType;
import java.math.BigDecimal;
import org.apache.calcite.sql.SqlNode;

/**
 * Decimal division with our digits. Spark's own quotient has another scale, and rounding that again could change the
 * last digit. So Spark is only asked for divisions that leave no remainder.
 */
final class Decimals {
    /** Spark gives a quotient of two 38-digit decimals at least this many fraction digits. */
    private static final int SURE_SCALE = 18;

    private Decimals() {}

    static SqlNode divide(
            SqlNode dividend, DataType dividendType, SqlNode divisor, DataType divisorType, DataType result) {
        // One digit more than the result has, cut off, decides how that is rounded.
        int scale = result.scale() + 1;
        int restScale = Math.max(dividendType.scale(), divisorType.scale() + scale);
        if (scale > SURE_SCALE || restScale >= DataType.MAX_PRECISION) {
            throw Refusal.of("dividing " + dividendType + " by " + divisorType);
        }
        SqlNode wideDivisor = Syntax.cast(divisor, widest(divisorType.scale()));
        SqlNode lastDigit = Literals.of(DataType.decimal(scale, scale), BigDecimal.ONE.movePointLeft(scale));
        SqlNode rest = Syntax.form("(? % ?)", dividend, wideDivisor);
        SqlNode cutOff = Syntax.form("(? % (? * ?))", dividend, wideDivisor, lastDigit);
        int wholeScale = Math.max(dividendType.scale(), divisorType.scale());
        SqlNode whole = exactQuotient(Syntax.form("(? - ?)", dividend, rest), wholeScale, wideDivisor);
        SqlNode fraction = exactQuotient(Syntax.form("(? - ?)", rest, cutOff), restScale, wideDivisor);
        SqlNode sum = Syntax.form(
                "(? + ?)", Syntax.cast(whole, widest(0)), Syntax.cast(fraction, DataType.decimal(scale, scale)));
        return Syntax.cast(sum, result);
    }

    private static SqlNode exactQuotient(SqlNode dividend, int scale, SqlNode divisor) {
        return Syntax.form("(? / ?)", Syntax.cast(dividend, widest(scale)), divisor);
    }

    static DataType widest(int scale) {
        return DataType.decimal(DataType.MAX_PRECISION, scale);
    }
}
