package io.lakehouse.storage.hudi.commit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.storage.bytes.ByteWriter;
import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.StoredObject;
import io.lakehouse.storage.table.TablePlace;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.LoggerFactory;

/**
 * A table's lock on an object store. The last of the {@link LeaseSteps} is one of these:
 *
 * <ul>
 *   <li>empty: the lock is free;
 *   <li>the line {@code held <until, in milliseconds> <random number>}: anyone may take the next step after that time;
 *   <li>the lines {@code publish}, the path of an instant's inflight file and that of its completed file, and then the
 *       content of the latter. Whoever takes the next step first makes sure that this file exists.
 * </ul>
 *
 * <p>A holder commits by taking the step that a rival would need in order to take over. So clocks decide how long a
 * dead holder is waited for, but no pause and no wrong clock lets two writers commit unaware of each other.
 */
final class Lease implements HeldLock {
    static final Duration TERM = Duration.ofSeconds(20);

    private static final Pattern HELD = Pattern.compile("held (\\d{1,18}) .*\n");
    private static final Pattern PUBLISH = Pattern.compile("publish\n(.+)\n(.+)\n");

    private final TablePlace place;
    private final LeaseSteps steps;
    private long step;

    /** Whether the last step promises a file that may not exist yet. */
    private boolean owesFile;

    private Lease(TablePlace place, LeaseSteps steps, long step) {
        this.place = place;
        this.steps = steps;
        this.step = step;
    }

    /** One writer's attempts to get the lease. Not thread-safe. */
    static final class Queue {
        private final TablePlace place;
        private final Environment environment;
        private final LeaseSteps steps;

        /** When each held step was first seen, which ends the wait for a holder whose clock is ahead. */
        private final Map<Long, Instant> firstSeen = new HashMap<>();

        Queue(TablePlace place, Environment environment) {
            this.place = place;
            this.environment = environment;
            this.steps = new LeaseSteps(place);
        }

        Optional<HeldLock> tryAcquire() {
            try {
                NavigableMap<Long, StoredObject> taken = steps.list();
                long last = taken.isEmpty() ? 0 : taken.lastKey();
                if (last > 0 && taken.lastEntry().getValue().length() > 0 && !isOver(last)) {
                    return Optional.empty();
                }
                String held =
                        "held " + environment.now().plus(TERM).toEpochMilli() + " " + environment.randomLong() + "\n";
                return steps.put(last + 1, held.getBytes(UTF_8)) ? start(last + 1, taken.values()) : Optional.empty();
            } catch (LakehouseException e) {
                throw InstantFiles.asUncommitted(e);
            }
        }

        private Optional<HeldLock> start(long step, Collection<StoredObject> earlier) {
            Lease lease = new Lease(place, steps, step);
            try {
                if (!steps.isLast(step)) {
                    return Optional.empty();
                }
                steps.deleteIfMany(earlier);
                return Optional.of(lease);
            } catch (LakehouseException e) {
                lease.close();
                throw e;
            }
        }

        private boolean isOver(long step) {
            Optional<byte[]> content = steps.read(step);
            if (content.isEmpty()) {
                return false;
            }
            // This charset gives one character for each byte.
            String text = new String(content.get(), StandardCharsets.ISO_8859_1);
            Matcher publish = PUBLISH.matcher(text);
            if (publish.lookingAt()) {
                // Without its inflight file the instant has been archived, or rolled back by another engine.
                if (place.store()
                        .stat(Locations.child(place.location(), publish.group(1)))
                        .isPresent()) {
                    place.store()
                            .putIfAbsent(
                                    Locations.child(place.location(), publish.group(2)),
                                    Arrays.copyOfRange(content.get(), publish.end(), text.length()));
                }
                return true;
            }
            Instant now = environment.now();
            Matcher held = HELD.matcher(text);
            return (held.matches() && now.toEpochMilli() > Long.parseLong(held.group(1)))
                    || now.isAfter(
                            firstSeen.computeIfAbsent(step, unused -> now).plus(TERM));
        }
    }

    @Override
    public void confirm() {
        if (!steps.isLast(step)) {
            throw lapsed();
        }
    }

    @Override
    public void publish(String path, byte[] content, String inflight) {
        ByteWriter promise = new ByteWriter(content.length);
        promise.write(("publish\n" + inflight + "\n" + path + "\n").getBytes(StandardCharsets.ISO_8859_1));
        promise.write(content);
        if (!steps.put(step + 1, promise.toArray())) {
            throw lapsed();
        }
        step++;
        owesFile = true;
        String location = Locations.child(place.location(), path);
        boolean published = true;
        try {
            if (steps.isLast(step)) {
                place.store().putIfAbsent(location, content);
            } else {
                published = place.store().stat(location).isPresent();
            }
        } catch (LakehouseException e) {
            throw new LakehouseException(ErrorCode.COMMIT_UNKNOWN, String.valueOf(e.getMessage()), e);
        }
        owesFile = false;
        if (!published) {
            throw lapsed();
        }
    }

    private LakehouseException lapsed() {
        return PendingInstant.conflict(place, "its lock lapsed, and another writer has taken it");
    }

    /** A lease that cannot be given back lapses. */
    @Override
    public void close() {
        try {
            if (!owesFile) {
                steps.put(step + 1, new byte[0]);
            }
        } catch (LakehouseException e) {
            LoggerFactory.getLogger(Lease.class).debug("Cannot unlock " + place.location(), e);
        }
    }
}
