package io.lakehouse.storage.plain.cell;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Timestamps;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.VectorBuilder;
import java.io.ByteArrayOutputStream;
import java.time.LocalTime;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads truth values, times and binaries, and leaves the rarer types to CAST. */
final class OtherCells extends CellReader {
    private static final Pattern CLOCK = Pattern.compile("(?i)([\\d:.,]++)[ \\u202f]*+([AP]M)?");
    private static final Pattern HEX = Pattern.compile("\\\\x((?:\\p{XDigit}{2})*+)");
    private static final Pattern ESCAPED_BYTE = Pattern.compile("\\\\x(\\p{XDigit}{2})");
    /** As spreadsheets in other languages save them. */
    private static final Set<String> TRUE_ABROAD = Set.of("WAHR", "VRAI", "VERDADERO", "VERDADEIRO", "VERO", "WAAR");

    private static final Set<String> FALSE_ABROAD = Set.of("FALSCH", "FAUX", "FALSO", "ONWAAR");

    OtherCells(DataType type, Spelling spelling, Typing typing) {
        super(type, spelling, typing);
    }

    @Override
    public boolean read(char[] chars, int start, int end, VectorBuilder column) {
        if (type.kind() != TypeKind.VARBINARY) {
            return super.read(chars, start, end, column);
        }
        column.appendValue(binary(new String(chars, start, end - start)));
        return true;
    }

    @Override
    void append(char[] chars, int from, int to, VectorBuilder column) {
        String text = new String(chars, from, to - from);
        Object value = switch (type.kind()) {
            case BOOLEAN -> truth(text);
            case TIME -> time(text);
            default -> spelling.conversions().cast(text, type);
        };
        if (value == null) {
            throw misfit(text, "");
        }
        column.appendValue(value);
    }

    private @Nullable Object truth(String text) {
        if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
            return Boolean.valueOf(text);
        }
        if (!inferred && (TRUE_ABROAD.contains(text) || FALSE_ABROAD.contains(text))) {
            return TRUE_ABROAD.contains(text);
        }
        return inferred ? null : spelling.conversions().cast(text, type);
    }

    private @Nullable Long time(String text) {
        Matcher parts = CLOCK.matcher(text);
        LocalTime time = parts.matches() ? Moment.time(parts.group(1), parts.group(2)) : null;
        if (time == null || (inferred && time.toNanoOfDay() % Timestamps.NANOS_PER_MICRO != 0)) {
            return null;
        }
        return time.toNanoOfDay() / Timestamps.NANOS_PER_MICRO;
    }

    /** PostgreSQL's {@code \x0a0b}, or text in which {@code \x0A} stands for one byte. */
    private static Bytes binary(String text) {
        Matcher hex = HEX.matcher(text);
        if (hex.matches() && hex.group(1).equals(hex.group(1).toLowerCase(Locale.ROOT))) {
            return new Bytes(HexFormat.of().parseHex(hex.group(1)));
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Matcher escape = ESCAPED_BYTE.matcher(text);
        int done = 0;
        while (escape.find()) {
            bytes.writeBytes(text.substring(done, escape.start()).getBytes(UTF_8));
            bytes.write(HexFormat.fromHexDigits(escape.group(1)));
            done = escape.end();
        }
        bytes.writeBytes(text.substring(done).getBytes(UTF_8));
        return new Bytes(bytes.toByteArray());
    }
}
