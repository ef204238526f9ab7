package io.lakehouse.cli.output;

import org.jline.utils.WCWidth;

/** Text as a terminal shows it. */
final class TerminalText {
    private TerminalText() {}

    /** Spells out control characters, so that data can neither break a row nor command the terminal. */
    static String printable(String text) {
        StringBuilder shown = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            switch (character) {
                case '\n' -> shown.append("\\n");
                case '\t' -> shown.append("\\t");
                default ->
                    shown.append(
                            Character.isISOControl(character) ? String.format("\\x%02X", (int) character) : character);
            }
        }
        return shown.toString();
    }

    /** The columns that printable text takes: two for East Asian characters and emoji, none for combining marks. */
    static int width(String text) {
        int ascii = 0;
        while (ascii < text.length() && text.charAt(ascii) <= '~') {
            ascii++;
        }
        if (ascii == text.length()) {
            return ascii;
        }
        int width = 0;
        for (int i = 0; i < text.length(); i += WCWidth.charCountForGraphemeCluster(text, i)) {
            width += Math.max(0, WCWidth.wcwidthForGraphemeCluster(text, i));
        }
        return width;
    }
}
