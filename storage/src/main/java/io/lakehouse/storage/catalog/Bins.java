package io.lakehouse.storage.catalog;

import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.io.Locations;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Names the bins of a warehouse's trash. */
record Bins(WarehouseLayout layout, Environment environment) {
    private static final String DIRECTORY = ".trash";
    private static final Pattern NAME = Pattern.compile("(\\d{1,18})-[0-9a-f-]{36}");

    private static final Duration ABANDONED_AFTER = Duration.ofDays(1);

    String directory() {
        return Locations.child(layout.root(), DIRECTORY);
    }

    /** Of every directory in the trash. */
    List<String> names() {
        return layout.store().list(directory()).directories();
    }

    String locationOf(String name) {
        return Locations.child(directory(), name);
    }

    /** Times rise strictly, so that the last table dropped is known even if the clock stalls or steps back. */
    String newLocation() {
        long newest = names().stream()
                .flatMap(name -> droppedAt(name).stream())
                .mapToLong(Instant::toEpochMilli)
                .max()
                .orElse(-1);
        return locationOf(Math.max(environment.now().toEpochMilli(), newest + 1) + "-" + environment.randomUuid());
    }

    /** A younger bin without a table may be that of a drop which is still under way. */
    boolean mayBeAbandoned(String name) {
        return droppedAt(name)
                .filter(environment.now().minus(ABANDONED_AFTER)::isAfter)
                .isPresent();
    }

    /** Empty if this is no bin's name. */
    static Optional<Instant> droppedAt(String name) {
        Matcher matcher = NAME.matcher(name);
        return matcher.matches()
                ? Optional.of(Instant.ofEpochMilli(Long.parseLong(matcher.group(1))))
                : Optional.empty();
    }
}
