package io.lakehouse.storage.adoption;

import static java.util.Objects.requireNonNull;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.file.FieldMatching;
import io.lakehouse.storage.file.WrittenFile;
import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.work.WorkContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The data files that a new table takes over, described in terms of no one format. The new table has the same fields
 * as {@link #columns}, in the same order at every depth, under ids of its own.
 */
public final class Adoption {
    /** Formats keep the ids from here on for columns of their own. */
    private static final int FIRST_RESERVED_ID = 1 << 30;

    private final Snapshot source;
    private final Schema columns;
    private final Kind kind;
    private final List<AdoptedFile> files;
    private final List<StoredColumns> storedColumns;

    /** Whose the files are afterwards. */
    public enum Kind {
        /** They stay with the source, and the new table must never delete them. */
        CLONE,
        /** They lie in the new table's directory, and become its own. */
        CONVERT;

        String copyingInstead() {
            return "CREATE TABLE .. AS SELECT " + (this == CONVERT ? "* FROM read_parquet(..) " : "")
                    + "copies the rows instead";
        }

        /** Refuses something that the new table cannot express, and that a copy of the rows does not have. */
        public LakehouseException refusal(String reason) {
            return Adoption.refusal(reason + ". " + copyingInstead());
        }
    }

    private Adoption(Snapshot source, Kind kind, List<AdoptedFile> files) {
        this.source = source;
        this.columns = source.schema();
        this.kind = kind;
        this.files = files;
        storedColumns = files.stream().map(AdoptedFile::stored).distinct().toList();
    }

    /**
     * Reads the footer and the deletes of every file.
     *
     * @param store where the source has its files
     * @param canBeOptimized whether an OPTIMIZE of the source would act on this snapshot; asked only to word a refusal
     */
    public static Adoption cloning(
            Snapshot source, ObjectStore store, BooleanSupplier canBeOptimized, WorkContext work) {
        return new Adoption(source, Kind.CLONE, new FileSurvey(source, store, canBeOptimized, work).files());
    }

    /** Reads the footer of every file. */
    public static Adoption converting(Snapshot folder, ObjectStore store, WorkContext work) {
        return new Adoption(folder, Kind.CONVERT, new FileSurvey(folder, store, () -> false, work).files());
    }

    /** The text gives the reason and the way out. It starts in lower case and does not end in a full stop. */
    public static LakehouseException refusal(String text) {
        return new LakehouseException(ErrorCode.UNSUPPORTED, text);
    }

    /** Refuses a column that a copy could not have either. */
    public LakehouseException typeRefusal(Field field) {
        return refusal("that format has no type for '" + field.name() + "', which is " + field.type() + ". "
                + kind.copyingInstead() + ", if it casts that column or leaves it out");
    }

    public Snapshot source() {
        return source;
    }

    public Schema columns() {
        return columns;
    }

    public Kind kind() {
        return kind;
    }

    public List<AdoptedFile> files() {
        return files;
    }

    /** The distinct schemas of the files. */
    public List<StoredColumns> storedColumns() {
        return storedColumns;
    }

    public long rowCount() {
        return files.stream()
                .mapToLong(file -> file.rowCount() - file.deleted().cardinality())
                .sum();
    }

    public boolean hasDeletes() {
        return files.stream().anyMatch(file -> !file.deleted().isEmpty());
    }

    /** Whether a column that is added later could be mistaken, by its name, for one that was dropped. */
    public boolean storesDroppedFields() {
        return storedColumns.stream().anyMatch(stored -> stored.hasDroppedFields(source.hiddenColumns()));
    }

    /** The fields that hold a field of the source, one for each schema that has it. */
    public Stream<Field> holdersOf(Field field) {
        return storedColumns.stream().flatMap(stored -> stored.holderOf(field).stream());
    }

    /** An id under which files store the field. */
    public Optional<Integer> storedId(Field field) {
        return holdersOf(field).map(Field::id).filter(id -> id != Field.NO_ID).findFirst();
    }

    /** The new table must give no later column an id up to this one, which may be that of a dropped column. */
    public int highestStoredId() {
        return storedColumns.stream()
                .flatMap(stored -> stored.schema().allFields().stream())
                .mapToInt(Field::id)
                .filter(id -> id > 0 && id < FIRST_RESERVED_ID)
                .max()
                .orElse(0);
    }

    /** By the id of each field of the source, the field that takes its place in the new table. */
    public Map<Integer, Field> counterparts(Schema target) {
        List<Field> own = columns.allFields();
        List<Field> others = target.allFields();
        Map<Integer, Field> counterparts = new HashMap<>();
        for (int i = 0; i < own.size(); i++) {
            counterparts.put(own.get(i).id(), others.get(i));
        }
        return counterparts;
    }

    /**
     * A field that the new table, matching in this way, would read from elsewhere in some file than the source does.
     */
    public Optional<Field> firstMisread(Schema target, FieldMatching matching) {
        Map<Integer, Field> counterparts = counterparts(target);
        List<Field> fields = columns.allFields();
        for (StoredColumns stored : storedColumns) {
            StoredColumns found = StoredColumns.of(stored.schema(), target, matching);
            for (Field field : fields) {
                if (!stored.holderOf(field).equals(found.holderOf(requireNonNull(counterparts.get(field.id()))))) {
                    return Optional.of(field);
                }
            }
        }
        return Optional.empty();
    }

    /** Refuses files whose values need a conversion that the readers of other formats do not all make. */
    public void checkStoredTypes() {
        for (Field field : columns.allFields()) {
            holdersOf(field)
                    .filter(stored -> !isPortable(stored.type(), field.type()))
                    .findFirst()
                    .ifPresent(stored -> {
                        throw kind.refusal("some files store '" + field.name() + "' as " + stored.type()
                                + ", which that format does not read as " + field.type());
                    });
        }
    }

    private static boolean isPortable(DataType stored, DataType type) {
        TypeKind from = stored.kind();
        TypeKind to = type.kind();
        if (from == TypeKind.DECIMAL && to == TypeKind.DECIMAL) {
            return stored.scale() == type.scale() && stored.precision() <= type.precision();
        }
        return from == to
                || from == TypeKind.NULL
                || (from.isInteger() && to.isInteger() && from != TypeKind.BIGINT)
                || (from == TypeKind.REAL && to == TypeKind.DOUBLE)
                || (from == TypeKind.DATE && to == TypeKind.TIMESTAMP)
                || (from.isTimestamp() && to.isTimestamp() && from.isNanosecond() == to.isNanosecond())
                || (from == TypeKind.VARBINARY && to == TypeKind.VARCHAR);
    }

    /**
     * Gives each file as the new table's metadata describes it. Fails if the table's store may not read the files.
     *
     * @param directory that of the new table; files below it are spelt as it is
     */
    public Function<AdoptedFile, WrittenFile> describer(Schema target, ObjectStore store, String directory) {
        if (!files.isEmpty() && store.stat(files.get(0).location()).isEmpty()) {
            throw kind.refusal(
                    "the new table's store does not have " + files.get(0).location());
        }
        Map<Integer, Field> counterparts = counterparts(target);
        String canonical = Locations.child(store.canonical(directory), "");
        return file -> {
            Map<Integer, ColumnStatistics> statistics = new HashMap<>();
            file.statistics()
                    .forEach((id, known) ->
                            statistics.put(requireNonNull(counterparts.get(id)).id(), known));
            String location = file.location().startsWith(canonical)
                    ? Locations.child(directory, file.location().substring(canonical.length()))
                    : file.location();
            return new WrittenFile(location, file.origin().length(), file.rowCount(), List.of(), statistics, Map.of());
        };
    }
}
