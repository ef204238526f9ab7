package io.lakehouse.storage.hudi.scan;

import io.lakehouse.storage.hudi.merge.MergeCache;
import io.lakehouse.storage.hudi.slice.SliceCache;
import io.lakehouse.storage.hudi.timeline.TimelineCache;

/** What Hudi tables remember of files that never change. */
public record TableCaches(TimelineCache timelines, SliceCache slices, MergeCache merges) {
    /** All connections have the same, or the bounds would grow with their number. Keys come from their own listings. */
    public static final TableCaches SHARED = new TableCaches(new TimelineCache(), new SliceCache(), new MergeCache());
}
