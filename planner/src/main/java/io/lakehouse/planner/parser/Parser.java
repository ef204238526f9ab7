package io.lakehouse.planner.parser;

import io.lakehouse.planner.syntax.Nesting;
import io.lakehouse.planner.syntax.ParsedStatement;
import io.lakehouse.planner.syntax.QualifiedName;
import io.lakehouse.planner.syntax.Statement;
import io.lakehouse.storage.type.DataType;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.sql.SqlNode;

/** Parses SQL text. Nothing changes the nodes afterwards, so they may be analysed many times and by many threads. */
public final class Parser {
    private Parser() {}

    /** One statement, which may end in a semicolon. */
    public static ParsedStatement parse(String sql) {
        Lexer.requireWholeCharacters(sql);
        return whole(sql, grammar -> {
            Statement statement = new StatementParser(grammar).statement();
            return new ParsedStatement(statement, grammar.parameterCount(), grammar.isDeep());
        });
    }

    /** A stored query, such as a view's. */
    public static SqlNode parseQuery(String sql) {
        return whole(sql, Grammar::query);
    }

    /** A stored expression, such as a constraint's. */
    public static SqlNode parseExpression(String sql) {
        return whole(sql, Grammar::expression);
    }

    /** A dotted name whose parts may be quoted. */
    public static QualifiedName parseName(String sql) {
        return whole(sql, grammar -> grammar.cursor().qualifiedName());
    }

    public static DataType parseType(String sql) {
        return whole(sql, Grammar::type);
    }

    /** The words, in upper case, that are a name only in quotes. */
    public static Set<String> reservedWords() {
        return Keywords.RESERVED;
    }

    private static <T> T whole(String sql, Function<Grammar, T> production) {
        return Nesting.guard(() -> {
            Grammar grammar = new Grammar(sql);
            T result = production.apply(grammar);
            grammar.expectEnd();
            return result;
        });
    }
}
