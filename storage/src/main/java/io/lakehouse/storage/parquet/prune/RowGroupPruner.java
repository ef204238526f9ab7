package io.lakehouse.storage.parquet.prune;

import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.file.RowRanges;
import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.filter.StatisticsEvaluator;
import io.lakehouse.storage.parquet.column.LeafConversions;
import io.lakehouse.storage.parquet.format.Footer;
import io.lakehouse.storage.parquet.page.ColumnChunkSource;
import io.lakehouse.storage.parquet.page.PageDirectory;
import io.lakehouse.storage.type.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.parquet.format.ColumnIndex;

/** Applies one filter to one row group, from the cheapest evidence to the dearest. Used once, by one thread. */
public final class RowGroupPruner {
    private final int rowCount;
    private final Function<Field, Optional<ColumnChunkSource>> chunks;
    private final Footer footer;
    private final LeafConversions conversions;
    private final Map<Integer, Optional<Column>> columns = new HashMap<>();

    private record Column(ColumnChunkSource source, ChunkStatistics statistics) {}

    /** The statistics of a column's pages, and the rows that each covers. */
    private record Pages(PageDirectory directory, List<ColumnStatistics> statistics) {}

    /** {@code chunks} finds the chunk of a filter's field, if that is a stored primitive. */
    public RowGroupPruner(
            int rowCount,
            Function<Field, Optional<ColumnChunkSource>> chunks,
            Footer footer,
            LeafConversions conversions) {
        this.rowCount = rowCount;
        this.chunks = chunks;
        this.footer = footer;
        this.conversions = conversions;
    }

    public RowRanges prune(Filter filter) {
        Filter undecided = StatisticsEvaluator.residual(
                filter,
                field -> column(field)
                        .map(column -> column.statistics().ofChunk())
                        .orElse(ColumnStatistics.UNKNOWN));
        undecided = undecided.rewrite(predicate -> mightBePresent(predicate) ? predicate : Filter.FALSE);
        if (undecided instanceof Filter.Constant constant) {
            return constant.value() ? RowRanges.all(rowCount) : RowRanges.none();
        }
        return prunePages(undecided);
    }

    private Optional<Column> column(Field field) {
        return columns.computeIfAbsent(
                field.id(),
                id -> chunks.apply(field)
                        .map(source ->
                                new Column(source, new ChunkStatistics(source, field.type(), footer, conversions))));
    }

    private boolean mightBePresent(Filter.Predicate predicate) {
        return column(predicate.field())
                .map(column -> new ChunkMembership(column.source(), conversions).mightMatch(predicate))
                .orElse(true);
    }

    /** Columns break their pages at different rows, so the filter is judged between every two breaks. */
    private RowRanges prunePages(Filter filter) {
        Map<Integer, Pages> pagesById = new HashMap<>();
        for (int id : filter.fieldIds()) {
            columns.getOrDefault(id, Optional.empty())
                    .flatMap(RowGroupPruner::fetchPages)
                    .ifPresent(pages -> pagesById.put(id, pages));
        }
        RowRanges.Builder ranges = new RowRanges.Builder();
        Map<Integer, ColumnStatistics> present = new HashMap<>();
        for (int start = 0; start < rowCount; ) {
            int end = rowCount;
            for (Map.Entry<Integer, Pages> entry : pagesById.entrySet()) {
                PageDirectory directory = entry.getValue().directory();
                int page = directory.pageOf(start);
                present.put(entry.getKey(), entry.getValue().statistics().get(page));
                end = Math.min(end, directory.firstRow(page + 1));
            }
            if (StatisticsEvaluator.mightMatch(
                    filter, field -> present.getOrDefault(field.id(), ColumnStatistics.UNKNOWN))) {
                ranges.add(start, end);
            }
            start = end;
        }
        return ranges.build();
    }

    private static Optional<Pages> fetchPages(Column column) {
        return column.source()
                .fetchColumnIndex()
                .flatMap(index ->
                        column.source().fetchPageDirectory().map(directory -> pages(column, index, directory)));
    }

    private static Pages pages(Column column, ColumnIndex index, PageDirectory directory) {
        int count = directory.pageCount();
        Damage.check(
                index.getNull_pagesSize() == count
                        && index.getMin_valuesSize() == count
                        && index.getMax_valuesSize() == count,
                "the two page indexes disagree on the number of pages");
        List<ColumnStatistics> statistics = new ArrayList<>(count);
        for (int page = 0; page < count; page++) {
            statistics.add(
                    column.statistics().ofPage(index, page, directory.firstRow(page + 1) - directory.firstRow(page)));
        }
        return new Pages(directory, statistics);
    }
}
