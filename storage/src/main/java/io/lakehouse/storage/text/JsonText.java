package io.lakehouse.storage.text;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.variant.Variant;
import java.time.ZoneId;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes values as compact JSON. Rows and maps become objects, binaries Base64 strings, and whatever else JSON has no
 * form for (NaN, dates) a string of its {@linkplain ValueText text}.
 */
public final class JsonText {
    private static final long MAX_LENGTH =
            Math.min(1 << 29, Runtime.getRuntime().maxMemory() / 8);
    private static final int CHARACTERS_PER_CHECK = 1 << 16;

    private final StringBuilder out = new StringBuilder();
    private final ZoneId zone;

    private JsonText(ZoneId zone) {
        this.zone = zone;
    }

    public static String format(DataType type, @Nullable Object value, ZoneId zone) {
        JsonText json = new JsonText(zone);
        json.write(type, value);
        return json.out.toString();
    }

    public static String format(Variant value, ZoneId zone) {
        JsonText json = new JsonText(zone);
        json.write(value);
        return json.out.toString();
    }

    private void write(DataType type, @Nullable Object value) {
        if (value == null) {
            out.append("null");
        } else if (type.kind() == TypeKind.VARIANT) {
            write(Variant.of((Bytes) value));
        } else if (value instanceof List<?> members) {
            writeMembers(type, members);
        } else if (type.kind() == TypeKind.VARBINARY) {
            writeString(Base64.getEncoder().encodeToString(((Bytes) value).array()));
        } else if (isBare(type, value)) {
            out.append(ValueText.format(type, value, zone));
        } else {
            writeString(ValueText.format(type, value, zone));
        }
    }

    private static boolean isBare(DataType type, Object value) {
        return value instanceof Double number
                ? Double.isFinite(number)
                : type.kind().isNumeric() || type.kind() == TypeKind.BOOLEAN;
    }

    private void writeMembers(DataType type, List<?> members) {
        out.append(type.kind() == TypeKind.ARRAY ? '[' : '{');
        for (int i = 0; i < members.size(); i++) {
            out.append(i == 0 ? "" : ",");
            if (type.kind() == TypeKind.ARRAY) {
                write(type.childType(0), members.get(i));
            } else if (type.kind() == TypeKind.MAP) {
                List<?> entry = (List<?>) members.get(i);
                writeKey(ValueText.format(type.childType(0), entry.get(0), zone));
                write(type.childType(1), entry.get(1));
            } else {
                writeKey(type.children().get(i).name());
                write(type.childType(i), members.get(i));
            }
        }
        out.append(type.kind() == TypeKind.ARRAY ? ']' : '}');
    }

    private void write(Variant value) {
        // The members of a damaged variant may overlap, which would make a few bytes into endless text.
        if (out.length() > Variant.MAX_BYTES) {
            throw new LakehouseException(ErrorCode.LIMIT_EXCEEDED, "The JSON of a VARIANT value is larger than 64 MB");
        }
        boolean isObject = value.shape() == Variant.Shape.OBJECT;
        if (!isObject && value.shape() != Variant.Shape.ARRAY) {
            write(value.scalarType(), value.scalar());
            return;
        }
        out.append(isObject ? '{' : '[');
        for (int i = 0; i < value.size(); i++) {
            out.append(i == 0 ? "" : ",");
            if (isObject) {
                writeKey(value.fieldName(i));
            }
            write(value.child(i));
        }
        out.append(isObject ? '}' : ']');
    }

    private void writeKey(String name) {
        writeString(name);
        out.append(':');
    }

    private void writeString(String text) {
        out.append('"');
        // An escape takes up to six characters, so the size is checked on the way.
        for (int from = 0; from < text.length(); from += CHARACTERS_PER_CHECK) {
            JsonStringEncoder.getInstance()
                    .quoteAsString(text.substring(from, Math.min(text.length(), from + CHARACTERS_PER_CHECK)), out);
            if (out.length() > MAX_LENGTH) {
                throw new LakehouseException(
                        ErrorCode.LIMIT_EXCEEDED, "The JSON of a value is larger than an eighth of the heap");
            }
        }
        out.append('"');
    }
}
