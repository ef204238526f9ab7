package io.lakehouse.spark.sql;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.sql.SqlNode;

/** Casts from text. Spark reads some texts that we do not, and the other way round, so it is given only plain ones. */
final class Readings {
    private static final String DATE = "\\d{4}-\\d\\d-\\d\\d";
    private static final String TIME = "[ T]([01]\\d|2[0-3]):[0-5]\\d(:[0-5]\\d(\\.\\d{1,6})?)?";
    private static final String DIGITS = "[+-]?(\\d{1,38}(\\.\\d{0,38})?|\\.\\d{1,38})";
    private static final String ANY_NUMBER = "[+-]?[\\d.]+([eE][+-]?\\d+)?";
    private static final String ANY_DATE = "(?s)[+-]?\\d{4,}-\\d+-\\d.*";

    /**
     * Regular expressions for a type's texts.
     *
     * @param plain both engines read these alike
     * @param doubtful of the others, we might read these; the rest are invalid
     */
    private record Forms(String plain, String doubtful) {}

    private Readings() {}

    /** Empty if text is not read as that type. */
    static Optional<SqlNode> of(SqlNode text, DataType to, boolean nullOnFailure) {
        return formsOf(to.kind()).map(forms -> read(text, to, forms, nullOnFailure));
    }

    private static Optional<Forms> formsOf(TypeKind kind) {
        return Optional.ofNullable(
                switch (kind) {
                    case TINYINT, SMALLINT, INTEGER, BIGINT ->
                        new Forms("[+-]?\\d{1,38}(\\.0{0,38})?", "(?![+-]?\\d*\\.0*[1-9]\\d*\\z)" + ANY_NUMBER);
                    case DECIMAL -> new Forms(DIGITS, ANY_NUMBER);
                    case DOUBLE ->
                        new Forms(DIGITS + "([eE][+-]?\\d\\d?)?", ANY_NUMBER + "|(?i)[+-]?(nan|inf|infinity)");
                    case DATE -> new Forms(DATE, ANY_DATE);
                    case TIMESTAMP -> new Forms(DATE + "(" + TIME + ")?", ANY_DATE);
                    default -> null;
                });
    }

    private static SqlNode read(SqlNode text, DataType to, Forms forms, boolean nullOnFailure) {
        SqlNode bare = Strings.strip(text);
        SqlNode input = to.kind().isInteger() ? Syntax.form("substring_index(?, '.', 1)", bare) : bare;
        SqlNode value = Syntax.choice(
                List.of(matches(bare, forms.plain()), matches(bare, forms.doubtful())),
                List.of(
                        Syntax.tryCast(input, to),
                        Refusal.whenReached("a cast to " + to + " of text in an unusual form")),
                Syntax.NULL);
        if (nullOnFailure) {
            return value;
        }
        SqlNode failure = Functions.failure(ErrorCode.INVALID_CAST, "Cannot cast '", text, "' to " + to);
        return Syntax.function("coalesce", value, Syntax.choice(Syntax.isNull(text), Syntax.NULL, failure));
    }

    private static SqlNode matches(SqlNode text, String pattern) {
        return Syntax.form("(? RLIKE ?)", text, Syntax.text("^(" + pattern + ")\\z"));
    }
}
