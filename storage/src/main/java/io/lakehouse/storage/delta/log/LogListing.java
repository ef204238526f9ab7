package io.lakehouse.storage.delta.log;

import io.lakehouse.storage.io.StoredObject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files of a log at one moment, by version. {@code _last_checkpoint} is only a hint, and is never read. */
public final class LogListing {
    private static final Pattern VERSIONED = Pattern.compile("00(\\d{18})\\.(.+)");
    private static final Pattern WHOLE_CHECKPOINT =
            Pattern.compile("checkpoint\\.(parquet|[\\p{XDigit}-]{36}\\.(json|parquet))");
    private static final Pattern CHECKPOINT_PART = Pattern.compile("checkpoint\\.\\d{10}\\.0(\\d{9})\\.parquet");
    private static final Pattern COMPACTION = Pattern.compile("00(\\d{18})\\.compacted\\.json");

    private final NavigableMap<Long, List<StoredObject>> files = new TreeMap<>();
    private final NavigableMap<Long, StoredObject> commits = new TreeMap<>();
    private final NavigableMap<Long, List<String>> checkpoints = new TreeMap<>();
    private final List<String> wholeCheckpoints = new ArrayList<>();
    private final Map<Long, NavigableMap<Long, String>> compactions = new HashMap<>();
    private long newestVersion = -1;

    LogListing(List<StoredObject> listed) {
        for (StoredObject file : listed) {
            Matcher name = VERSIONED.matcher(file.name());
            if (name.matches()) {
                files.computeIfAbsent(Long.parseLong(name.group(1)), unused -> new ArrayList<>())
                        .add(file);
            }
        }
        files.forEach(this::classify);
    }

    private void classify(long version, List<StoredObject> sameVersion) {
        Map<Integer, List<String>> partsByCount = new HashMap<>();
        for (StoredObject file : sameVersion) {
            String suffix = file.name().substring(file.name().indexOf('.') + 1);
            if (suffix.equals("json")) {
                commits.put(version, file);
                continue;
            }
            if (file.length() == 0) {
                continue;
            }
            Matcher part = CHECKPOINT_PART.matcher(suffix);
            Matcher compaction = COMPACTION.matcher(suffix);
            if (WHOLE_CHECKPOINT.matcher(suffix).matches()) {
                checkpoints.put(version, List.of(file.location()));
                wholeCheckpoints.add(file.location());
            } else if (part.matches()) {
                partsByCount
                        .computeIfAbsent(Integer.parseInt(part.group(1)), unused -> new ArrayList<>())
                        .add(file.location());
            } else if (compaction.matches()) {
                long end = Long.parseLong(compaction.group(1));
                compactions.computeIfAbsent(version, unused -> new TreeMap<>()).put(end, file.location());
                newestVersion = Math.max(newestVersion, end);
            }
        }
        partsByCount.forEach((count, parts) -> {
            if (parts.size() == count) {
                checkpoints.putIfAbsent(version, parts);
            }
        });
        if (commits.containsKey(version) || checkpoints.containsKey(version)) {
            newestVersion = Math.max(newestVersion, version);
        }
    }

    /** -1 if the log is empty. */
    public long newestVersion() {
        return newestVersion;
    }

    public NavigableMap<Long, StoredObject> commits() {
        return Collections.unmodifiableNavigableMap(commits);
    }

    /** The parts of one complete checkpoint for each version that has any. */
    NavigableMap<Long, List<String>> checkpoints() {
        return checkpoints;
    }

    Optional<String> checksum(long version) {
        return files.getOrDefault(version, List.of()).stream()
                .map(StoredObject::location)
                .filter(location -> location.endsWith(version + ".crc"))
                .findFirst();
    }

    /** Every checkpoint that is not in several parts, and so may have sidecars. */
    List<String> wholeCheckpoints() {
        return wholeCheckpoints;
    }

    /** The compaction files that start at a version, by the version at which each ends. */
    NavigableMap<Long, String> compactionsFrom(long version) {
        return compactions.getOrDefault(version, Collections.emptyNavigableMap());
    }

    /** Files of every kind, oldest first. */
    Stream<StoredObject> filesBefore(long version) {
        return files.headMap(version).values().stream().flatMap(List::stream);
    }
}
