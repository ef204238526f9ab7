package io.lakehouse.storage.hudi.log;

import static java.util.Objects.requireNonNull;

import io.lakehouse.storage.bytes.Damage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Chooses the blocks that count among those of a file slice. */
public final class LiveBlocks {
    private LiveBlocks() {}

    /**
     * The data and delete blocks to apply, in order: without those of unfinished and rolled-back instants, and with
     * the result of a log compaction in the place of what it compacted. A torn block of a finished instant is damage.
     */
    public static List<LogBlock> of(List<LogBlock> blocks, Predicate<String> isCommitted) {
        Map<String, List<LogBlock>> byInstant = new LinkedHashMap<>();
        for (LogBlock block : blocks) {
            if (block.type() == LogBlock.Type.COMMAND) {
                byInstant.remove(block.header().get(LogBlock.TARGET_INSTANT));
            } else if (block.type() != LogBlock.Type.CHANGE_DATA
                    && !block.instant().isEmpty()
                    && isCommitted.test(block.instant())) {
                byInstant
                        .computeIfAbsent(block.instant(), instant -> new ArrayList<>())
                        .add(block);
            }
        }
        Map<String, String> compactedInto = new HashMap<>();
        byInstant.forEach((instant, written) -> {
            for (String source : written.get(0)
                    .header()
                    .getOrDefault(LogBlock.COMPACTED_INSTANTS, "")
                    .split(",", -1)) {
                if (source.compareTo(instant) < 0) {
                    compactedInto.put(source, instant);
                }
            }
        });
        return byInstant.keySet().stream()
                .map(instant -> lastCompaction(instant, compactedInto))
                .distinct()
                .flatMap(instant -> requireNonNull(byInstant.get(instant)).stream())
                .map(LiveBlocks::checkWhole)
                .toList();
    }

    private static String lastCompaction(String instant, Map<String, String> compactedInto) {
        String next = compactedInto.get(instant);
        return next == null ? instant : lastCompaction(next, compactedInto);
    }

    private static LogBlock checkWhole(LogBlock block) {
        if (block.type() == LogBlock.Type.CORRUPT) {
            throw Damage.locate(
                    Damage.of("a log block of the completed instant " + block.instant() + " is torn"),
                    block.location());
        }
        return block;
    }
}
