package io.lakehouse.spark.sql;

import java.util.HexFormat;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.dialect.SparkSqlDialect;
import org.jspecify.annotations.Nullable;

/** Calcite's dialect for Spark, with quoting that keeps any name a name and any text a string. */
final class Dialect extends SparkSqlDialect {
    private static final Dialect INSTANCE = new Dialect();

    private Dialect() {
        super(DEFAULT_CONTEXT.withIdentifierQuoteString("`"));
    }

    static String render(SqlNode statement) {
        return statement
                .toSqlString(config -> config.withDialect(INSTANCE)
                        .withAlwaysUseParentheses(true)
                        .withSelectListItemsOnSeparateLines(false)
                        .withIndentation(2))
                .getSql();
    }

    /** A backslash escapes in Spark, and {@code $} may start a variable. */
    @Override
    public void quoteStringLiteral(StringBuilder sql, @Nullable String charsetName, String text) {
        sql.append('\'');
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            if (character < ' ' || "'\\$".indexOf(character) >= 0) {
                sql.append("\\u").append(HexFormat.of().toHexDigits(character));
            } else {
                sql.append(character);
            }
        }
        sql.append('\'');
    }
}
