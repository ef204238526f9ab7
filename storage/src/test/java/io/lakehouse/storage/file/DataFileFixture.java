package io.lakehouse.storage.file;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.storage.file.formats.DataFiles;
import io.lakehouse.storage.io.LocalObjectStore;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.vector.RandomValues;
import io.lakehouse.storage.vector.Vector;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes and reads data files as boxed rows. */
public final class DataFileFixture {
    private static final ObjectStore STORE = new LocalObjectStore();

    private DataFileFixture() {}

    /** A column of each type, named c0, c1 and so on, with ids. */
    public static Schema schemaOf(List<DataType> types) {
        return new Schema(IntStream.range(0, types.size())
                        .mapToObj(i -> Field.of("c" + i, types.get(i)))
                        .toList())
                .withFreshIds();
    }

    public static List<List<Object>> randomRows(Schema schema, int count, long seed) {
        RandomValues random = new RandomValues(seed);
        return Stream.generate(() -> schema.fields().stream().map(random::value).toList())
                .limit(count)
                .toList();
    }

    public static WrittenFile write(Path path, Schema schema, List<List<Object>> rows, WriterOptions options) {
        try (DataFileWriter writer = create(path, schema, options)) {
            writer.write(Batch.ofRows(schema.types(), rows));
            return writer.finish();
        }
    }

    public static DataFileWriter create(Path path, Schema schema, WriterOptions options) {
        return DataFiles.create(STORE.create(Locations.of(path)), schema, options);
    }

    /** The format that the file's extension names. */
    public static FileFormat formatOf(Path path) {
        String name = path.getFileName().toString();
        return FileFormat.named(name.substring(name.lastIndexOf('.') + 1));
    }

    public static DataFileReader open(Path path, FieldMatching matching) {
        return DataFiles.open(formatOf(path), STORE.open(Locations.of(path)), matching);
    }

    /** By field id. */
    public static List<List<Object>> read(Path path, Schema schema) {
        try (DataFileReader file = open(path, FieldMatching.byId())) {
            return rows(file, schema);
        }
    }

    /** In the file's own schema. */
    public static List<List<Object>> read(Path path) {
        try (DataFileReader file = open(path, FieldMatching.byName())) {
            return rows(file, file.schema());
        }
    }

    public static List<List<Object>> rows(DataFileReader file, Schema schema) {
        List<List<Object>> rows = new ArrayList<>();
        try (BatchReader batches = file.readAll(schema.fields())) {
            for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
                assertThat(batch.columns().stream().map(Vector::type).toList()).isEqualTo(schema.types());
                for (int row = 0; row < batch.size(); row++) {
                    rows.add(batch.row(row));
                }
            }
        }
        return rows;
    }

    /** Reads every column by a random mix of reads, skips and selections within random ranges, and compares. */
    public static void assertRandomAccess(DataFileReader file, Schema schema, List<List<Object>> expected, long seed) {
        Random random = new Random(seed);
        for (RowGroup rowGroup : file.rowGroups()) {
            RowRanges ranges =
                    random.nextBoolean() ? RowRanges.all(rowGroup.rowCount()) : randomRanges(rowGroup, random);
            List<List<Object>> rows =
                    expected.subList((int) rowGroup.firstRow(), (int) rowGroup.firstRow() + rowGroup.rowCount());
            try (RowGroupReader reader = file.read(rowGroup, schema.fields(), ranges)) {
                for (int i = 0; i < schema.size(); i++) {
                    int column = i;
                    assertColumn(
                            reader.column(i),
                            ranges,
                            rows.stream().map(row -> row.get(column)).toList(),
                            random);
                }
            }
        }
    }

    private static RowRanges randomRanges(RowGroup rowGroup, Random random) {
        RowRanges.Builder ranges = new RowRanges.Builder();
        int[] bounds = random.ints(6, 0, rowGroup.rowCount() + 1).sorted().toArray();
        for (int i = 0; i < bounds.length; i += 2) {
            ranges.add(bounds[i], bounds[i + 1]);
        }
        return ranges.build();
    }

    private static void assertColumn(ColumnReader column, RowRanges ranges, List<Object> expected, Random random) {
        int position = 0;
        for (int run = 0; run < ranges.size(); run++) {
            column.skip(ranges.start(run) - position);
            position = ranges.start(run);
            while (position < ranges.end(run)) {
                int count = Math.min(ranges.end(run) - position, random.nextInt(1 << random.nextInt(10)));
                List<Object> next = expected.subList(position, position + count);
                double share = random.nextDouble();
                int[] rows = IntStream.range(0, count)
                        .filter(row -> random.nextDouble() < share * share)
                        .toArray();
                switch (random.nextInt(3)) {
                    case 0 -> column.skip(count);
                    case 1 -> assertThat(column.read(count).toList()).isEqualTo(next);
                    default ->
                        assertThat(column.readSelected(count, rows, rows.length).toList())
                                .isEqualTo(
                                        Arrays.stream(rows).mapToObj(next::get).toList());
                }
                position += count;
            }
        }
    }
}
