package io.lakehouse.storage.scan;

import io.lakehouse.storage.filter.BatchFilter;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.snapshot.RowFilter;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What the splits of one scan share. Thread-safe. */
final class ScanContext {
    private final ScanRequest request;
    private final ScanMetrics metrics;
    private final Schema allColumns;
    private final ReadAhead readAhead = new ReadAhead();
    private final Map<Object, FilterProfile> profiles = new ConcurrentHashMap<>();

    ScanContext(ScanRequest request, ScanMetrics metrics) {
        this.request = request;
        this.metrics = metrics;
        List<Field> fields = new ArrayList<>(request.snapshot().schema().fields());
        fields.addAll(request.snapshot().hiddenColumns());
        allColumns = new Schema(fields);
    }

    ScanRequest request() {
        return request;
    }

    ScanMetrics metrics() {
        return metrics;
    }

    ReadAhead readAhead() {
        return readAhead;
    }

    /** The columns that {@link #newReader} would read. */
    List<Field> columnsRead(Filter residual, List<RowFilter> deletes) {
        Set<Field> columns = new LinkedHashSet<>(request.columns());
        columns.addAll(columnsOf(residual));
        request.rowFilters().forEach(filter -> columns.addAll(filter.columns()));
        deletes.forEach(filter -> columns.addAll(filter.columns()));
        return List.copyOf(columns);
    }

    /** The fields from a visible or hidden column, as the snapshot declares it, down to the given one. */
    List<Field> pathTo(Field field) {
        List<Field> path = allColumns.pathTo(field.id());
        if (path.isEmpty()) {
            throw new IllegalArgumentException(request.snapshot().name() + " has no field " + field);
        }
        return path;
    }

    /** A pipeline for one split, which applies the residual filter, the deletes and the request's row filters. */
    SelectiveReader newReader(Filter residual, List<RowFilter> deletes) {
        List<SelectiveReader.Step> steps = new ArrayList<>();
        Map<List<Field>, List<Filter>> byColumns = new LinkedHashMap<>();
        for (Filter conjunct : residual.conjuncts()) {
            byColumns
                    .computeIfAbsent(columnsOf(conjunct), columns -> new ArrayList<>())
                    .add(conjunct);
        }
        byColumns.forEach((columns, conjuncts) ->
                steps.add(new SelectiveReader.Step(new ExactFilter(columns, Filter.and(conjuncts)), profile(columns))));
        request.rowFilters().forEach(filter -> steps.add(new SelectiveReader.Step(filter, profile(filter))));
        deletes.forEach(filter -> steps.add(new SelectiveReader.Step(filter, new FilterProfile())));
        return new SelectiveReader(request.columns(), steps);
    }

    private FilterProfile profile(Object key) {
        return profiles.computeIfAbsent(key, unused -> new FilterProfile());
    }

    private List<Field> columnsOf(Filter filter) {
        return filter.predicates().stream()
                .map(predicate -> columnHolding(predicate.field()))
                .distinct()
                .toList();
    }

    /** A requested column if one holds the field, so that it is decoded once; else the least column that does. */
    private Field columnHolding(Field field) {
        List<Field> requested = new Schema(request.columns()).pathTo(field.id());
        if (!requested.isEmpty()) {
            return requested.get(0);
        }
        List<Field> path = pathTo(field);
        Field column = path.get(path.size() - 1);
        for (int depth = path.size() - 2; depth >= 0; depth--) {
            column = path.get(depth).withType(DataType.struct(List.of(column)));
        }
        return column;
    }

    private record ExactFilter(List<Field> columns, Filter filter) implements RowFilter {
        @Override
        public Selector newSelector() {
            return new BatchFilter(filter, columns)::select;
        }
    }
}
