package io.lakehouse.storage.write;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.error.Suggestions;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.key.KeyEncoder;
import io.lakehouse.storage.scan.Scan;
import io.lakehouse.storage.scan.ScanRequest;
import io.lakehouse.storage.scan.Split;
import io.lakehouse.storage.snapshot.PartitionField;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.snapshot.ScanTask;
import io.lakehouse.storage.snapshot.Snapshot;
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
import java.util.List;
import java.util.Optional;

/** The order that OPTIMIZE asks for, on batches that start with a snapshot's columns. */
public final class ClusteringOrder {
    private final Snapshot snapshot;
    private final Clustering clustering;
    private final WorkContext context;
    private final List<List<Integer>> columns;

    /** Refuses a column that does not exist or has no order. */
    public ClusteringOrder(Snapshot snapshot, Clustering clustering, WorkContext context) {
        this.snapshot = snapshot;
        this.clustering = clustering;
        this.context = context;
        if (clustering instanceof Clustering.ZOrdered zOrdered) {
            columns = zOrdered.columns().stream().map(this::resolve).toList();
        } else if (clustering instanceof Clustering.Sorted sorted) {
            columns =
                    sorted.fields().stream().map(field -> resolve(field.term())).toList();
        } else {
            columns = List.of();
        }
    }

    /** For rows that are sorted together; a Z-order samples them. Empty if the table's own order holds. */
    public Optional<RowOrder> forRows(List<? extends ScanTask> tasks, long rowCount) {
        if (clustering instanceof Clustering.Sorted sorted) {
            return Optional.of(new RowOrder(NewFiles.directions(sorted.fields()), rows -> extract(rows, columns)));
        }
        return clustering instanceof Clustering.ZOrdered ? Optional.of(zOrder(tasks, rowCount)) : Optional.empty();
    }

    private RowOrder zOrder(List<? extends ScanTask> group, long rowCount) {
        List<Field> outermost = new ArrayList<>();
        List<List<Integer>> sampled = new ArrayList<>();
        for (List<Integer> path : columns) {
            List<Integer> renumbered = new ArrayList<>(path);
            renumbered.set(0, outermost.size());
            sampled.add(renumbered);
            outermost.add(snapshot.schema().field(path.get(0)));
        }
        ZCurve.Sampler sampler = new ZCurve.Sampler(columns.size(), rowCount);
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
