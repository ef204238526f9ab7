package io.lakehouse.storage.iceberg.evolve;

import io.lakehouse.storage.iceberg.metadata.MetadataUpdate;
import io.lakehouse.storage.iceberg.partition.PartitionSpec;
import io.lakehouse.storage.iceberg.partition.SortOrder;
import io.lakehouse.storage.iceberg.partition.SpecField;
import io.lakehouse.storage.iceberg.partition.Terms;
import io.lakehouse.storage.iceberg.schema.TableSchema;
import io.lakehouse.storage.iceberg.transform.Transform;
import io.lakehouse.storage.snapshot.PartitionField;
import io.lakehouse.storage.snapshot.SortField;
import io.lakehouse.storage.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Changes of the partition spec and the sort order. Existing files keep the spec that they were written with. */
final class LayoutEvolution {
    private final Draft draft;

    LayoutEvolution(Draft draft) {
        this.draft = draft;
    }

    /** Gives a new or replaced table exactly this partitioning. */
    void define(List<PartitionField> partitioning) {
        List<SpecField> fields = new ArrayList<>();
        if (!draft.definitions().specs().isEmpty()) {
            fields.addAll(draft.definitions().spec().fields());
            List.copyOf(fields).forEach(field -> remove(fields, field));
        }
        partitioning.forEach(term -> append(fields, term, Optional.empty()));
        use(fields);
    }

    void addPartitionField(PartitionField term, Optional<String> name) {
        List<SpecField> fields = new ArrayList<>(draft.definitions().spec().fields());
        append(fields, term, name);
        use(fields);
    }

    void dropPartitionField(PartitionField term) {
        List<SpecField> fields = new ArrayList<>(draft.definitions().spec().fields());
        SpecField found = findByName(fields, term)
                .or(() -> fields.stream().filter(resolve(term)::isEquivalent).findFirst())
                .orElseThrow(() -> Draft.invalid("Table " + draft.table().name() + " is not partitioned by " + term));
        remove(fields, found);
        use(fields);
    }

    /** A bare name may be that of the partition field itself, such as {@code day_of_sale_day}. */
    private static Optional<SpecField> findByName(List<SpecField> fields, PartitionField term) {
        return fields.stream()
                .filter(field -> !field.isVoid() && term.transform() == PartitionField.Transform.IDENTITY)
                .filter(field -> term.column().equals(List.of(field.name())))
                .findFirst();
    }

    /** Version 1 matches fields by position, so there a dropped field keeps its place. */
    private void remove(List<SpecField> fields, SpecField field) {
        if (draft.metadata().formatVersion() > 1) {
            fields.remove(field);
        } else if (!field.isVoid()) {
            SpecField placeholder = new SpecField(
                    field.id(), field.name() + "_" + field.id(), Transform.alwaysNull(), field.sourceIds());
            fields.set(fields.indexOf(field), placeholder);
        }
    }

    private void append(List<SpecField> fields, PartitionField term, Optional<String> name) {
        SpecField wanted = resolve(term);
        if (fields.stream().anyMatch(wanted::isEquivalent)) {
            throw Draft.invalid("Table " + draft.table().name() + " is already partitioned by " + term);
        }
        Optional<SpecField> earlier = everyField()
                .filter(field -> draft.metadata().formatVersion() > 1 && field.isEquivalent(wanted))
                .filter(field -> name.stream().allMatch(field.name()::equals))
                .filter(field -> fields.stream().noneMatch(taken -> taken.id() == field.id()))
                .findFirst();
        int highestId = fields.stream().mapToInt(SpecField::id).max().orElse(0);
        int id = earlier.map(SpecField::id)
                .orElse(Math.max(highestId, draft.definitions().lastPartitionFieldId()) + 1);
        SpecField field = new SpecField(
                id,
                name.or(() -> earlier.map(SpecField::name)).orElse(wanted.name()),
                wanted.transform(),
                wanted.sourceIds());
        List<SpecField> others = draft.metadata().formatVersion() > 1
                ? Stream.concat(fields.stream(), everyField()).toList()
                : fields;
        boolean taken = others.stream()
                .anyMatch(other -> other.id() != id && other.name().equals(field.name()));
        if (name.isPresent() && (taken || hidesColumn(field) || field.name().isEmpty())) {
            throw Draft.invalid("A partition field cannot be named '" + field.name()
                    + "': it needs a name that no column has, and no other partition field has had");
        }
        fields.add(taken || hidesColumn(field) ? renamed(field) : field);
    }

    private SpecField resolve(PartitionField term) {
        TableSchema schema = draft.metadata().schema();
        Terms.Term resolved = Terms.resolve(term, schema);
        String name = resolved.transform().fieldName(schema.qualifiedName(resolved.sourceId()));
        return new SpecField(Field.NO_ID, name, resolved.transform(), List.of(resolved.sourceId()));
    }

    private Stream<SpecField> everyField() {
        return draft.definitions().specs().stream().flatMap(spec -> spec.fields().stream());
    }

    private void use(List<SpecField> fields) {
        List<PartitionSpec> known = draft.definitions().specs();
        int freshId = known.stream().mapToInt(PartitionSpec::id).max().orElse(-1) + 1;
        draft.add(new MetadataUpdate.UseSpec(known.stream()
                .filter(spec -> spec.fields().equals(fields))
                .findFirst()
                .orElse(new PartitionSpec(freshId, fields))));
    }

    /**
     * Renames the partition fields that have come to bear the name of a column other than their source. Iceberg's own
     * library cannot load such a table, even if the field belongs to an old spec.
     */
    void avoidColumnNames() {
        for (PartitionSpec spec : draft.definitions().specs()) {
            List<SpecField> fields = spec.fields().stream()
                    .map(field -> hidesColumn(field) ? renamed(field) : field)
                    .toList();
            if (!fields.equals(spec.fields())) {
                draft.add(new MetadataUpdate.RenameSpecFields(new PartitionSpec(spec.id(), fields)));
            }
        }
    }

    private boolean hidesColumn(SpecField field) {
        return hidesColumn(field, "", draft.metadata().schema().columns().fields());
    }

    private static boolean hidesColumn(SpecField field, String prefix, List<Field> siblings) {
        return siblings.stream().anyMatch(column -> {
            String name = prefix + column.name();
            return name.equals(field.name())
                    ? column.id() != field.sourceId()
                    : hidesColumn(field, name + ".", column.type().children());
        });
    }

    private SpecField renamed(SpecField field) {
        SpecField renamed =
                new SpecField(field.id(), field.name() + "_" + field.id(), field.transform(), field.sourceIds());
        return hidesColumn(renamed) ? renamed(renamed) : renamed;
    }

    void setSortOrder(List<SortField> fields) {
        List<SortOrder.Key> keys = new ArrayList<>();
        for (SortField field : fields) {
            Terms.Term term = Terms.resolve(field.term(), draft.metadata().schema());
            keys.add(new SortOrder.Key(
                    term.transform(), List.of(term.sourceId()), !field.ascending(), field.nullsFirst()));
        }
        List<SortOrder> known = draft.definitions().sortOrders();
        int freshId = known.stream().mapToInt(SortOrder::id).max().orElse(SortOrder.UNSORTED.id()) + 1;
        draft.add(new MetadataUpdate.UseSortOrder(known.stream()
                .filter(order -> order.keys().equals(keys))
                .findFirst()
                .orElse(keys.isEmpty() ? SortOrder.UNSORTED : new SortOrder(freshId, keys))));
    }
}
