package io.lakehouse.cli.session;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The shell's own commands, in the spellings of SQLite's shell and of psql. */
public enum Command {
    HELP(".help \\? help", "", "Shows this list."),
    TABLES(".tables \\dt", "", "Lists the tables of the current schema."),
    DESCRIBE(".describe \\d", "TABLE", "Shows a table's columns."),
    MODE(".mode", "table|csv|json|markdown", "Chooses how results are printed."),
    TIMER(".timer \\timing", "[on|off]", "Shows how long each statement takes."),
    READ(".read \\i", "FILE", "Runs a script."),
    QUIT(".quit .exit \\q quit exit", "", "Leaves the shell.");

    private final String spellings;
    private final String argument;
    private final String purpose;

    Command(String spellings, String argument, String purpose) {
        this.spellings = spellings;
        this.argument = argument;
        this.purpose = purpose;
    }

    static Optional<Command> named(String word) {
        return Stream.of(values())
                .filter(command -> command.spellings().contains(word.toLowerCase(Locale.ROOT)))
                .findFirst();
    }

    /** The first is the usual one. */
    public List<String> spellings() {
        return List.of(spellings.split(" ", -1));
    }

    String usage() {
        return (spellings().get(0) + " " + argument).strip();
    }

    String help() {
        return String.format("%-31s%s", usage(), purpose);
    }
}
