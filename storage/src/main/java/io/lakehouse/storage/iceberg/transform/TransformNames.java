package io.lakehouse.storage.iceberg.transform;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses the names of transforms. */
final class TransformNames {
    private static final Pattern WITH_WIDTH = Pattern.compile("(bucket|truncate)\\[\\s*([1-9]\\d{0,9})\\s*]");

    private TransformNames() {}

    static Transform parse(String text) {
        String name = text.toLowerCase(Locale.ROOT);
        Matcher withWidth = WITH_WIDTH.matcher(name);
        if (withWidth.matches() && Long.parseLong(withWidth.group(2)) <= Integer.MAX_VALUE) {
            int width = Integer.parseInt(withWidth.group(2));
            return withWidth.group(1).equals("bucket") ? new Bucket(width) : new Truncate(width);
        }
        return switch (name) {
            case "identity" -> Transform.identity();
            case "void" -> Transform.alwaysNull();
            case "year" -> TimeTransform.YEAR;
            case "month" -> TimeTransform.MONTH;
            case "day" -> TimeTransform.DAY;
            case "hour" -> TimeTransform.HOUR;
            default -> new UnknownTransform(text);
        };
    }
}
