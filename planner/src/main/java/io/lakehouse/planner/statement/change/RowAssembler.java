package io.lakehouse.planner.statement.change;

import io.lakehouse.execution.evaluation.Evaluator;
import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.execution.function.EvaluationContext;
import io.lakehouse.execution.function.OperatorNames;
import io.lakehouse.planner.catalog.FieldPath;
import io.lakehouse.planner.statement.AssignmentCast;
import io.lakehouse.planner.statement.StatementContext;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.snapshot.Constraint;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.StructVector;
import io.lakehouse.storage.vector.Vector;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Turns what a statement computed into whole rows of its target: cast, filled with defaults, and checked. */
final class RowAssembler {
    private final List<Supplier<Evaluator>> columns = new ArrayList<>();
    private final BitSet omitted = new BitSet();
    private final List<DataType> inputTypes;
    private final Snapshot target;
    private final List<ValueSource> sources;
    private final TableRules rules;
    private final EvaluationContext evaluation;

    /** Takes one source for each of the target's columns. Fails if a type can never be assigned. */
    RowAssembler(Snapshot target, List<ValueSource> sources, List<DataType> inputTypes, StatementContext context) {
        this.inputTypes = inputTypes;
        this.target = target;
        this.sources = sources;
        this.rules = new TableRules(target, context);
        this.evaluation = context.evaluation();
        for (int i = 0; i < sources.size(); i++) {
            columns.add(plan(FieldPath.of(target.schema().field(i)), sources.get(i)));
            omitted.set(i, sources.get(i) instanceof ValueSource.Default);
        }
    }

    /** The conversion of batches, for one thread. */
    UnaryOperator<Batch> compile() {
        List<Evaluator> evaluators = compile(columns);
        UnaryOperator<Batch> enforcement = rules.compile(omitted);
        return input -> enforcement.apply(new Batch(evaluate(evaluators, input), input.size()));
    }

    /** The value of each column as an expression, for an engine that checks NOT NULL and CHECK constraints itself. */
    List<Expression> values() {
        if (!target.constraints().stream().allMatch(Constraint.Check.class::isInstance)) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED,
                    "Only the embedded engine writes to " + target.name()
                            + ", which has generated or identity columns. RESET engine first");
        }
        return values(target.schema().fields(), sources);
    }

    private List<Expression> values(List<Field> fields, List<ValueSource> fieldSources) {
        List<Expression> values = new ArrayList<>();
        for (Field field : fields) {
            ValueSource source = fieldSources.get(values.size());
            Expression value = new Expression.Literal(field.type(), field.writeDefault());
            if (source instanceof ValueSource.Input input) {
                value = new Expression.Column(input.position(), inputTypes.get(input.position()));
            } else if (source instanceof ValueSource.Members members) {
                value = Expressions.call(OperatorNames.ROW, values(field.type().children(), members.sources()));
            }
            values.add(Expressions.cast(value, field.type().plain()));
        }
        return values;
    }

    private Supplier<Evaluator> plan(FieldPath path, ValueSource source) {
        Field field = path.field();
        if (source instanceof ValueSource.Input input) {
            AssignmentCast cast = new AssignmentCast(path, input.position(), inputTypes.get(input.position()));
            return () -> cast.compile(evaluation);
        }
        if (source instanceof ValueSource.Members members) {
            List<Supplier<Evaluator>> parts = new ArrayList<>();
            for (Field member : field.type().children()) {
                parts.add(plan(path.child(member), members.sources().get(parts.size())));
            }
            return () -> struct(field.type(), compile(parts));
        }
        return () -> batch -> ConstantVector.of(field.type().plain(), field.writeDefault(), batch.size());
    }

    private static Evaluator struct(DataType type, List<Evaluator> members) {
        return batch -> new StructVector(type.plain(), batch.size(), evaluate(members, batch), null);
    }

    private static List<Evaluator> compile(List<Supplier<Evaluator>> plans) {
        return plans.stream().map(Supplier::get).toList();
    }

    private static List<Vector> evaluate(List<Evaluator> evaluators, Batch batch) {
        return evaluators.stream().map(evaluator -> evaluator.evaluate(batch)).toList();
    }
}
