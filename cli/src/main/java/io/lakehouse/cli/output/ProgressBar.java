package io.lakehouse.cli.output;

import io.lakehouse.jdbc.Progress;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Shows on one line of a terminal how far a statement has come, once it has run for a while. Thread-safe. */
public final class ProgressBar implements AutoCloseable {
    private static final long DELAY_MILLIS = 1000;
    private static final long STEP_MILLIS = 150;
    private static final int WIDTH = 24;
    private static final int SHUTTLE_WIDTH = 3;
    /** Also removes what the terminal has echoed there, such as ^C. */
    private static final String ERASE_REST = "\u001b[K";

    private final Supplier<Progress> progress;
    private final PrintWriter terminal;
    private final long start = System.nanoTime();
    private boolean shown;
    private int step;
    private boolean closed;

    private ProgressBar(Supplier<Progress> progress, PrintWriter terminal) {
        this.progress = progress;
        this.terminal = terminal;
    }

    public static ProgressBar start(Supplier<Progress> progress, PrintWriter terminal) {
        ProgressBar bar = new ProgressBar(progress, terminal);
        Thread painter = new Thread(bar::paintUntilClosed, "lakehouse-progress");
        painter.setDaemon(true);
        painter.start();
        return bar;
    }

    /** Writes to the target, after taking the bar away for good. */
    public PrintWriter giveWayTo(PrintWriter target) {
        return new PrintWriter(target) {
            @Override
            public void write(String text, int offset, int length) {
                ProgressBar.this.close();
                super.write(text, offset, length);
            }
        };
    }

    private synchronized void paintUntilClosed() {
        try {
            while (!closed) {
                long millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
                if (millis >= DELAY_MILLIS) {
                    paint(millis);
                }
                wait(STEP_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void paint(long millis) {
        Progress now = progress.get();
        String bar;
        if (now.fraction().isPresent()) {
            double fraction = now.fraction().getAsDouble();
            int done = (int) (fraction * WIDTH);
            bar = "[" + "#".repeat(done) + ".".repeat(WIDTH - done) + "] " + (int) (fraction * 100) + "%";
        } else {
            int at = step++ % (WIDTH - SHUTTLE_WIDTH + 1);
            bar = "[" + ".".repeat(at) + "#".repeat(SHUTTLE_WIDTH) + ".".repeat(WIDTH - SHUTTLE_WIDTH - at) + "]";
        }
        show(String.format(Locale.ROOT, "%s  %,d rows read  %.1f s", bar, now.rowsRead(), millis / 1e3));
    }

    private void show(String line) {
        terminal.print("\r" + line + ERASE_REST);
        terminal.flush();
        shown = !line.isEmpty();
    }

    @Override
    public synchronized void close() {
        if (shown) {
            show("");
        }
        closed = true;
        notifyAll();
    }
}
