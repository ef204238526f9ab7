package io.lakehouse.execution.pipeline;

import io.lakehouse.execution.spill.Page;
import io.lakehouse.execution.spill.PageStore;
import io.lakehouse.execution.spill.PageWriter;
import io.lakehouse.storage.vector.Batch;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Keeps one lane's rows in pages, and remembers the morsel that each came from. */
final class PageSink implements Sink {
    private final PageStore store;
    private final TreeMap<Long, PageWriter> morsels = new TreeMap<>();

    PageSink(PageStore store) {
        this.store = store;
    }

    @Override
    public void add(Batch batch, long morsel) {
        Map.Entry<Long, PageWriter> last = morsels.lastEntry();
        if (last != null && last.getKey() != morsel) {
            last.getValue().flush();
        }
        morsels.computeIfAbsent(morsel, key -> new PageWriter(store)).add(batch);
    }

    static List<Page> inOrder(List<PageSink> sinks) {
        Map<Long, PageWriter> all = new TreeMap<>();
        sinks.forEach(sink -> all.putAll(sink.morsels));
        return all.values().stream().flatMap(writer -> writer.finish().stream()).toList();
    }
}
