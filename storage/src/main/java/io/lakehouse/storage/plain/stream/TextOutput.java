package io.lakehouse.storage.plain.stream;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.OutputFile;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.CharacterCodingException;

/** The bytes of an export, on their way through compression to a file that appears only when it is whole. */
public final class TextOutput implements AutoCloseable {
    private static final int BUFFER_BYTES = 256 << 10;

    private final OutputFile file;
    private final OutputStream stream;

    public TextOutput(OutputFile file, StreamCompression compression) {
        this.file = file;
        try {
            this.stream = compression.compress(new BufferedOutputStream(new FileStream(file), BUFFER_BYTES));
        } catch (IOException e) {
            file.close();
            throw failure(e);
        }
    }

    /** Closing it only flushes. */
    public OutputStream stream() {
        return stream;
    }

    /** Call after closing the stream. */
    public void finish() {
        file.finish();
    }

    public LakehouseException failure(IOException cause) {
        if (cause instanceof CharacterCodingException) {
            return new LakehouseException(
                    ErrorCode.INVALID_ARGUMENT,
                    "Cannot write " + file.location() + ": its encoding lacks a character of the text. Use UTF-8.",
                    cause);
        }
        return new LakehouseException(
                ErrorCode.IO, "Cannot write " + file.location() + ": " + cause.getMessage(), cause);
    }

    @Override
    public void close() {
        file.close();
    }

    private static final class FileStream extends OutputStream {
        private final OutputFile file;

        FileStream(OutputFile file) {
            this.file = file;
        }

        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] buffer, int offset, int length) {
            file.write(buffer, offset, length);
        }
    }
}
