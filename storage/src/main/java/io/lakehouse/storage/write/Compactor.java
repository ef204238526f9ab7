package io.lakehouse.storage.write;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.error.Suggestions;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.key.KeyEncoder;
import io.lakehouse.storage.scan.Scan;
import io.lakehouse.storage.scan.ScanRequest;
import io.lakehouse.storage.scan.Split;
import io.lakehouse.storage.snapshot.FileTask;
import io.lakehouse.storage.snapshot.PartitionField;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.sort.RowOrder;
import io.lakehouse.storage.sort.ZCurve;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.work.WorkContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Chooses the files that OPTIMIZE rewrites, and rewrites them a partition at a time. */
final class Compactor {
    /** A file of at least this share of the target size gains too little from being merged. */
    private static final double FULL_ENOUGH = 0.75;

    private final SessionSnapshot snapshot;
    private final NewFiles newFiles;
    private final WorkContext context;

    Compactor(SessionSnapshot snapshot, NewFiles newFiles, WorkContext context) {
        this.snapshot = snapshot;
        this.newFiles = newFiles;
        this.context = context;
    }

    /** Returns the files that were rewritten. */
    List<FileTask> compact(Filter filter, Clustering clustering) {
        Function<List<FileTask>, RowOrder> order = order(clustering);
        List<FileTask> files = snapshot.files(Scan.visiblePart(snapshot, filter), new ScanMetrics());
        boolean reorders = !(clustering instanceof Clustering.AsWritten);
        List<List<FileTask>> groups = group(files.stream()
                .filter(file -> reorders || needsRewriting(file) || isSmall(file))
                .toList());
        groups.removeIf(group -> !reorders && group.size() == 1 && !needsRewriting(group.get(0)));
        newFiles.rewrite(groups, order, context);
        return groups.stream().flatMap(List::stream).toList();
    }

    private static boolean needsRewriting(FileTask file) {
        return !file.deletes().isEmpty() || !file.followsLayout();
    }

    private boolean isSmall(FileTask file) {
        return file.length() < FULL_ENOUGH * snapshot.target().layout().targetFileBytes();
    }

    /** By partition; but rows written under an earlier partitioning may go anywhere, so then all go together. */
    private static List<List<FileTask>> group(List<FileTask> files) {
        boolean partitionsHold = files.stream().allMatch(FileTask::followsLayout);
        Map<Object, List<FileTask>> groups = new LinkedHashMap<>();
        for (FileTask file : files) {
            Object key = partitionsHold ? file.partition() : List.of();
            groups.computeIfAbsent(key, unused -> new ArrayList<>()).add(file);
        }
        return new ArrayList<>(groups.values());
    }

    private Function<List<FileTask>, RowOrder> order(Clustering clustering) {
        if (clustering instanceof Clustering.ZOrdered zOrdered) {
            List<List<Integer>> columns =
                    zOrdered.columns().stream().map(this::resolve).toList();
            return group -> zOrder(group, columns);
        }
        if (clustering instanceof Clustering.Sorted sorted) {
            List<List<Integer>> columns =
                    sorted.fields().stream().map(field -> resolve(field.term())).toList();
            return group -> new RowOrder(NewFiles.directions(sorted.fields()), rows -> extract(rows, columns));
        }
        return group -> newFiles.tableOrder();
    }

    private RowOrder zOrder(List<FileTask> group, List<List<Integer>> columns) {
        List<Field> outermost = new ArrayList<>();
        List<List<Integer>> sampled = new ArrayList<>();
        for (List<Integer> path : columns) {
            List<Integer> renumbered = new ArrayList<>(path);
            renumbered.set(0, outermost.size());
            sampled.add(renumbered);
            outermost.add(snapshot.schema().field(path.get(0)));
        }
        ZCurve.Sampler sampler = new ZCurve.Sampler(columns.size(), NewFiles.rowCount(group));
        for (Split split : Scan.splits(new ScanRequest(snapshot, outermost, Filter.TRUE), group, new ScanMetrics())) {
            context.checkCancelled();
            split.forEachBatch(rows -> sampler.add(new Batch(extract(rows, sampled), rows.size())));
        }
        ZCurve curve = sampler.build();
        return new RowOrder(
                List.of(KeyEncoder.Direction.ASCENDING),
                rows -> List.of(curve.positions(new Batch(extract(rows, columns), rows.size()))));
    }

    private List<Integer> resolve(PartitionField term) {
        if (term.transform() != PartitionField.Transform.IDENTITY) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED, "OPTIMIZE cannot order by " + term + "; use WRITE ORDERED BY for that");
        }
        return resolve(term.column());
    }

    /** The positions that lead from a column down to the named field. */
    private List<Integer> resolve(List<String> path) {
        List<Integer> positions = new ArrayList<>();
        DataType type = DataType.struct(snapshot.schema().fields());
        for (String name : path) {
            Schema siblings = new Schema(type.kind() == TypeKind.STRUCT ? type.children() : List.of());
            int index = siblings.indexOf(name);
            if (index < 0) {
                throw new LakehouseException(
                        ErrorCode.COLUMN_NOT_FOUND,
                        "Column '" + String.join(".", path) + "' not found in " + snapshot.name() + "."
                                + Suggestions.didYouMean(name, siblings.names()));
            }
            positions.add(index);
            type = type.childType(index);
        }
        if (type.kind().isNested() || type.kind() == TypeKind.VARIANT) {
            throw new LakehouseException(
                    ErrorCode.INVALID_STATEMENT,
                    "OPTIMIZE cannot order by column '" + String.join(".", path) + "' of type " + type);
        }
        return positions;
    }

    private static List<Vector> extract(Batch rows, List<List<Integer>> columns) {
        return columns.stream().map(rows::member).toList();
    }
}
