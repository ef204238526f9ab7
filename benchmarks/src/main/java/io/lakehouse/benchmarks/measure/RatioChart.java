package io.lakehouse.benchmarks.measure;

import java.util.Collections;
import java.util.Locale;
import java.util.Map;

/** Draws ratios as columns, with a line at 1. */
public final class RatioChart {
    private static final int MARGIN = 20;
    private static final int COLUMN_PITCH = 34;
    private static final int COLUMN_WIDTH = 26;
    private static final int LEAST_WIDTH = 480;
    private static final int TALLEST_COLUMN = 180;
    private static final int BASELINE = 240;
    private static final int HEIGHT = 270;
    private static final String FASTER = "#1b7f79";
    private static final String SLOWER = "#d9822b";

    private RatioChart() {}

    public static String toSvg(String title, Map<String, Double> ratios) {
        double unit = TALLEST_COLUMN / Math.max(1, Collections.max(ratios.values()));
        StringBuilder columns = new StringBuilder();
        int left = MARGIN;
        for (Map.Entry<String, Double> entry : ratios.entrySet()) {
            double ratio = entry.getValue();
            String colour = ratio <= 1 ? FASTER : SLOWER;
            int middle = left + COLUMN_PITCH / 2;
            columns.append(String.format(
                    Locale.ROOT,
                    """
            <g transform="translate(%d %d)" text-anchor="middle">
              <path d="M0 0 v-%.1f" stroke="%s" stroke-width="%d"/>
              <text y="-%3$.1f" dy="-4">%6$.2f</text><text y="16">%7$s</text>
            </g>
            """,
                    middle,
                    BASELINE,
                    ratio * unit,
                    colour,
                    COLUMN_WIDTH,
                    ratio,
                    escape(entry.getKey())));
            left += COLUMN_PITCH;
        }
        int width = Math.max(LEAST_WIDTH, left + MARGIN);
        return String.format(Locale.ROOT, """
            <svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="11">
            <rect width="100%%" height="100%%" fill="white"/>
            <text x="%d" y="24" font-size="14">%s</text>
            <path d="M%3$d %5$.1f H%6$d" stroke="#888" stroke-dasharray="4"/>
            %7$s</svg>
            """, width, HEIGHT, MARGIN, escape(title), BASELINE - unit, left, columns);
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;");
    }
}
