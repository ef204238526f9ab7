package io.lakehouse.storage.plain.cell;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.VectorBuilder;

/** Turns the text of one column into values of a type that is not nested. Used by one thread at a time. */
public abstract class CellReader {
    private static final int MAX_SHOWN_LENGTH = 60;

    final DataType type;
    final Spelling spelling;
    final boolean inferred;

    CellReader(DataType type, Spelling spelling, Typing typing) {
        this.type = type;
        this.spelling = spelling;
        this.inferred = typing == Typing.INFERRED;
    }

    public static CellReader of(DataType type, Spelling spelling, Typing typing) {
        if (type.kind() == TypeKind.VARCHAR) {
            return new TextCells(spelling, typing);
        }
        if (type.kind().isNumeric()) {
            return new NumberCells(type, spelling, typing);
        }
        return type.kind() == TypeKind.DATE || type.kind().isTimestamp()
                ? new MomentCells(type, spelling, typing)
                : new OtherCells(type, spelling, typing);
    }

    /**
     * Appends the value, or fails without appending anything.
     *
     * @return false if there is no value: the text is blank, and the type is not one of strings
     */
    public boolean read(char[] chars, int start, int end, VectorBuilder column) {
        int from = Spaces.skipLeading(chars, start, end);
        if (from == end) {
            return false;
        }
        append(chars, from, Spaces.skipTrailing(chars, from, end), column);
        return true;
    }

    abstract void append(char[] chars, int from, int to, VectorBuilder column);

    /** The error for a value that the type cannot keep. */
    public static LakehouseException misfit(String text, DataType type, Typing typing, String advice) {
        String message = typing == Typing.INFERRED
                ? " does not fit " + type + ", the type that the first rows suggested. Give sample_size = -1 to look"
                        + " at every row, or name the type with the option types."
                : " cannot be read as " + type + "." + advice;
        return new LakehouseException(ErrorCode.INVALID_CAST, shown(text) + message);
    }

    /** The error for a null in a column that allows none. */
    public static LakehouseException missing(Field column) {
        return new LakehouseException(
                ErrorCode.NOT_NULL_VIOLATION, "There is no value, but '" + column.name() + "' is NOT NULL");
    }

    final LakehouseException misfit(String text, String advice) {
        return misfit(text, type, inferred ? Typing.INFERRED : Typing.DECLARED, advice);
    }

    static LakehouseException ambiguous(String text, String explanation) {
        return new LakehouseException(ErrorCode.INVALID_CAST, shown(text) + " is ambiguous: " + explanation);
    }

    private static String shown(String text) {
        return "'" + (text.length() > MAX_SHOWN_LENGTH ? text.substring(0, MAX_SHOWN_LENGTH) + ".." : text) + "'";
    }
}
