package io.lakehouse.execution.memory;

import java.util.List;
import java.util.Locale;

/** Sizes as people read them. */
public final class ByteSizes {
    private static final List<String> UNITS = List.of("KB", "MB", "GB", "TB");
    private static final int STEP = 1024;

    private ByteSizes() {}

    public static String format(long bytes) {
        if (bytes < STEP) {
            return bytes + " B";
        }
        double size = (double) bytes / STEP;
        int unit = 0;
        while (size >= STEP && unit < UNITS.size() - 1) {
            size /= STEP;
            unit++;
        }
        return String.format(Locale.ROOT, "%.1f %s", size, UNITS.get(unit));
    }
}
