package io.lakehouse.cli.editor;

import io.lakehouse.cli.script.SqlScanner;
import org.jline.reader.Highlighter;
import org.jline.reader.LineReader;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jline.utils.AttributedStyle;

/** Colors keywords, strings, numbers and comments. */
final class SqlHighlighter implements Highlighter {
    @Override
    public AttributedString highlight(LineReader reader, String buffer) {
        AttributedStringBuilder colored = new AttributedStringBuilder();
        for (SqlScanner.Token token : new SqlScanner().scan(buffer)) {
            String text = buffer.substring(token.start(), token.end());
            colored.append(text.replaceAll("[\\p{Cntrl}&&[^\\n\\t]]", "?"), style(token.kind(), text));
        }
        return colored.toAttributedString();
    }

    private static AttributedStyle style(SqlScanner.Kind kind, String text) {
        AttributedStyle plain = AttributedStyle.DEFAULT;
        return switch (kind) {
            case WORD -> Keywords.contains(text) ? plain.bold().foreground(AttributedStyle.BLUE) : plain;
            case STRING -> plain.foreground(AttributedStyle.GREEN);
            case NUMBER -> plain.foreground(AttributedStyle.MAGENTA);
            case QUOTED_NAME -> plain.foreground(AttributedStyle.CYAN);
            case COMMENT -> plain.faint();
            case SPACE, SEMICOLON, SYMBOL -> plain;
        };
    }
}
