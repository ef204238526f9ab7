package io.lakehouse.cli.editor;

import io.lakehouse.cli.script.SqlScanner;
import io.lakehouse.cli.session.Command;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/**
 * Offers tables where one must come, what belongs to a name after its dot, and else columns, keywords and functions.
 */
final class SqlCompleter implements Completer {
    private static final List<String> TABLE_FUNCTIONS =
            List.of("read_csv", "read_json", "read_parquet", "generate_series", "table_changes");

    /** Before a statement names its tables, the columns of this many are offered. Each must be opened for that. */
    private static final int MAX_UNNAMED_TABLES = 20;

    private final KnownNames names;

    /** A table that the statement names. The schema and the alias may be empty. */
    private record Mention(String schema, String table, String alias) {}

    SqlCompleter(KnownNames names) {
        this.names = names;
    }

    @Override
    public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
        String word = line.word();
        String before = line.line().substring(0, line.cursor() - word.length());
        if (word.startsWith(".")) {
            Stream.of(Command.values())
                    .forEach(command ->
                            candidates.add(new Candidate(command.spellings().get(0))));
            return;
        }
        if (endsInText(before)) {
            return;
        }
        List<String> previous = words(before);
        String last = previous.isEmpty() ? "" : previous.get(previous.size() - 1);
        Set<String> finished = new LinkedHashSet<>();
        Set<String> continued = new LinkedHashSet<>();
        if (last.equals(".") && previous.size() > 1) {
            finished.addAll(membersOf(previous.get(previous.size() - 2), line.line()));
        } else if (Keywords.BEFORE_TABLE.contains(last.toUpperCase(Locale.ROOT))) {
            finished.addAll(names.tables(""));
            continued.addAll(names.schemas());
            continued.addAll(TABLE_FUNCTIONS);
        } else {
            boolean lowerCase = !word.isEmpty() && word.equals(word.toLowerCase(Locale.ROOT));
            if (!previous.isEmpty()) {
                finished.addAll(columnsInReach(line.line()));
                finished.addAll(names.tables(""));
                continued.addAll(word.isEmpty() ? List.of() : functionsBesidesKeywords(word));
            }
            // Before the first letter, all the keywords would bury the few names.
            if (!word.isEmpty() || finished.isEmpty()) {
                Keywords.ALL.forEach(keyword -> finished.add(lowerCase ? keyword.toLowerCase(Locale.ROOT) : keyword));
            }
        }
        finished.forEach(name -> candidates.add(new Candidate(name)));
        continued.stream()
                .filter(name -> !finished.contains(name) && !Keywords.contains(name))
                .forEach(name -> candidates.add(new Candidate(name, name, null, null, null, null, false)));
    }

    /** So that {@code fr} becomes FROM and a space, {@code from_unixtime} is offered only after its underscore. */
    private List<String> functionsBesidesKeywords(String word) {
        return names.functions().stream()
                .filter(name -> word.contains("_") || !Keywords.contains(name.replaceFirst("_.*", "")))
                .toList();
    }

    private List<String> membersOf(String qualifier, String input) {
        for (Mention mention : mentions(input)) {
            if (qualifier.equalsIgnoreCase(mention.alias()) || qualifier.equalsIgnoreCase(mention.table())) {
                return names.columns(mention.schema(), mention.table());
            }
        }
        return find(names.schemas(), qualifier).map(names::tables).orElse(List.of());
    }

    private List<String> columnsInReach(String input) {
        List<Mention> mentions = mentions(input);
        Stream<Mention> tables = mentions.isEmpty()
                ? names.tables("").stream().limit(MAX_UNNAMED_TABLES).map(table -> new Mention("", table, ""))
                : mentions.stream();
        return tables.flatMap(table -> names.columns(table.schema(), table.table()).stream())
                .toList();
    }

    private List<Mention> mentions(String input) {
        List<String> words = words(input);
        List<Mention> mentions = new ArrayList<>();
        for (int i = 0; i < words.size(); i++) {
            boolean qualified = i > 1 && words.get(i - 1).equals(".");
            Optional<String> schema = qualified ? find(names.schemas(), words.get(i - 2)) : Optional.of("");
            int aliasAt = i + 1 < words.size() && words.get(i + 1).equalsIgnoreCase("AS") ? i + 2 : i + 1;
            String alias = aliasAt < words.size() ? words.get(aliasAt) : "";
            if (schema.isPresent()) {
                find(names.tables(schema.get()), words.get(i))
                        .ifPresent(table -> mentions.add(new Mention(schema.get(), table, alias)));
            }
        }
        return mentions;
    }

    private static Optional<String> find(List<String> known, String typed) {
        return known.stream().filter(typed::equalsIgnoreCase).findFirst();
    }

    /** Whether a letter typed here would be part of a string, a quoted name or a comment. */
    private static boolean endsInText(String before) {
        List<SqlScanner.Token> tokens = new SqlScanner().scan(before + "x");
        return tokens.get(tokens.size() - 1).kind() != SqlScanner.Kind.WORD;
    }

    /** The words and symbols, with names out of their quotes. */
    private static List<String> words(String input) {
        return new SqlScanner()
                .scan(input).stream()
                        .filter(SqlScanner.Token::isSignificant)
                        .map(token -> input.substring(token.start(), token.end()))
                        .map(text -> text.replaceFirst("^([\"`])(.*)\\1$", "$2"))
                        .toList();
    }
}
