package io.lakehouse.planner.parser;

import java.util.ArrayList;
import java.util.List;

/** Finds the statements of a script without parsing them. */
public final class Scripts {
    private Scripts() {}

    /** The statements, without their semicolons or the comments around them. Empty ones are left out. */
    public static List<String> split(String script) {
        List<String> statements = new ArrayList<>();
        Lexer lexer = new Lexer(script);
        int start = -1;
        int end = 0;
        Lexeme token;
        do {
            token = lexer.next();
            if (!token.isEnd() && !token.is(";")) {
                start = start < 0 ? token.start : start;
                end = token.end;
            } else if (start >= 0) {
                statements.add(script.substring(start, end));
                start = -1;
            }
        } while (!token.isEnd());
        return statements;
    }

    /** Whether the text leaves no statement, string or comment open. */
    public static boolean isComplete(String script) {
        Lexer lexer = new Lexer(script);
        boolean complete = true;
        for (Lexeme token = lexer.next(); !token.isEnd(); token = lexer.next()) {
            complete = token.is(";");
        }
        return complete;
    }
}
