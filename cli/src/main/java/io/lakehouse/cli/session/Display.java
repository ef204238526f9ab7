package io.lakehouse.cli.session;

import io.lakehouse.cli.output.Format;
import java.io.PrintWriter;
import java.util.Set;

/** Where the shell prints, and how. The user can change the format and the timer between statements. */
public final class Display {
    /** What a terminal can show that a file or a pipe should not get. */
    public enum Extra {
        /** On the stream of errors. */
        PROGRESS,
        /** On the stream of results. */
        COLOR
    }

    final PrintWriter out;
    final PrintWriter err;
    final Set<Extra> extras;
    Format format;
    boolean timer;

    public Display(PrintWriter out, PrintWriter err, Set<Extra> extras, Format format, boolean timer) {
        this.out = out;
        this.err = err;
        this.extras = Set.copyOf(extras);
        this.format = format;
        this.timer = timer;
    }

    /** Prints a line about a statement, where it cannot end up in data. */
    void note(String line) {
        out.flush();
        PrintWriter target = format.isData() ? err : out;
        target.println(line);
        target.flush();
    }
}
