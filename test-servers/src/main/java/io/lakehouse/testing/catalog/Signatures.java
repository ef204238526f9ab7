package io.lakehouse.testing.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.net.URLEncoder;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Checks AWS Signature Version 4 from its specification, apart from the SDK that makes the signatures. */
public final class Signatures {
    public static final String KEY = "testkey";
    public static final String SECRET = "testsecret";
    public static final String REGION = "us-east-1";

    /** Options for a URL's query string that sign with this key. */
    public static final String URL_OPTIONS =
            "s3.access-key-id=" + KEY + "&s3.secret-access-key=" + SECRET + "&client.region=" + REGION;

    private static final Pattern AUTHORIZATION = Pattern.compile(
            "AWS4-HMAC-SHA256 Credential=(\\w+)/(\\d{8})/[^,]*, ?SignedHeaders=([^,]*), ?Signature=(\\w+)");

    private Signatures() {}

    static boolean isValid(Received request, String service) {
        Matcher parts = AUTHORIZATION.matcher(request.header("authorization"));
        if (!parts.matches() || !parts.group(1).equals(KEY)) {
            return false;
        }
        List<String> scope = List.of(parts.group(2), REGION, service, "aws4_request");
        try {
            byte[] key = ("AWS4" + SECRET).getBytes(UTF_8);
            for (String step : scope) {
                key = hmac(key, step);
            }
            String toSign = String.join(
                    "\n",
                    "AWS4-HMAC-SHA256",
                    request.header("x-amz-date"),
                    String.join("/", scope),
                    hash(canonical(request, parts.group(3))));
            return HexFormat.of().formatHex(hmac(key, toSign)).equals(parts.group(4));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Outside S3, the path is encoded a second time. */
    private static String canonical(Received request, String signedHeaders) throws GeneralSecurityException {
        String path =
                URLEncoder.encode(request.path(), UTF_8).replace("%2F", "/").replace("%7E", "~");
        String query = Arrays.stream(request.query().split("&", -1)).sorted().collect(joining("&"));
        String headers = Arrays.stream(signedHeaders.split(";", -1))
                .map(name -> name + ":" + request.header(name).strip() + "\n")
                .collect(joining());
        return String.join("\n", request.method(), path, query, headers, signedHeaders, hash(request.body()));
    }

    private static String hash(String text) throws GeneralSecurityException {
        return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
    }

    private static byte[] hmac(byte[] key, String text) throws GeneralSecurityException {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(key, "HmacSHA256"));
        return mac.doFinal(text.getBytes(UTF_8));
    }
}
