package io.lakehouse.planner.statement.change;

import io.lakehouse.execution.evaluation.Evaluator;
import io.lakehouse.execution.expression.Expression;
import io.lakehouse.planner.catalog.FieldPath;
import io.lakehouse.planner.statement.AssignmentCast;
import io.lakehouse.planner.statement.StatementContext;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.VectorBuilder;
import io.lakehouse.storage.write.RowWriter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gathers rows of separate values, of any types, into batches of a table's types, and inserts those. */
final class ValuesBuffer {
    private final InsertColumns columns;
    private final RowWriter writer;
    private final StatementContext context;
    private final BitSet generated = new BitSet();
    private final List<List<Optional<Expression.Literal>>> rows = new ArrayList<>();

    /** The generated columns that the gathered rows leave to the table. They all agree on that. */
    private BitSet toGenerate = new BitSet();

    ValuesBuffer(InsertColumns columns, RowWriter writer, StatementContext context) {
        this.columns = columns;
        this.writer = writer;
        this.context = context;
        TableRules.generatedColumns(columns.table()).stream()
                .map(position ->
                        columns.listed().indexOf(columns.table().schema().field(position)))
                .filter(listed -> listed >= 0)
                .forEach(generated::set);
    }

    /** Takes a value for each listed column, or none for DEFAULT. */
    void add(List<Optional<Expression.Literal>> row) {
        context.checkCancelled();
        BitSet omitted = new BitSet();
        generated.stream().filter(column -> row.get(column).isEmpty()).forEach(omitted::set);
        if (rows.size() == Batch.TARGET_SIZE || !omitted.equals(toGenerate)) {
            flush();
            toGenerate = omitted;
        }
        rows.add(row);
    }

    void flush() {
        context.checkCancelled();
        if (rows.isEmpty()) {
            return;
        }
        List<Vector> vectors = new ArrayList<>();
        List<ValueSource> sources = new ArrayList<>();
        for (int column = 0; column < columns.listed().size(); column++) {
            vectors.add(toVector(column));
            sources.add(toGenerate.get(column) ? ValueSource.DEFAULT : new ValueSource.Input(column));
        }
        List<DataType> types = vectors.stream().map(Vector::type).toList();
        RowAssembler assembler = new RowAssembler(columns.table(), columns.complete(sources), types, context);
        writer.insert(assembler.compile().apply(new Batch(vectors, rows.size())));
        rows.clear();
    }

    /** Casts the values of each type together, then puts them back in the order of their rows. */
    private Vector toVector(int column) {
        Field field = columns.listed().get(column);
        Expression.Literal byDefault = new Expression.Literal(field.type(), field.writeDefault());
        List<Expression.Literal> values =
                rows.stream().map(row -> row.get(column).orElse(byDefault)).toList();
        Map<DataType, List<Integer>> rowsByType = new LinkedHashMap<>();
        for (int row = 0; row < values.size(); row++) {
            rowsByType
                    .computeIfAbsent(values.get(row).type(), type -> new ArrayList<>())
                    .add(row);
        }
        VectorBuilder grouped = VectorBuilder.create(field.type().plain(), values.size());
        int[] places = new int[values.size()];
        rowsByType.forEach((type, sameType) -> {
            VectorBuilder raw = VectorBuilder.create(type, sameType.size());
            for (int row : sameType) {
                places[row] = grouped.size() + raw.size();
                raw.appendValue(values.get(row).value());
            }
            Evaluator cast = new AssignmentCast(FieldPath.of(field), 0, type).compile(context.evaluation());
            grouped.appendAll(cast.evaluate(Batch.of(raw.build())));
        });
        return grouped.build().gather(places, places.length);
    }
}
