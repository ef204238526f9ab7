package io.lakehouse.storage.hudi.scan;

import io.lakehouse.storage.hudi.merge.MergeCache;
import io.lakehouse.storage.hudi.slice.SliceCache;
import io.lakehouse.storage.hudi.timeline.TimelineCache;

/** What the Hudi tables of one warehouse remember of files that never change. */
public record TableCaches(TimelineCache timelines, SliceCache slices, MergeCache merges) {
    public TableCaches() {
        this(new TimelineCache(), new SliceCache(), new MergeCache());
    }
}
