package io.lakehouse.spark.sql;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.util.HexFormat;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWriterConfig;
import org.apache.calcite.sql.dialect.SparkSqlDialect;
import org.apache.calcite.sql.pretty.SqlPrettyWriter;
import org.jspecify.annotations.Nullable;

/** Calcite's dialect for Spark, with quoting that keeps any name a name and any text a string. */
final class Dialect extends SparkSqlDialect {
    private static final Dialect INSTANCE = new Dialect();

    /** Many functions name an argument more than once, so the text may grow exponentially with their nesting. */
    private static final int MAX_LENGTH = 16 << 20;

    private Dialect() {
        super(DEFAULT_CONTEXT.withIdentifierQuoteString("`"));
    }

    static String render(SqlNode statement) {
        SqlWriterConfig config = SqlPrettyWriter.config()
                .withDialect(INSTANCE)
                .withAlwaysUseParentheses(true)
                .withSelectListItemsOnSeparateLines(false)
                .withIndentation(2);
        StringBuilder sql = new StringBuilder();
        SqlPrettyWriter writer = new SqlPrettyWriter(config, sql) {
            @Override
            public void print(String text) {
                if (sql.length() > MAX_LENGTH) {
                    throw new LakehouseException(
                            ErrorCode.UNSUPPORTED,
                            "The statement is too long once it is spelt out for Spark. Nest its expressions less"
                                    + " deeply, or RESET engine");
                }
                super.print(text);
            }
        };
        statement.unparse(writer, 0, 0);
        return sql.toString();
    }

    /** A backslash escapes in Spark, and {@code $} may start a variable. */
    @Override
    public void quoteStringLiteral(StringBuilder sql, @Nullable String charsetName, String text) {
        sql.append('\'');
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            if (character < ' '
                    || (character != ' ' && Character.isWhitespace(character))
                    || "'\\$".indexOf(character) >= 0) {
                sql.append("\\u").append(HexFormat.of().toHexDigits(character));
            } else {
                sql.append(character);
            }
        }
        sql.append('\'');
    }
}
