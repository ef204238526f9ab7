package io.lakehouse.storage.plain.stream;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/** Decodes bytes, and fails at any that are no text, but only after handing out all the text before them. */
final class StrictReader extends Reader {
    private static final int BUFFER_SIZE = 32 << 10;

    private final InputStream stream;
    private final CharsetDecoder decoder;
    private final ByteBuffer bytes = ByteBuffer.allocate(BUFFER_SIZE).flip();
    private final CharBuffer chars = CharBuffer.allocate(BUFFER_SIZE).flip();
    private boolean ended;

    StrictReader(InputStream stream, Charset charset) {
        this.stream = stream;
        this.decoder = charset.newDecoder();
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        if (!chars.hasRemaining() && !decode()) {
            return -1;
        }
        int count = Math.min(length, chars.remaining());
        chars.get(buffer, offset, count);
        return count;
    }

    private boolean decode() throws IOException {
        chars.clear();
        try {
            while (true) {
                CoderResult result = decoder.decode(bytes, chars, ended);
                if (chars.position() > 0) {
                    return true;
                }
                if (result.isError()) {
                    result.throwException();
                }
                if (ended) {
                    return false;
                }
                bytes.compact();
                int count = stream.read(bytes.array(), bytes.position(), bytes.remaining());
                ended = count < 0;
                bytes.position(bytes.position() + Math.max(count, 0)).flip();
            }
        } finally {
            chars.flip();
        }
    }

    @Override
    public void close() throws IOException {
        stream.close();
    }
}
