package io.lakehouse.planner.statement.change;

import static java.util.stream.Collectors.joining;

import io.lakehouse.execution.evaluation.Evaluator;
import io.lakehouse.execution.evaluation.Evaluators;
import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.execution.function.EvaluationContext;
import io.lakehouse.execution.function.OperatorNames;
import io.lakehouse.planner.catalog.FieldPath;
import io.lakehouse.planner.parser.Parser;
import io.lakehouse.planner.statement.AssignmentCast;
import io.lakehouse.planner.statement.Scalars;
import io.lakehouse.planner.statement.StatementContext;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.scan.Scan;
import io.lakehouse.storage.scan.ScanRequest;
import io.lakehouse.storage.snapshot.Constraint;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.text.ValueText;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.vector.BooleanVector;
import io.lakehouse.storage.vector.Vector;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;

/** A table's generated columns and CHECK constraints, which its format gives as SQL text. */
public final class TableRules {
    private record Generation(int position, Expression value, AssignmentCast cast, Check agreement) {}

    private record Check(String description, Expression condition) {}

    private final Snapshot table;
    private final EvaluationContext evaluation;
    private final List<Generation> generations = new ArrayList<>();
    private final List<Check> checks = new ArrayList<>();

    /** Fails if a rule cannot be understood, since rows could then not be written safely. */
    TableRules(Snapshot table, StatementContext context) {
        this.table = table;
        this.evaluation = context.evaluation();
        for (Constraint constraint : table.constraints()) {
            if (constraint instanceof Constraint.Generated generated) {
                generations.add(generation(generated, context));
            } else if (constraint instanceof Constraint.Check check) {
                String description = "constraint '" + check.name() + "' (" + check.sql() + ")";
                Expression condition = analyze(check.sql(), description, context);
                checks.add(new Check(description, Expressions.cast(condition, DataType.BOOLEAN)));
            }
        }
    }

    /** Fails unless the rows that the table already has keep its rules. */
    public static void verifyRows(Snapshot table, StatementContext context) {
        UnaryOperator<Batch> rules = new TableRules(table, context).compile(new BitSet());
        ScanRequest everything = new ScanRequest(table, table.schema().fields(), Filter.TRUE);
        try (BatchReader rows = Scan.read(everything)) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                Batch unused = rules.apply(batch);
            }
        }
    }

    /** Fails if the column's values are the table's to give. */
    static void checkUpdatable(Snapshot table, String column) {
        for (Constraint constraint : table.constraints()) {
            if (constraint instanceof Constraint.Identity identity
                    && identity.column().equals(column)) {
                throw new LakehouseException(
                        ErrorCode.INVALID_STATEMENT, "The identity column '" + column + "' cannot be updated");
            }
        }
    }

    /** The positions of the table's generated columns. */
    static BitSet generatedColumns(Snapshot table) {
        BitSet positions = new BitSet();
        for (Constraint constraint : table.constraints()) {
            if (constraint instanceof Constraint.Generated generated) {
                positions.set(table.schema().indexOf(generated.column()));
            }
        }
        return positions;
    }

    /**
     * For one thread: computes the generated columns among those that the statement omitted, and checks the rows. A
     * generated column that was given a value must have the one that would have been computed.
     */
    UnaryOperator<Batch> compile(BitSet omitted) {
        List<UnaryOperator<Batch>> steps = new ArrayList<>();
        for (Generation generation : generations) {
            steps.add(omitted.get(generation.position()) ? compute(generation) : verify(generation.agreement()));
        }
        checks.forEach(check -> steps.add(verify(check)));
        return input -> {
            Batch rows = input;
            for (UnaryOperator<Batch> step : steps) {
                rows = step.apply(rows);
            }
            return rows;
        };
    }

    private Generation generation(Constraint.Generated generated, StatementContext context) {
        String description = "generated column '" + generated.column() + "' (" + generated.sql() + ")";
        int position = table.schema().indexOf(generated.column());
        Field column = table.schema().field(position);
        Expression value = analyze(generated.sql(), description, context);
        Expression agrees = Expressions.call(
                OperatorNames.NOT_DISTINCT,
                new Expression.Column(position, column.type()),
                Expressions.cast(value, column.type().plain()));
        AssignmentCast cast = new AssignmentCast(FieldPath.of(column), 0, value.type());
        return new Generation(position, value, cast, new Check(description, agrees));
    }

    private Expression analyze(String sql, String description, StatementContext context) {
        try {
            return new Scalars(context).analyze(Parser.parseExpression(sql), table.schema());
        } catch (LakehouseException e) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED,
                    "Rows cannot be written to " + table.name() + ", whose " + description + " cannot be enforced: "
                            + e.getMessage(),
                    e);
        }
    }

    private UnaryOperator<Batch> compute(Generation generation) {
        Evaluator value = Evaluators.evaluator(generation.value(), evaluation);
        Evaluator cast = generation.cast().compile(evaluation);
        return rows -> {
            List<Vector> columns = new ArrayList<>(rows.columns());
            columns.set(generation.position(), cast.evaluate(Batch.of(value.evaluate(rows))));
            return new Batch(columns, rows.size());
        };
    }

    private UnaryOperator<Batch> verify(Check check) {
        Evaluator condition = Evaluators.evaluator(check.condition(), evaluation);
        return rows -> {
            BooleanVector holds = (BooleanVector) condition.evaluate(rows).flatten();
            for (int row = 0; row < rows.size(); row++) {
                if (holds.isNull(row) || !holds.get(row)) {
                    throw violation(check, rows, row);
                }
            }
            return rows;
        };
    }

    private LakehouseException violation(Check check, Batch rows, int row) {
        String values = Expressions.columns(check.condition()).stream()
                .mapToObj(position -> table.schema().field(position).name() + " = "
                        + ValueText.literal(
                                rows.column(position).type(),
                                rows.column(position).value(row)))
                .collect(joining(", ", "(", ")"));
        return new LakehouseException(
                ErrorCode.CONSTRAINT_VIOLATION,
                "The row " + values + " breaks the " + check.description() + " of " + table.name());
    }
}
