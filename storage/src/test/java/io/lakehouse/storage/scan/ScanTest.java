package io.lakehouse.storage.scan;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.storage.bitmap.PositionSet;
import io.lakehouse.storage.file.DataFileReader;
import io.lakehouse.storage.file.FieldMatching;
import io.lakehouse.storage.file.FileFormat;
import io.lakehouse.storage.file.formats.DataFiles;
import io.lakehouse.storage.filter.BatchFilter;
import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.filter.Filter.Operator;
import io.lakehouse.storage.filter.RandomFilters;
import io.lakehouse.storage.io.LocalObjectStore;
import io.lakehouse.storage.snapshot.ColumnSource;
import io.lakehouse.storage.snapshot.Deletes;
import io.lakehouse.storage.snapshot.FileTask;
import io.lakehouse.storage.snapshot.HiddenColumns;
import io.lakehouse.storage.snapshot.MemorySnapshot;
import io.lakehouse.storage.snapshot.RowFilter;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.snapshot.ScanMetrics.Counter;
import io.lakehouse.storage.snapshot.ScanTask;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.RandomValues;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScanTest {
    private static final int ROWS = 12_000;
    private static final Field ID = Field.of(1, "id", DataType.BIGINT);
    private static final Field TEXT = Field.of(2, "text", DataType.VARCHAR);
    private static final Field REAL = Field.of(3, "real", DataType.DOUBLE);
    private static final Field LINEAGE = Field.of(4, "lineage", DataType.BIGINT);
    private static final Field PART = Field.of(5, "part", DataType.INTEGER);
    private static final Field ADDED = Field.of(6, "added", DataType.VARCHAR).withDefaults("a", null);
    private static final Schema SCHEMA = Schema.of(ID, TEXT, REAL, LINEAGE, PART, ADDED);
    private static final long FIRST_LINEAGE = 1_000_000;

    private static String location;
    private static List<List<Object>> rows;

    private final PositionSet deleted = new PositionSet();
    private final List<RowFilter> deleteFilters = new ArrayList<>();
    private final ScanMetrics metrics = new ScanMetrics();
    private int declaredRowGroups;

    @BeforeAll
    static void writeFile(@TempDir Path directory) {
        RandomValues values = new RandomValues(1);
        List<List<Object>> stored = new ArrayList<>();
        rows = new ArrayList<>();
        for (long id = 0; id < ROWS; id++) {
            Object text = values.value(TEXT);
            Object real = values.value(REAL);
            stored.add(Arrays.asList(id, text, real, id % 3 == 0 ? -id : null));
            rows.add(Arrays.asList(id, text, real, id % 3 == 0 ? -id : FIRST_LINEAGE + id, 7, "a"));
        }
        location = Scans.writeFile(directory.resolve("data.parquet"), Schema.of(ID, TEXT, REAL, LINEAGE), stored);
    }

    @Test
    void agreesWithAModelForAnyFilterProjectionAndDeletes() {
        Random random = new Random(2);
        random.ints(ROWS / 5, 0, ROWS).forEach(deleted::add);
        LongStream.range(4000, 9200).forEach(deleted::add);
        deleteFilters.add(new EqualityDeletes(
                List.of(TEXT, PART),
                BatchReader.of(List.of(Batch.ofRows(
                        List.of(TEXT.type(), PART.type()), List.of(Arrays.asList(null, 7), List.of("a", 8)))))));
        RandomFilters filters = new RandomFilters(3);
        for (int round = 0; round < 150; round++) {
            declaredRowGroups = random.nextInt(6);
            Filter filter = filters.next(SCHEMA, rows, 2);
            Filter opaque = filters.next(SCHEMA, rows, 0);
            List<Integer> positions =
                    random.ints(random.nextInt(4), 0, SCHEMA.size()).boxed().toList();
            List<Field> columns = positions.stream().map(SCHEMA::field).toList();
            ScanRequest request = new ScanRequest(snapshot(), columns, filter, List.of(rowFilter(opaque)));

            assertThat(Scans.rows(Scan.read(request)))
                    .as("%s and %s", filter, opaque)
                    .isEqualTo(rows.stream()
                            .filter(row -> !deleted.contains((Long) row.get(0)) && row.get(1) != null)
                            .filter(row -> RandomFilters.passes(Filter.and(filter, opaque), SCHEMA, row))
                            .map(row -> positions.stream().map(row::get).toList())
                            .toList());
        }
    }

    @Test
    void positionsCountSkippedRowGroupsAndPages() {
        deleted.add(7001);
        List<Field> columns = List.of(HiddenColumns.FILE, HiddenColumns.POSITION);
        ScanRequest request = new ScanRequest(snapshot(), columns, Filter.in(ID, List.of(7000L, 7001L, 7002L)));

        assertThat(Scans.rows(Scan.read(Scan.plan(request, metrics))))
                .containsExactly(List.of(location, 7000L), List.of(location, 7002L));
        assertThat(metrics.get(Counter.ROW_GROUPS_SKIPPED)).isEqualTo(2);
        assertThat(metrics.get(Counter.ROWS_SKIPPED_BY_PAGE)).isGreaterThanOrEqualTo(4000);
        assertThat(metrics.get(Counter.ROWS_DELETED)).isEqualTo(1);
    }

    @Test
    void filtersOnHiddenColumns() {
        Filter filter =
                Filter.and(Filter.equal(HiddenColumns.FILE, location), Filter.equal(HiddenColumns.POSITION, 9L));

        assertThat(Scans.rows(Scan.read(new ScanRequest(snapshot(), List.of(ID), filter))))
                .containsExactly(List.of(9L));
    }

    @Test
    void hintPrunesButIsNotApplied() {
        List<Split> splits = Scan.plan(ScanRequest.all(snapshot()), Filter.equal(ID, 11_000L), metrics);

        assertThat(Scans.rows(Scan.read(splits))).contains(rows.get(11_000)).hasSizeBetween(2, 2000);
    }

    @Test
    void fallibleFilterSeesOnlyLiveRowsThatPassTheOthers() {
        deleted.add(5);
        List<Long> seen = new ArrayList<>();
        RowFilter fallible =
                new Callback(List.of(ID), RowFilter.Kind.FALLIBLE, (batch, candidates, count, selected) -> {
                    IntStream.range(0, count)
                            .forEach(i -> seen.add((Long) batch.column(0).value(candidates[i])));
                    return 0;
                });
        Filter early = new Filter.Comparison(ID, Operator.LESS, 7L);
        List<RowFilter> rowFilters = List.of(fallible, rowFilter(new Filter.Comparison(ID, Operator.GREATER, 3L)));

        assertThat(Scans.rows(Scan.read(new ScanRequest(snapshot(), List.of(), early, rowFilters))))
                .isEmpty();
        assertThat(seen).containsExactly(4L, 6L);
    }

    @Test
    void optionalFilterThatRejectsNothingIsSwitchedOff() {
        AtomicInteger seen = new AtomicInteger();
        RowFilter useless = new Callback(List.of(ID), RowFilter.Kind.OPTIONAL, (batch, candidates, count, selected) -> {
            seen.addAndGet(count);
            System.arraycopy(candidates, 0, selected, 0, count);
            return count;
        });
        int size = 30 * Batch.TARGET_SIZE;
        Batch batch = Batch.of(ConstantVector.of(DataType.BIGINT, 1L, size));
        Snapshot memory = new MemorySnapshot("m", Schema.of(ID), () -> List.of(batch));

        assertThat(Scans.rows(Scan.read(new ScanRequest(memory, List.of(), Filter.TRUE, List.of(useless)))))
                .hasSize(size);
        assertThat(seen.get()).isLessThan(size / 4);
    }

    @Test
    void streamsArePrunedToTheMembersWanted() {
        DataType pair = DataType.struct(List.of(Field.of("a", DataType.INTEGER), Field.of("b", DataType.VARCHAR)));
        Snapshot memory = MemorySnapshot.ofRows(
                "m", Schema.of(Field.of("s", pair)), () -> List.of(List.of(List.of(1, "x")), List.of(List.of(2, "y"))));
        Field column = memory.schema().field(0);
        List<Field> members = column.type().children();
        Field onlyB = column.withType(DataType.struct(members.subList(1, 2)));

        assertThat(Scans.rows(Scan.read(new ScanRequest(memory, List.of(onlyB), Filter.equal(members.get(0), 2)))))
                .containsExactly(List.of(List.of("y")));
    }

    @Test
    void metadataAnswersOnlyWhatIsExact() {
        assertThat(MetadataAggregates.bounds(snapshot(), Filter.TRUE, PART))
                .contains(ColumnStatistics.ofConstant(7, ROWS));
        assertThat(MetadataAggregates.bounds(snapshot(), Filter.TRUE, ID)).isEmpty();

        deleted.add(1);
        assertThat(MetadataAggregates.bounds(snapshot(), Filter.TRUE, PART)).isEmpty();
        assertThat(MetadataAggregates.count(snapshot(), Filter.equal(PART, 7))).hasValue(ROWS - 1);
        assertThat(MetadataAggregates.count(snapshot(), Filter.equal(PART, 8))).hasValue(0);
        assertThat(MetadataAggregates.count(snapshot(), Filter.equal(ID, 8L))).isEmpty();
    }

    private static RowFilter rowFilter(Filter filter) {
        List<Field> columns =
                filter.predicates().stream().map(Filter.Predicate::field).toList();
        return new Callback(columns, RowFilter.Kind.SAFE, new BatchFilter(filter, columns)::select);
    }

    private record Callback(List<Field> columns, Kind kind, Selector newSelector) implements RowFilter {}

    private Snapshot snapshot() {
        return new OneFile();
    }

    /** A snapshot, its only file and that file's deletes. */
    private final class OneFile implements Snapshot, FileTask, Deletes {
        @Override
        public String name() {
            return "t";
        }

        @Override
        public Schema schema() {
            return SCHEMA;
        }

        @Override
        public List<Field> hiddenColumns() {
            return List.of(HiddenColumns.FILE, HiddenColumns.POSITION);
        }

        @Override
        public List<ScanTask> planFiles(Filter filter, ScanMetrics unused) {
            return List.of(this);
        }

        @Override
        public String location() {
            return location;
        }

        @Override
        public long length() {
            return 1;
        }

        @Override
        public long rowCount() {
            return ROWS;
        }

        @Override
        public int rowGroupCount() {
            return declaredRowGroups;
        }

        @Override
        public Object partition() {
            return List.of();
        }

        @Override
        public ColumnStatistics statistics(Field field) {
            return ColumnStatistics.UNKNOWN;
        }

        @Override
        public ColumnSource source(Field column) {
            if (column.equals(LINEAGE)) {
                return new ColumnSource.StoredElse(new ColumnSource.Position(FIRST_LINEAGE));
            }
            return column.equals(PART) ? new ColumnSource.Constant(7) : ColumnSource.STORED;
        }

        @Override
        public Deletes deletes() {
            return this;
        }

        @Override
        public DataFileReader open() {
            return DataFiles.open(FileFormat.PARQUET, new LocalObjectStore().open(location), FieldMatching.byId());
        }

        @Override
        public Set<String> identity() {
            return deleted.isEmpty() ? Set.of() : Set.of("deletes");
        }

        @Override
        public OptionalLong exactCount() {
            return OptionalLong.of(deleted.cardinality());
        }

        @Override
        public PositionSet positions() {
            return deleted;
        }

        @Override
        public List<RowFilter> filters() {
            return deleteFilters;
        }
    }
}
