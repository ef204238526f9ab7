package io.lakehouse.execution.pipeline;

import io.lakehouse.execution.spill.Page;
import java.util.List;

/** Reads pages, one to a morsel. */
public final class PageScan extends SingleStage {
    private final List<Page> pages;
    private final boolean owner;

    private PageScan(List<Page> pages, boolean owner) {
        this.pages = pages;
        this.owner = owner;
    }

    /** A scan that frees the pages as it goes. */
    public static PageScan consuming(List<Page> pages) {
        return new PageScan(pages, true);
    }

    /** A scan that leaves the pages to be read again. */
    public static PageScan sharing(List<Page> pages) {
        return new PageScan(pages, false);
    }

    @Override
    protected Stage start() {
        return Stage.ofBatches(pages.size(), morsel -> {
            Page page = pages.get((int) morsel);
            return owner ? page.take() : page.read();
        });
    }

    @Override
    public void close() {
        if (owner) {
            pages.forEach(Page::free);
        }
    }
}
