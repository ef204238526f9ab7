package io.lakehouse.storage.parquet.write;

import static java.util.Objects.requireNonNull;

import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.parquet.write.PhysicalValues.Extremes;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Vector;
import java.nio.ByteBuffer;
import org.apache.parquet.format.BoundaryOrder;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** Builds a chunk's column index page by page, and then the statistics of the whole chunk. */
final class StatisticsCollector {
    private final DataType type;
    private final Vector logical;
    private final PhysicalValues physical;
    private final boolean ordered;
    private final ColumnIndex index = new ColumnIndex();

    private Extremes total = Extremes.NONE;
    private Extremes previous = Extremes.NONE;
    private long entryCount;
    private long nullCount;
    private boolean ascending = true;
    private boolean descending = true;

    /** Bounds are kept only if the column is {@code ordered}. */
    StatisticsCollector(Vector logical, PhysicalValues physical, boolean ordered) {
        this.type = logical.type();
        this.logical = logical;
        this.physical = physical;
        this.ordered = ordered;
    }

    void addPage(Extremes page, int pageEntries, int pageValues) {
        entryCount += pageEntries;
        nullCount += pageEntries - pageValues;
        total = total.union(page, physical);

        index.addToNull_pages(pageValues == 0);
        index.addToNull_counts(pageEntries - pageValues);
        index.addToMin_values(
                ByteBuffer.wrap(page.isEmpty() ? new byte[0] : lower(page).bytes()));
        index.addToMax_values(
                ByteBuffer.wrap(page.isEmpty() ? new byte[0] : upper(page).bytes()));
        if (type.kind().isFloatingPoint()) {
            index.addToNan_counts(page.nanCount());
        }
        if (!page.isEmpty()) {
            trackOrder(page);
        }
    }

    private void trackOrder(Extremes page) {
        if (!previous.isEmpty()) {
            int leastOrder = physical.compare(previous.least(), page.least());
            int greatestOrder = physical.compare(previous.greatest(), page.greatest());
            ascending &= leastOrder <= 0 && greatestOrder <= 0;
            descending &= leastOrder >= 0 && greatestOrder >= 0;
        }
        if (!lower(page).exact() || !upper(page).exact()) {
            // Shortening can reorder the bounds of neighbouring pages.
            ascending = false;
            descending = false;
        }
        previous = page;
    }

    /**
     * Null if there is no order, or a NaN: readers that do not know of NaN counts would take the bounds to cover it.
     */
    @Nullable
    ColumnIndex columnIndex() {
        if (!ordered || total.nanCount() > 0) {
            return null;
        }
        BoundaryOrder unlessAscending = descending ? BoundaryOrder.DESCENDING : BoundaryOrder.UNORDERED;
        return index.setBoundary_order(ascending ? BoundaryOrder.ASCENDING : unlessAscending);
    }

    /** For the footer. As in the column index, there are no bounds beside a NaN. */
    Statistics footerStatistics() {
        Statistics statistics = new Statistics().setNull_count(nullCount);
        if (type.kind().isFloatingPoint()) {
            statistics.setNan_count(total.nanCount());
        }
        if (ordered && !total.isEmpty() && total.nanCount() == 0) {
            Bound lower = lower(total);
            Bound upper = upper(total);
            statistics.setMin_value(lower.bytes()).setIs_min_value_exact(lower.exact());
            statistics.setMax_value(upper.bytes()).setIs_max_value_exact(upper.exact());
        }
        return statistics;
    }

    /** For the table's metadata. */
    ColumnStatistics tableStatistics() {
        if (!ordered || total.isEmpty()) {
            return new ColumnStatistics(null, null, true, entryCount, nullCount, total.nanCount());
        }
        Bound lower = lower(total);
        Bound upper = upper(total);
        return new ColumnStatistics(
                lower.value(), upper.value(), lower.exact() && upper.exact(), entryCount, nullCount, total.nanCount());
    }

    private Bound lower(Extremes extremes) {
        return Bound.lower(physical.bound(extremes.least()), requireNonNull(logical.value(extremes.least())), type);
    }

    private Bound upper(Extremes extremes) {
        return Bound.upper(
                physical.bound(extremes.greatest()), requireNonNull(logical.value(extremes.greatest())), type);
    }
}
