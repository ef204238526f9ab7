package io.lakehouse.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A request or a reply of HTTP/1.1, with its headers exactly as they were sent, so that signatures still hold.
 *
 * @param headers whole lines
 */
public record HttpMessage(String firstLine, List<String> headers, byte[] body) {
    private static final String LENGTH = "Content-Length";
    private static final String ENCODING = "Transfer-Encoding";

    public static HttpMessage reply(int status, String contentType, String body) {
        byte[] bytes = body.getBytes(UTF_8);
        List<String> headers = List.of("Content-Type: " + contentType, LENGTH + ": " + bytes.length);
        return new HttpMessage("HTTP/1.1 " + status + " Injected", headers, bytes);
    }

    /** An error as S3 words it. */
    public static HttpMessage s3Error(int status, String code) {
        return reply(status, "application/xml", "<Error><Code>" + code + "</Code><Message>Injected</Message></Error>");
    }

    public String method() {
        return firstLine.split(" ", -1)[0];
    }

    /** Of a request: its path and query, still encoded. */
    public String target() {
        return firstLine.split(" ", -1)[1];
    }

    /** Of a reply. */
    public int status() {
        return Integer.parseInt(firstLine.split(" ", -1)[1]);
    }

    public Optional<String> header(String name) {
        return headers.stream()
                .filter(line -> isHeader(line, name))
                .map(line -> line.substring(name.length() + 1).strip())
                .findFirst();
    }

    public HttpMessage withoutHeader(String name) {
        return new HttpMessage(
                firstLine,
                headers.stream().filter(line -> !isHeader(line, name)).toList(),
                body);
    }

    /** Leaves the headers as they are, so a shorter body looks cut. */
    public HttpMessage withBody(byte[] other) {
        return new HttpMessage(firstLine, headers, other);
    }

    /** Whether the body is shorter than the headers say, so that the connection must end after it. */
    boolean isCut() {
        return header(LENGTH)
                .filter(length -> Long.parseLong(length) > body.length)
                .isPresent();
    }

    static HttpMessage readHead(InputStream input) throws IOException {
        String firstLine = readLine(input);
        List<String> headers = new ArrayList<>();
        for (String line = readLine(input); !line.isEmpty(); line = readLine(input)) {
            headers.add(line);
        }
        return new HttpMessage(firstLine, headers, new byte[0]);
    }

    /** This head with its body. A chunked body is joined, and given a length. */
    HttpMessage readBody(InputStream input) throws IOException {
        if (header(ENCODING).isEmpty()) {
            return withBody(readExactly(input, Integer.parseInt(header(LENGTH).orElse("0"))));
        }
        ByteArrayOutputStream joined = new ByteArrayOutputStream();
        int size;
        do {
            size = Integer.parseInt(readLine(input).strip(), 16);
            joined.write(readExactly(input, size));
            readLine(input);
        } while (size > 0);
        List<String> plain = new ArrayList<>(withoutHeader(ENCODING).headers());
        plain.add(LENGTH + ": " + joined.size());
        return new HttpMessage(firstLine, plain, joined.toByteArray());
    }

    void writeTo(OutputStream output) throws IOException {
        output.write((firstLine + "\r\n" + String.join("\r\n", headers) + "\r\n\r\n").getBytes(ISO_8859_1));
        output.write(body);
        output.flush();
    }

    private static boolean isHeader(String line, String name) {
        return line.regionMatches(true, 0, name + ":", 0, name.length() + 1);
    }

    private static byte[] readExactly(InputStream input, int length) throws IOException {
        byte[] bytes = new byte[length];
        if (input.readNBytes(bytes, 0, length) < length) {
            throw new EOFException();
        }
        return bytes;
    }

    private static String readLine(InputStream input) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = input.read(); next != '\n'; next = input.read()) {
            if (next < 0) {
                throw new EOFException();
            }
            line.append((char) next);
        }
        return line.toString().stripTrailing();
    }
}
