package io.lakehouse.storage.s3;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A location split into its parts. The key is taken as it is written.
 *
 * @param scheme as written, so that what is listed keeps the caller's spelling
 */
record S3Location(String scheme, String bucket, String key) {
    private static final Pattern PARTS =
            Pattern.compile("([A-Za-z0-9]+)://([A-Za-z0-9._-]+)(?:/(.*))?", Pattern.DOTALL);
    private static final Pattern WITH_USER = Pattern.compile("[A-Za-z0-9]+://[^/]*:.*@.*|[^/]*//[^/]*@.*");

    static S3Location parse(String location) {
        Matcher parts = PARTS.matcher(location);
        if (!parts.matches()) {
            String problem = WITH_USER.matcher(location).matches()
                    ? "A bucket's location cannot hold keys; give them as options"
                    : location + " names no bucket; write s3://bucket/path";
            throw new LakehouseException(ErrorCode.INVALID_ARGUMENT, problem);
        }
        String key = parts.group(3) == null ? "" : parts.group(3);
        // Some stores and gateways resolve these and others do not, so such a key does not name one file.
        if (Arrays.stream(key.split("/", -1)).anyMatch(segment -> segment.equals(".") || segment.equals(".."))) {
            throw new LakehouseException(ErrorCode.INVALID_ARGUMENT, location + " has . or .. in its path");
        }
        return new S3Location(parts.group(1), parts.group(2), key);
    }

    boolean isGoogle() {
        return scheme.toLowerCase(Locale.ROOT).equals("gs");
    }

    /** What the keys below this directory begin with. */
    String prefix() {
        return key.isEmpty() || key.endsWith("/") ? key : key + "/";
    }

    S3Location withKey(String other) {
        return new S3Location(scheme, bucket, other);
    }

    S3Location sibling(String name) {
        return withKey(key.substring(0, key.lastIndexOf('/') + 1) + name);
    }

    String canonical() {
        String path = key.endsWith("/") ? key.substring(0, key.length() - 1) : key;
        return (isGoogle() ? "gs://" : "s3://") + bucket + (path.isEmpty() ? "" : "/" + path);
    }

    @Override
    public String toString() {
        return scheme + "://" + bucket + "/" + key;
    }
}
