package io.lakehouse.cli.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Decodes scripts as editors save them: UTF-8, or UTF-16 with a byte order mark. Anything else is an error. */
public final class ScriptText {
    private static final byte[] UTF_8_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

    private ScriptText() {}

    /** Checks the whole file first, so that none of a badly encoded script runs. */
    public static BufferedReader open(Path file) throws IOException {
        if (Files.isRegularFile(file)) {
            try (BufferedReader check = open(Files.newInputStream(file))) {
                check.transferTo(Writer.nullWriter());
            }
        }
        return open(Files.newInputStream(file));
    }

    public static BufferedReader open(InputStream stream) throws IOException {
        InputStream buffered = new BufferedInputStream(stream);
        buffered.mark(UTF_8_MARK.length);
        byte[] start = buffered.readNBytes(UTF_8_MARK.length);
        if (!Arrays.equals(start, UTF_8_MARK)) {
            buffered.reset();
        }
        // No UTF-8 text holds the bytes FE and FF, with one of which UTF-16's mark starts.
        boolean wide = start.length > 0 && Byte.toUnsignedInt(start[0]) >= 0xFE;
        Charset charset = wide ? StandardCharsets.UTF_16 : UTF_8;
        return new BufferedReader(new InputStreamReader(buffered, charset.newDecoder()));
    }
}
