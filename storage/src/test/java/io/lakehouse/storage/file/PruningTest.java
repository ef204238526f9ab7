package io.lakehouse.storage.file;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.filter.Filter.Operator;
import io.lakehouse.storage.filter.StatisticsEvaluator;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.type.TypeKind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PruningTest {
    private static final Field ID = Field.of(1, "id", DataType.BIGINT);
    private static final Field NAME = Field.of(2, "name", DataType.VARCHAR);
    private static final Schema ID_AND_NAME = Schema.of(ID, NAME);
    private static final WriterOptions SMALL =
            WriterOptions.DEFAULT.withRowGroupSize(1000, 1 << 30).withPageSize(100, 1 << 20);

    @TempDir
    Path directory;

    /** Even ids in order, and two names in turn. */
    private static List<List<Object>> evenIds(int count) {
        return LongStream.range(0, count)
                .mapToObj(i -> List.<Object>of(2 * i, i % 2 == 0 ? "apple" : "pear"))
                .toList();
    }

    private static List<String> prune(Path path, Filter filter) {
        try (DataFileReader file = DataFileFixture.open(path, FieldMatching.byId())) {
            return file.rowGroups().stream()
                    .map(rowGroup -> file.prune(rowGroup, ID_AND_NAME, filter).toString())
                    .toList();
        }
    }

    @Test
    void boundsSkipRowGroupsAndPages() {
        Path path = directory.resolve("sorted.parquet");
        DataFileFixture.write(path, ID_AND_NAME, evenIds(2000), SMALL);

        assertThat(prune(path, Filter.in(ID, List.of(2450L, 2650L, 3999L, 3000L))))
                .containsExactly("", "[200, 400) [500, 600)");
        assertThat(prune(path, new Filter.IsNull(NAME))).containsExactly("", "");
        assertThat(prune(path, new Filter.IsNull(Field.of(9, "absent", DataType.DATE))))
                .containsOnly("[0, 1000)");
    }

    @Test
    void dictionariesSkipValuesBetweenTheBounds() {
        Path path = directory.resolve("names.parquet");
        DataFileFixture.write(path, ID_AND_NAME, evenIds(1000), SMALL);

        assertThat(prune(path, Filter.equal(NAME, "mango"))).containsExactly("");
        assertThat(prune(path, new Filter.StartsWith(NAME, "b"))).containsExactly("");
        assertThat(prune(path, Filter.equal(NAME, "pear"))).containsExactly("[0, 1000)");
    }

    @Test
    void bloomFiltersSkipValuesBetweenTheBounds() throws IOException {
        Path ours = directory.resolve("ours.parquet");
        Path theirs = directory.resolve("theirs.parquet");
        DataFileFixture.write(ours, ID_AND_NAME, evenIds(1000), SMALL.withBloomFilters(Set.of(1)));
        new IcebergJudge(ID_AND_NAME)
                .write(theirs, evenIds(1000), Map.of("write.parquet.bloom-filter-enabled.column.id", "true"));

        for (Path path : List.of(ours, theirs)) {
            assertThat(prune(path, Filter.equal(ID, 501L))).containsExactly("");
            assertThat(prune(path, Filter.equal(ID, 500L))).doesNotContain("");
        }
    }

    @Test
    void boundsSkipOrcStripes() throws IOException {
        Path path = directory.resolve("sorted.orc");
        new IcebergJudge(ID_AND_NAME).write(path, evenIds(1000), Map.of());

        assertThat(prune(path, Filter.equal(ID, 2000L))).containsExactly("");
        assertThat(prune(path, Filter.equal(NAME, "quince"))).containsExactly("");
        assertThat(prune(path, Filter.equal(ID, 1998L))).containsExactly("[0, 1000)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ours.parquet", "theirs.parquet", "theirs.orc"})
    void noMatchingRowIsEverPruned(String name) throws IOException {
        Schema schema = new Schema(IcebergJudge.allTypes().fields().stream()
                .filter(field -> !field.type().kind().isNested() && field.type().kind() != TypeKind.VARIANT)
                .toList());
        List<List<Object>> rows = DataFileFixture.randomRows(schema, 120, 5);
        Path path = directory.resolve(name);
        if (name.startsWith("ours")) {
            Set<Integer> ids = schema.fields().stream().map(Field::id).collect(Collectors.toSet());
            DataFileFixture.write(
                    path,
                    schema,
                    rows,
                    SMALL.withRowGroupSize(12, 1 << 30).withPageSize(3, 1 << 20).withBloomFilters(ids));
        } else {
            Map<String, String> properties = new HashMap<>(
                    Map.of("write.parquet.page-row-limit", "3", "write.parquet.bloom-filter-max-bytes", "256"));
            schema.names()
                    .forEach(column -> properties.put("write.parquet.bloom-filter-enabled.column." + column, "true"));
            new IcebergJudge(schema).write(path, rows, properties);
        }

        Random random = new Random(1);
        try (DataFileReader file = DataFileFixture.open(path, FieldMatching.byId())) {
            for (int i = 0; i < 600; i++) {
                int column = random.nextInt(schema.size());
                Filter.Predicate predicate = randomPredicate(
                        schema.field(column),
                        rows.get(random.nextInt(rows.size())).get(column),
                        random);
                for (RowGroup rowGroup : file.rowGroups()) {
                    RowRanges kept = file.prune(rowGroup, schema, predicate);
                    assertThat(IntStream.range(0, rowGroup.rowCount())
                                    .filter(row -> !kept.overlaps(row, row + 1))
                                    .mapToObj(row -> rows.get((int) rowGroup.firstRow() + row)
                                            .get(column)))
                            .as("pruned by %s", predicate)
                            .noneMatch(value -> StatisticsEvaluator.matches(predicate, value));
                }
            }
        }
    }

    private static Filter.Predicate randomPredicate(Field field, Object value, Random random) {
        List<Operator> operators = List.of(Operator.values());
        Operator operator = random.nextBoolean() ? Operator.EQUAL : operators.get(random.nextInt(operators.size()));
        Filter.Predicate predicate =
                value == null ? new Filter.IsNull(field) : new Filter.Comparison(field, operator, value);
        return random.nextInt(4) == 0 ? predicate.negate() : predicate;
    }
}
