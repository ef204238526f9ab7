package io.lakehouse.benchmarks.tpcds;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.benchmarks.suite.GeneratedTable;
import io.lakehouse.benchmarks.suite.Query;
import io.lakehouse.benchmarks.suite.Suite;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpcds.column.ColumnType;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** TPC-DS, with the generator of {@code io.trino.tpcds} and the query texts in the tests jar of Spark SQL. */
public final class Tpcds implements Suite {
    private static final int QUERY_COUNT = 99;
    private static final Set<Integer> IN_TWO_PARTS = Set.of(14, 23, 24, 39);

    @Override
    public String name() {
        return "tpcds";
    }

    @Override
    public List<GeneratedTable> tables(double scaleFactor) {
        return Table.getBaseTables().stream()
                .filter(table -> table != Table.DBGEN_VERSION)
                .map(table -> generate(table, scaleFactor))
                .toList();
    }

    @Override
    public List<Query> queries() throws IOException {
        List<Query> queries = new ArrayList<>();
        for (int number = 1; number <= QUERY_COUNT; number++) {
            for (String part : IN_TWO_PARTS.contains(number) ? List.of("a", "b") : List.of("")) {
                queries.add(new Query(number + part, List.of(), SparkSpelling.toStandard(text(number + part))));
            }
        }
        return queries;
    }

    private static String text(String name) throws IOException {
        try (InputStream stream = Objects.requireNonNull(Tpcds.class.getResourceAsStream("/tpcds/q" + name + ".sql"))) {
            return new String(stream.readAllBytes(), UTF_8);
        }
    }

    private static GeneratedTable generate(Table table, double scaleFactor) {
        Schema schema = new Schema(Stream.of(table.getColumns())
                .map(column -> Field.of(column.getName(), typeOf(column.getType())))
                .toList());
        Session session = Session.getDefaultSession().withScale(scaleFactor).withTable(table);
        // The generator gives each row together with those of a child table, which come second.
        return new GeneratedTable(
                table.getName(),
                schema,
                () -> StreamSupport.stream(
                                Results.constructResults(table, session).spliterator(), false)
                        .map(rows -> row(schema, rows.get(0)))
                        .iterator());
    }

    private static DataType typeOf(ColumnType type) {
        return switch (type.getBase()) {
            case IDENTIFIER -> DataType.BIGINT;
            case INTEGER -> DataType.INTEGER;
            case DATE -> DataType.DATE;
            case DECIMAL ->
                DataType.decimal(
                        type.getPrecision().orElseThrow(), type.getScale().orElseThrow());
            case VARCHAR, CHAR, TIME -> DataType.VARCHAR;
        };
    }

    private static List<@Nullable Object> row(Schema schema, List<@Nullable String> texts) {
        List<@Nullable Object> values = new ArrayList<>(schema.size());
        for (int column = 0; column < schema.size(); column++) {
            String text = texts.get(column);
            values.add(text == null ? null : parse(schema.field(column).type(), text));
        }
        return values;
    }

    private static Object parse(DataType type, String text) {
        return switch (type.kind()) {
            case BIGINT -> Long.valueOf(text);
            case INTEGER -> Integer.valueOf(text);
            case DATE -> Integer.valueOf(Math.toIntExact(LocalDate.parse(text).toEpochDay()));
            case DECIMAL -> new BigDecimal(text).setScale(type.scale());
            default -> text;
        };
    }
}
