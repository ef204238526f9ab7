package io.lakehouse.jdbc.internal.statement;

import io.lakehouse.jdbc.internal.SqlErrors;
import io.lakehouse.jdbc.internal.result.NestedValue;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Reads the parameters whose content has to be fetched: streams, and the large objects and arrays of other drivers. */
final class ForeignValues {
    private static final int BUFFER_CHARACTERS = 8192;

    private ForeignValues() {}

    /** Any other value is given back as it is. */
    static @Nullable Object contentOf(@Nullable Object value) throws SQLException {
        if (value instanceof Blob blob) {
            return blob.length() == 0 ? new byte[0] : blob.getBytes(1, ConfigurableStatement.narrow(blob.length()));
        }
        if (value instanceof Clob clob) {
            return clob.length() == 0 ? "" : clob.getSubString(1, ConfigurableStatement.narrow(clob.length()));
        }
        if (value instanceof InputStream stream) {
            return readBytes(stream, Long.MAX_VALUE);
        }
        if (value instanceof Reader reader) {
            return readText(reader, Long.MAX_VALUE);
        }
        return value instanceof Array array && !(value instanceof NestedValue) ? array.getArray() : value;
    }

    /** The start of a stream, which must be that long. */
    static byte @Nullable [] take(@Nullable InputStream stream, long length) throws SQLException {
        if (stream == null) {
            return null;
        }
        byte[] bytes = readBytes(stream, Math.max(length, 0));
        checkLength(bytes.length, length);
        return bytes;
    }

    /** As {@link #take(InputStream, long)}, in characters. */
    static @Nullable String take(@Nullable Reader reader, long length) throws SQLException {
        if (reader == null) {
            return null;
        }
        String text = readText(reader, length);
        checkLength(text.length(), length);
        return text;
    }

    private static void checkLength(int found, long declared) throws SQLException {
        if (found != declared) {
            throw SqlErrors.invalidArgument(
                    "A parameter's stream was said to have a length of " + declared + ", and gave " + found);
        }
    }

    private static byte[] readBytes(InputStream stream, long limit) throws SQLException {
        try {
            return stream.readNBytes(ConfigurableStatement.narrow(limit));
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private static String readText(Reader reader, long limit) throws SQLException {
        StringBuilder text = new StringBuilder();
        char[] buffer = new char[BUFFER_CHARACTERS];
        try {
            while (text.length() < limit) {
                int count = reader.read(buffer, 0, (int) Math.min(buffer.length, limit - text.length()));
                if (count < 0) {
                    break;
                }
                text.append(buffer, 0, count);
            }
        } catch (IOException e) {
            throw unreadable(e);
        }
        return text.toString();
    }

    private static SQLException unreadable(IOException cause) {
        return SqlErrors.translate(
                new LakehouseException(ErrorCode.IO, "Cannot read a parameter's stream: " + cause, cause));
    }
}
