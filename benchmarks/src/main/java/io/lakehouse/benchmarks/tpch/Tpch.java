package io.lakehouse.benchmarks.tpch;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.benchmarks.suite.GeneratedTable;
import io.lakehouse.benchmarks.suite.Query;
import io.lakehouse.benchmarks.suite.Suite;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** TPC-H, with the generator and the unchanged query texts of {@code io.trino.tpch}. */
public final class Tpch implements Suite {
    private static final int QUERY_COUNT = 22;
    private static final DataType MONEY = DataType.decimal(15, 2);

    @Override
    public String name() {
        return "tpch";
    }

    @Override
    public List<GeneratedTable> tables(double scaleFactor) {
        return TpchTable.getTables().stream()
                .map(table -> generate(table, scaleFactor))
                .toList();
    }

    @Override
    public List<Query> queries() throws IOException {
        List<Query> queries = new ArrayList<>();
        for (int number = 1; number <= QUERY_COUNT; number++) {
            List<String> statements = Arrays.stream(text(number).split(";", -1))
                    .filter(part -> !part.isBlank())
                    .toList();
            int last = statements.size() - 1;
            queries.add(new Query(Integer.toString(number), statements.subList(0, last), statements.get(last)));
        }
        return queries;
    }

    private static String text(int number) throws IOException {
        try (InputStream stream =
                Objects.requireNonNull(TpchTable.class.getResourceAsStream("queries/q" + number + ".sql"))) {
            return new String(stream.readAllBytes(), UTF_8).replaceAll("--.*", "");
        }
    }

    private static <E extends TpchEntity> GeneratedTable generate(TpchTable<E> table, double scaleFactor) {
        List<TpchColumn<E>> columns = table.getColumns();
        Schema schema = new Schema(columns.stream()
                .map(column -> Field.of(column.getColumnName(), typeOf(column)))
                .toList());
        return new GeneratedTable(
                table.getTableName(),
                schema,
                () -> StreamSupport.stream(
                                table.createGenerator(scaleFactor, 1, 1).spliterator(), false)
                        .map(entity -> row(columns, entity))
                        .iterator());
    }

    private static DataType typeOf(TpchColumn<?> column) {
        return switch (column.getType().getBase()) {
            case IDENTIFIER -> DataType.BIGINT;
            case INTEGER -> DataType.INTEGER;
            case DATE -> DataType.DATE;
            case DOUBLE -> MONEY;
            case VARCHAR -> DataType.VARCHAR;
        };
    }

    private static <E extends TpchEntity> List<@Nullable Object> row(List<TpchColumn<E>> columns, E entity) {
        List<@Nullable Object> values = new ArrayList<>(columns.size());
        for (TpchColumn<E> column : columns) {
            values.add(
                    switch (column.getType().getBase()) {
                        case IDENTIFIER -> column.getIdentifier(entity);
                        case INTEGER -> column.getInteger(entity);
                        case DATE -> column.getDate(entity);
                        case DOUBLE -> BigDecimal.valueOf(Math.round(column.getDouble(entity) * 100), MONEY.scale());
                        case VARCHAR -> column.getString(entity);
                    });
        }
        return values;
    }
}
