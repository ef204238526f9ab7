package io.lakehouse.storage.hudi.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.hudi.config.MetaColumns;
import io.lakehouse.storage.hudi.config.PartitionPath;
import io.lakehouse.storage.hudi.config.TableConfig;
import io.lakehouse.storage.hudi.config.TableShape;
import io.lakehouse.storage.hudi.scan.HudiSnapshot;
import io.lakehouse.storage.hudi.slice.FileSlice;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.IntVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.work.WorkContext;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Spells record keys and partition paths exactly as Hudi's simple, complex and non-partitioned generators do. */
final class KeyGenerator {
    private static final Set<TypeKind> SPELLABLE =
            Set.of(TypeKind.VARCHAR, TypeKind.INTEGER, TypeKind.BIGINT, TypeKind.DATE, TypeKind.BOOLEAN);
    private static final Pattern ESCAPED = Pattern.compile("[\\x00-\\x1F\"#%'*/:=?\\\\\\x7F{\\[\\]^]");
    private static final Pattern NOT_A_DIRECTORY = Pattern.compile("^\\.|[/\\\\\\x00-\\x1F]");

    static final byte[] NULL_PART = "__null__".getBytes(UTF_8);
    static final byte[] EMPTY_PART = "__empty__".getBytes(UTF_8);

    private final TableShape shape;
    private final List<Integer> keyColumns;
    private final List<Integer> partitionColumns;
    private final boolean namesFields;

    private KeyGenerator(TableShape shape, boolean namesSingleField) {
        this.shape = shape;
        this.keyColumns = positions(shape.config().keyFields());
        this.partitionColumns = positions(shape.config().partitionFields());
        this.namesFields = namesSingleField || keyColumns.size() > 1;
    }

    /**
     * Releases of Hudi differ on whether the complex generator names a single field, so a stored row decides. A table
     * whose stored row we would spell in neither way is refused.
     */
    static KeyGenerator of(HudiSnapshot snapshot, WorkContext context) {
        TableShape shape = snapshot.shape();
        boolean named = shape.config().namesSingleKeyField();
        List<KeyGenerator> candidates = List.of(new KeyGenerator(shape, named), new KeyGenerator(shape, !named));
        List<Field> columns = new ArrayList<>(shape.schema().fields());
        columns.addAll(List.of(MetaColumns.RECORD_KEY, MetaColumns.PARTITION_PATH));
        for (FileSlice slice : snapshot.slices().get()) {
            FileSlice sample = slice.base().isPresent() ? slice.withoutLogs() : slice;
            try (BatchReader rows = snapshot.read(sample, columns, Filter.TRUE, context)) {
                Batch batch = rows.next();
                if (batch != null) {
                    List<KeyGenerator> fitting = candidates.stream()
                            .filter(candidate -> candidate.explains(batch.slice(0, 1)))
                            .toList();
                    Writability.refuseIf(
                            fitting.isEmpty(),
                            shape.name(),
                            "has record keys or partition paths that its columns do not give");
                    return fitting.get(0);
                }
            }
        }
        return candidates.get(0);
    }

    private boolean explains(Batch row) {
        int stored = shape.schema().size();
        return (keyColumns.isEmpty()
                        || keys(row).string(0).equals(row.column(stored).value(0)))
                && partitionPath(row, 0).equals(row.column(stored + 1).value(0));
    }

    private List<Integer> positions(List<String> names) {
        for (String name : names) {
            int position = shape.schema().indexOf(name);
            Writability.refuseIf(
                    position < 0
                            || !SPELLABLE.contains(
                                    shape.schema().field(position).type().kind()),
                    shape.name(),
                    "is keyed or partitioned by '" + name
                            + "', which is not a VARCHAR, INT, BIGINT, DATE or BOOLEAN column");
        }
        return names.stream().map(shape.schema()::indexOf).toList();
    }

    List<Integer> partitionColumns() {
        return partitionColumns;
    }

    /** Whether keys are in their natural order when the shorter come first. */
    boolean isNumeric() {
        return keyColumns.isEmpty()
                || (keyColumns.size() == 1
                        && shape.schema().field(keyColumns.get(0)).type().kind().isInteger());
    }

    /** Of a table that has key columns. */
    BytesVector keys(Batch rows) {
        List<Vector> parts = rows.project(keyColumns).flatten().columns();
        List<String> names = shape.config().keyFields();
        byte[][] labels = new byte[parts.size()][];
        Arrays.setAll(labels, i -> (namesFields ? (i == 0 ? "" : ",") + names.get(i) + ":" : "").getBytes(UTF_8));
        TextColumn keys = new TextColumn(rows.size());
        for (int row = 0; row < rows.size(); row++) {
            boolean hasValue = false;
            for (int i = 0; i < labels.length; i++) {
                keys.append(labels[i]);
                int start = keys.length();
                appendText(parts.get(i), row, keys);
                if (keys.length() > start) {
                    hasValue = true;
                } else {
                    keys.append(parts.get(i).isNull(row) ? NULL_PART : EMPTY_PART);
                }
            }
            if (!hasValue) {
                throw new LakehouseException(
                        ErrorCode.NOT_NULL_VIOLATION,
                        "The record key (" + String.join(", ", names) + ") of " + shape.name()
                                + " cannot be null or empty");
            }
            keys.endRow();
        }
        return keys.build();
    }

    String partitionPath(Batch rows, int row) {
        TableConfig config = shape.config();
        List<String> segments = new ArrayList<>();
        for (int i = 0; i < partitionColumns.size(); i++) {
            TextColumn spelled = new TextColumn(1);
            appendText(rows.column(partitionColumns.get(i)).slice(row, 1).flatten(), 0, spelled);
            spelled.endRow();
            String value = spelled.build().string(0);
            String text = value.isEmpty() ? PartitionPath.DEFAULT : value;

            if (config.isSet(TableConfig.URL_ENCODED)) {
                text = ESCAPED.matcher(text)
                        .replaceAll(match -> "%"
                                + HexFormat.of().withUpperCase().toHexDigits((byte)
                                        match.group().charAt(0)));
            }
            String segment = config.isSet(TableConfig.HIVE_STYLE)
                    ? config.partitionFields().get(i) + "=" + text
                    : text;
            if (NOT_A_DIRECTORY.matcher(segment).find()) {
                throw new LakehouseException(
                        ErrorCode.INVALID_ARGUMENT,
                        "The partition value '" + value + "' cannot name a directory of " + shape.name() + "; see "
                                + TableConfig.URL_ENCODED);
            }
            segments.add(segment);
        }
        return String.join("/", segments);
    }

    private static void appendText(Vector values, int row, TextColumn text) {
        if (values.isNull(row)) {
            return;
        }
        switch (values.type().kind()) {
            case INTEGER -> text.append(((IntVector) values).values()[row]);
            case BIGINT -> text.append(((LongVector) values).values()[row]);
            case VARCHAR -> text.append((BytesVector) values, row);
            case DATE ->
                text.append(LocalDate.ofEpochDay(((IntVector) values).values()[row])
                        .toString()
                        .getBytes(UTF_8));
            default -> text.append(String.valueOf(values.value(row)).getBytes(UTF_8));
        }
    }
}
