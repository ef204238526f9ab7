package io.lakehouse.storage.hudi.timeline;

import io.lakehouse.storage.io.StoredObject;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One instant of a timeline in its most advanced state.
 *
 * @param time when it was requested, which names it
 * @param completion when it completed, or {@code time} again where that is not recorded; empty while it is pending
 * @param file what records that state
 */
public record Action(String time, String kind, Optional<String> completion, StoredObject file) {
    public static final String COMMIT = "commit";
    public static final String DELTA_COMMIT = "deltacommit";
    public static final String REPLACE_COMMIT = "replacecommit";

    private static final Set<String> WRITES =
            Set.of(COMMIT, DELTA_COMMIT, REPLACE_COMMIT, "compaction", "logcompaction", "clustering");
    private static final Pattern FILE_NAME =
            Pattern.compile("(\\d+)(?:_(\\d+))?\\.([a-z]+)(\\.requested|\\.inflight)?");

    /** Empty for the other files of the timeline's directory. */
    static Optional<Action> of(StoredObject file) {
        Matcher name = FILE_NAME.matcher(file.name());
        if (!name.matches()) {
            return Optional.empty();
        }
        String time = name.group(1);
        // A commit in flight is the one action whose file does not name it.
        if (name.group(3).equals("inflight")) {
            return Optional.of(new Action(time, COMMIT, Optional.empty(), file));
        }
        Optional<String> completion =
                name.group(4) == null ? Optional.of(Objects.requireNonNullElse(name.group(2), time)) : Optional.empty();
        return Optional.of(new Action(time, name.group(3), completion, file));
    }

    public boolean isCompleted() {
        return completion.isPresent();
    }

    /** Pending if it completed after a time. */
    Action asOf(String last) {
        return isCompleted() && lastTime().compareTo(last) > 0 ? new Action(time, kind, Optional.empty(), file) : this;
    }

    /** Whether it writes data files. */
    public boolean isWrite() {
        return WRITES.contains(kind);
    }

    /** The latest time that it bears. */
    public String lastTime() {
        return completion.orElse(time);
    }
}
