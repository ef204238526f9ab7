package io.lakehouse.execution.function.binary;

import static io.lakehouse.storage.type.DataType.BIGINT;
import static io.lakehouse.storage.type.DataType.VARBINARY;
import static io.lakehouse.storage.type.DataType.VARCHAR;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.execution.function.FunctionCategory;
import io.lakehouse.execution.function.FunctionDefinition;
import io.lakehouse.execution.function.kernel.Forms;
import io.lakehouse.execution.function.kernel.Kernel;
import io.lakehouse.execution.function.kernel.Kernels;
import io.lakehouse.execution.function.kernel.Row;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.DataType;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Hashes and encodings. Where they take bytes, text stands for its UTF-8. */
public final class BinaryFunctions {
    private static final List<DataType> TEXT = List.of(VARCHAR);
    private static final List<DataType> BYTES = List.of(VARBINARY);

    private BinaryFunctions() {}

    public static List<FunctionDefinition> all() {
        return Stream.of(hashes(), encodings())
                .flatMap(List::stream)
                .map(FunctionDefinition.Builder::build)
                .toList();
    }

    private static FunctionDefinition.Builder function(String name, String parameters, String description) {
        return FunctionDefinition.scalar(name, FunctionCategory.BINARY).describe(parameters, description);
    }

    private static FunctionDefinition.Builder ofBytes(
            String name, String description, DataType resultType, Function<byte[], Object> function) {
        Kernel kernel = Kernels.perRow(row -> function.apply(row.bytes(0)));
        return function(name, "bytes", description)
                .form(TEXT, resultType, kernel)
                .form(BYTES, resultType, kernel);
    }

    private static List<FunctionDefinition.Builder> hashes() {
        return List.of(
                digest("md5", "MD5"),
                digest("sha1", "SHA-1").aliases("sha"),
                digest("sha256", "SHA-256"),
                digest("sha512", "SHA-512"),
                function("sha2", "bytes, bits", "The SHA-2 digest of 224, 256, 384 or 512 bits, in hexadecimal.")
                        .form(
                                List.of(VARBINARY, BIGINT),
                                VARCHAR,
                                Kernels.perRow(row ->
                                        hash(row, "SHA-" + row.integer(1)).toString())),
                function("hmac_sha256", "bytes, key", "The HMAC with SHA-256.")
                        .form(List.of(VARBINARY, VARBINARY), VARBINARY, Kernels.perRow(BinaryFunctions::authenticate)),
                ofBytes("crc32", "The CRC-32 checksum.", BIGINT, BinaryFunctions::checksum),
                function(
                                "hash",
                                "value, ...",
                                "A BIGINT hash of any values, for sampling and bucketing. It is the same in every run.")
                        .acceptsNulls()
                        .ignoresZone()
                        .resolver(arguments -> arguments.count() == 0
                                ? null
                                : Forms.asGiven(
                                        arguments, BIGINT, Kernels.perRow(row -> ValueHash.of(row.valuesFrom(0))))));
    }

    private static List<FunctionDefinition.Builder> encodings() {
        HexFormat upperHex = HexFormat.of().withUpperCase();
        return List.of(
                ofBytes("to_hex", "Bytes, or an integer, in upper-case hexadecimal.", VARCHAR, upperHex::formatHex)
                        .aliases("hex")
                        .form(
                                List.of(BIGINT),
                                VARCHAR,
                                Kernels.perRow(
                                        row -> Long.toHexString(row.integer(0)).toUpperCase(Locale.ROOT))),
                decoder("from_hex", "hexadecimal", upperHex::parseHex).aliases("unhex"),
                ofBytes("to_base64", "In Base64.", VARCHAR, Base64.getEncoder()::encodeToString)
                        .aliases("base64"),
                decoder("from_base64", "Base64", BinaryFunctions::decodeBase64).aliases("unbase64"),
                ofBytes(
                        "to_base64url",
                        "In Base64 with the alphabet for URLs.",
                        VARCHAR,
                        Base64.getUrlEncoder()::encodeToString),
                decoder("from_base64url", "Base64 for URLs", Base64.getUrlDecoder()::decode),
                function("to_utf8", "string", "The UTF-8 bytes.").neverFails().form(TEXT, VARBINARY, Kernels.RELABEL),
                function("from_utf8", "bytes", "The text, with U+FFFD for what is not UTF-8.")
                        .form(BYTES, VARCHAR, Kernels.perRow(row -> row.string(0))),
                function("encode", "bytes, format", "As text in `'hex'` or `'base64'`.")
                        .form(
                                List.of(VARBINARY, VARCHAR),
                                VARCHAR,
                                Kernels.perRow(row -> isHex(row)
                                        ? row.value(0).toString()
                                        : Base64.getEncoder().encodeToString(row.bytes(0)))),
                function("decode", "string, format", "The bytes that text in `'hex'` or `'base64'` stands for.")
                        .form(
                                List.of(VARCHAR, VARCHAR),
                                VARBINARY,
                                Kernels.perRow(row -> decode(
                                        row,
                                        row.string(1),
                                        isHex(row) ? upperHex::parseHex : BinaryFunctions::decodeBase64))),
                function("url_encode", "string", "Escaped for a URL's query.")
                        .form(TEXT, VARCHAR, Kernels.perRow(row -> URLEncoder.encode(row.string(0), UTF_8))),
                function("url_decode", "string", "Undoes `url_encode`.")
                        .form(
                                TEXT,
                                VARCHAR,
                                Kernels.perRow(row -> new String(
                                        decode(
                                                        row,
                                                        "URL encoding",
                                                        text -> URLDecoder.decode(text, UTF_8)
                                                                .getBytes(UTF_8))
                                                .array(),
                                        UTF_8))));
    }

    private static FunctionDefinition.Builder digest(String name, String algorithm) {
        return function(
                        name,
                        "bytes",
                        "The " + algorithm + " digest: of text in hexadecimal, and of a binary as a binary.")
                .form(TEXT, VARCHAR, Kernels.perRow(row -> hash(row, algorithm).toString()))
                .form(BYTES, VARBINARY, Kernels.perRow(row -> hash(row, algorithm)));
    }

    private static Bytes hash(Row row, String algorithm) {
        return new Bytes(row.call()
                .prepared(algorithm, MessageDigest.class, BinaryFunctions::newDigest)
                .digest(row.bytes(0)));
    }

    private static MessageDigest newDigest(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException e) {
            throw Kernels.invalid("There is no digest " + algorithm);
        }
    }

    private static Bytes authenticate(Row row) {
        // HMAC pads its key with zeros, and Java refuses an empty one.
        byte[] key = row.bytes(1).length == 0 ? new byte[1] : row.bytes(1);
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(key, mac.getAlgorithm()));
            return new Bytes(mac.doFinal(row.bytes(0)));
        } catch (GeneralSecurityException e) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED, "This JVM cannot compute the HMAC: " + e.getMessage(), e);
        }
    }

    private static long checksum(byte[] bytes) {
        CRC32 checksum = new CRC32();
        checksum.update(bytes);
        return checksum.getValue();
    }

    private static FunctionDefinition.Builder decoder(String name, String encoding, Function<String, byte[]> decoder) {
        return function(name, "string", "The bytes that " + encoding + " stands for.")
                .form(TEXT, VARBINARY, Kernels.perRow(row -> decode(row, encoding, decoder)));
    }

    private static Bytes decode(Row row, String encoding, Function<String, byte[]> decoder) {
        try {
            return new Bytes(decoder.apply(row.string(0)));
        } catch (IllegalArgumentException e) {
            throw Kernels.invalid("'" + Kernels.abbreviate(row.string(0)) + "' is not valid " + encoding);
        }
    }

    private static byte[] decodeBase64(String text) {
        return Base64.getDecoder().decode(text.replace("\r", "").replace("\n", ""));
    }

    private static boolean isHex(Row row) {
        String format = row.string(1);
        if (!format.equalsIgnoreCase("hex") && !format.equalsIgnoreCase("base64")) {
            throw Kernels.invalid("The format must be 'hex' or 'base64', not '" + Kernels.abbreviate(format) + "'");
        }
        return format.equalsIgnoreCase("hex");
    }
}
