package io.lakehouse.planner.statement.definition;

import static java.util.Objects.requireNonNullElse;

import io.lakehouse.execution.evaluation.Evaluators;
import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.execution.function.Determinism;
import io.lakehouse.execution.function.EvaluationContext;
import io.lakehouse.planner.catalog.FieldPath;
import io.lakehouse.planner.statement.AssignmentCast;
import io.lakehouse.planner.statement.Scalars;
import io.lakehouse.planner.statement.StatementContext;
import io.lakehouse.planner.syntax.ColumnDefinition;
import io.lakehouse.planner.syntax.Constraint.Check;
import io.lakehouse.planner.syntax.Definition;
import io.lakehouse.planner.syntax.Fragment;
import io.lakehouse.planner.syntax.SortTerm;
import io.lakehouse.planner.syntax.Term;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.snapshot.Constraint;
import io.lakehouse.storage.snapshot.PartitionField;
import io.lakehouse.storage.snapshot.SortField;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the clauses that shape a table into the table model's columns, partitioning and order. */
final class TableShapes {
    private static final Map<String, PartitionField.Transform> TRANSFORMS = Map.ofEntries(
            Map.entry(Term.IDENTITY, PartitionField.Transform.IDENTITY),
            Map.entry("year", PartitionField.Transform.YEAR),
            Map.entry("years", PartitionField.Transform.YEAR),
            Map.entry("month", PartitionField.Transform.MONTH),
            Map.entry("months", PartitionField.Transform.MONTH),
            Map.entry("day", PartitionField.Transform.DAY),
            Map.entry("days", PartitionField.Transform.DAY),
            Map.entry("date", PartitionField.Transform.DAY),
            Map.entry("hour", PartitionField.Transform.HOUR),
            Map.entry("hours", PartitionField.Transform.HOUR),
            Map.entry("date_hour", PartitionField.Transform.HOUR),
            Map.entry("bucket", PartitionField.Transform.BUCKET),
            Map.entry("truncate", PartitionField.Transform.TRUNCATE));

    private TableShapes() {}

    /** A column whose default, if it has one, also fills the rows that exist already. */
    static Field column(ColumnDefinition column, StatementContext context) {
        Field field = Field.of(column.name(), column.type())
                .withNullable(column.nullable())
                .withComment(column.comment());
        Object value = defaultValue(FieldPath.of(field), column.defaultValue(), context);
        return field.withDefaults(value, value);
    }

    /** Tables store a default as a value, so one that could differ from row to row is refused. */
    static @Nullable Object defaultValue(FieldPath column, @Nullable Fragment text, StatementContext context) {
        if (text == null) {
            return null;
        }
        Expression value = new Scalars(context).analyze(text.node(), Schema.of());
        if (!isConstant(value)) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED,
                    "The default of column '" + column + "' must be a constant, which " + text.text() + " is not");
        }
        EvaluationContext evaluation = context.evaluation();
        Expression.Literal literal = new Expression.Literal(value.type(), Evaluators.constant(value, evaluation));
        return AssignmentCast.convert(column, literal, evaluation);
    }

    /** A cast may use the session's zone, as a zoned literal does. */
    private static boolean isConstant(Expression value) {
        return (value instanceof Expression.Cast || Expressions.ownDeterminism(value) == Determinism.DETERMINISTIC)
                && value.children().stream().allMatch(TableShapes::isConstant);
    }

    static PartitionField partitionField(Term term, Schema schema, String table) {
        PartitionField.Transform transform = TRANSFORMS.get(term.transform());
        if (transform == null) {
            throw new LakehouseException(
                    ErrorCode.INVALID_STATEMENT,
                    "There is no transform '" + term.transform()
                            + "': use year, month, day, hour, bucket or truncate, or the column alone");
        }
        boolean takesNumber =
                transform == PartitionField.Transform.BUCKET || transform == PartitionField.Transform.TRUNCATE;
        Integer number = term.argument();
        if (takesNumber ? number == null || number <= 0 : number != null) {
            String form = term.transform() + (takesNumber ? "(n, column), with n above 0" : "(column)");
            throw new LakehouseException(ErrorCode.INVALID_STATEMENT, "The transform is written " + form);
        }
        List<String> column =
                FieldPath.resolve(schema, term.column().parts(), table).names();
        return new PartitionField(column, transform, number == null ? 0 : number);
    }

    static List<SortField> sortOrder(List<SortTerm> order, Schema schema, String table) {
        return order.stream()
                .map(key ->
                        new SortField(partitionField(key.term(), schema, table), !key.descending(), key.nullsFirst()))
                .toList();
    }

    /** The generated columns and the CHECK constraints of a new table. */
    static List<Constraint> constraints(Definition.CreateTable create) {
        List<Constraint> constraints = new ArrayList<>();
        for (ColumnDefinition column : create.columns()) {
            if (column.generatedAs() != null) {
                constraints.add(new Constraint.Generated(
                        column.name(), column.generatedAs().text()));
            }
            ColumnDefinition.Identity identity = column.identity();
            if (identity != null) {
                constraints.add(
                        new Constraint.Identity(column.name(), identity.always(), identity.start(), identity.step()));
            }
        }
        create.constraints().forEach(constraint -> constraints.add(check(constraint)));
        return constraints;
    }

    /** A constraint with no name is named after its condition. */
    static Constraint.Check check(io.lakehouse.planner.syntax.Constraint constraint) {
        if (!(constraint instanceof Check check)) {
            throw constraintsUnsupported();
        }
        String sql = check.condition().text();
        return new Constraint.Check(
                requireNonNullElse(check.name(), "check_" + Integer.toHexString(sql.hashCode())), sql);
    }

    static LakehouseException constraintsUnsupported() {
        return new LakehouseException(
                ErrorCode.UNSUPPORTED,
                "PRIMARY KEY constraints cannot be declared, since no format refuses to insert a repeated key. Leave it out, "
                        + "or upsert by key into a table USING hudi TBLPROPERTIES ('primaryKey' = 'column')");
    }
}
