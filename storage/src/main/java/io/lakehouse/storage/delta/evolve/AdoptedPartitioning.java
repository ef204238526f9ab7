package io.lakehouse.storage.delta.evolve;

import io.lakehouse.storage.adoption.AdoptedFile;
import io.lakehouse.storage.adoption.Adoption;
import io.lakehouse.storage.delta.schema.LogValues;
import io.lakehouse.storage.snapshot.ColumnSource;
import io.lakehouse.storage.snapshot.PartitionField;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Chooses the part of a source's partitioning that a Delta table can have: whole columns with one value in each file.
 * The rest is given up, which changes no row as long as the files store those columns. Their statistics still prune.
 */
record AdoptedPartitioning(Adoption adoption) {
    List<PartitionField> choose() {
        List<Field> columns = adoption.columns().fields();
        Map<Field, PartitionField> kept = new LinkedHashMap<>();
        for (PartitionField field : adoption.source().partitioning()) {
            wholeColumn(field)
                    .filter(column -> adoption.files().stream().allMatch(file -> hasValue(file, field, column)))
                    .ifPresent(column -> kept.put(column, field));
        }
        if (kept.size() == columns.size()) {
            // Delta needs a column that is read from the files.
            kept.keySet().stream()
                    .filter(column -> fileWithout(column).isEmpty())
                    .reduce((earlier, later) -> later)
                    .ifPresent(kept::remove);
        }
        columns.stream().filter(column -> !kept.containsKey(column)).forEach(this::requireStored);
        return List.copyOf(kept.values());
    }

    private Optional<Field> wholeColumn(PartitionField field) {
        Schema columns = adoption.columns();
        int index = columns.indexOf(field.column().get(0));
        return field.transform() == PartitionField.Transform.IDENTITY
                        && field.column().size() == 1
                        && index >= 0
                ? Optional.of(columns.field(index))
                : Optional.empty();
    }

    private static boolean hasValue(AdoptedFile file, PartitionField field, Field column) {
        Object value = file.partition().get(field);
        return value == null ? file.partition().containsKey(field) : LogValues.isPartitionValue(column.type(), value);
    }

    private void requireStored(Field column) {
        fileWithout(column).ifPresent(file -> {
            throw adoption.kind()
                    .refusal(file.location() + " does not store '" + column.name() + "', and Delta cannot have that as"
                            + " a partition column: the partitioning has changed, or a value is empty");
        });
    }

    /** One that has its value for the column from its partition alone. */
    private Optional<AdoptedFile> fileWithout(Field column) {
        return adoption.files().stream()
                .filter(file -> file.lacks(column)
                        && file.origin().source(column) instanceof ColumnSource.Constant constant
                        && constant.value() != null)
                .findFirst();
    }
}
