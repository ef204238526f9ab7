package io.lakehouse.execution.expression;

import io.lakehouse.execution.function.BoundFunction;
import io.lakehouse.storage.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A scalar expression: immutable, typed, and equal by value. Nothing is converted implicitly, so operands already have
 * the types that their parent needs; {@link Expressions} builds trees that do.
 */
public sealed interface Expression {
    DataType type();

    default List<Expression> children() {
        return List.of();
    }

    /** The same node over other operands, given in the order of {@link #children}. */
    default Expression withChildren(List<Expression> children) {
        return this;
    }

    /** SQL-like text, with columns named by their position. {@code toString} names them {@code #0} and so on. */
    default String toSql(IntFunction<String> columnNames) {
        return new ExpressionText(columnNames).format(this);
    }

    /** The input's column at a position. */
    record Column(int index, DataType type) implements Expression {
        public Column {
            type = type.plain();
        }

        @Override
        public String toString() {
            return ExpressionText.of(this);
        }
    }

    /** A boxed value, or null. */
    record Literal(DataType type, @Nullable Object value) implements Expression {
        public static final Literal TRUE = new Literal(DataType.BOOLEAN, true);
        public static final Literal FALSE = new Literal(DataType.BOOLEAN, false);

        public Literal {
            type = type.plain();
        }

        @Override
        public String toString() {
            return ExpressionText.of(this);
        }
    }

    /** The statement's parameter at a position counted from 0. */
    record Parameter(int index, DataType type) implements Expression {
        @Override
        public String toString() {
            return ExpressionText.of(this);
        }
    }

    /** A call of a scalar function or operator. */
    record Call(BoundFunction function, List<Expression> arguments) implements Expression {
        public Call {
            arguments = List.copyOf(arguments);
        }

        public String name() {
            return function.name();
        }

        @Override
        public DataType type() {
            return function.resultType();
        }

        @Override
        public List<Expression> children() {
            return arguments;
        }

        @Override
        public Call withChildren(List<Expression> children) {
            return new Call(function, children);
        }

        @Override
        public String toString() {
            return ExpressionText.of(this);
        }
    }

    /**
     * CAST or TRY_CAST.
     *
     * @param nullOnFailure whether a value that does not convert gives null rather than an error
     */
    record Cast(Expression input, DataType type, boolean nullOnFailure) implements Expression {
        public Cast {
            type = type.plain();
        }

        @Override
        public List<Expression> children() {
            return List.of(input);
        }

        @Override
        public Cast withChildren(List<Expression> children) {
            return new Cast(children.get(0), type, nullOnFailure);
        }

        @Override
        public String toString() {
            return ExpressionText.of(this);
        }
    }

    /** An expression that is always of type BOOLEAN. */
    sealed interface Condition extends Expression {
        @Override
        default DataType type() {
            return DataType.BOOLEAN;
        }
    }

    /** A term raises no error for a row that an earlier term made FALSE. */
    record And(List<Expression> terms) implements Condition {
        public And {
            terms = List.copyOf(terms);
        }

        @Override
        public List<Expression> children() {
            return terms;
        }

        @Override
        public And withChildren(List<Expression> children) {
            return new And(children);
        }

        @Override
        public String toString() {
            return ExpressionText.of(this);
        }
    }

    /** A term raises no error for a row that an earlier term made TRUE. */
    record Or(List<Expression> terms) implements Condition {
        public Or {
            terms = List.copyOf(terms);
        }

        @Override
        public List<Expression> children() {
            return terms;
        }

        @Override
        public Or withChildren(List<Expression> children) {
            return new Or(children);
        }

        @Override
        public String toString() {
            return ExpressionText.of(this);
        }
    }

    /** NOT, which leaves null as it is. */
    record Not(Expression input) implements Condition {
        @Override
        public List<Expression> children() {
            return List.of(input);
        }

        @Override
        public Not withChildren(List<Expression> children) {
            return new Not(children.get(0));
        }

        @Override
        public String toString() {
            return ExpressionText.of(this);
        }
    }

    /** Whether the value itself is null; a row of nulls is not. */
    record IsNull(Expression input) implements Condition {
        @Override
        public List<Expression> children() {
            return List.of(input);
        }

        @Override
        public IsNull withChildren(List<Expression> children) {
            return new IsNull(children.get(0));
        }

        @Override
        public String toString() {
            return ExpressionText.of(this);
        }
    }

    /** {@code value IN (items)}, all of one type. The items need not be constant. */
    record InList(Expression value, List<Expression> items) implements Condition {
        public InList {
            items = List.copyOf(items);
        }

        @Override
        public List<Expression> children() {
            return Stream.concat(Stream.of(value), items.stream()).toList();
        }

        @Override
        public InList withChildren(List<Expression> children) {
            return new InList(children.get(0), children.subList(1, children.size()));
        }

        @Override
        public String toString() {
            return ExpressionText.of(this);
        }
    }

    /** One branch of a {@link Case}. */
    record When(Expression condition, Expression result) {}

    /** A searched CASE. A branch raises no error for a row that does not reach it. */
    record Case(List<When> branches, Expression otherwise) implements Expression {
        public Case {
            branches = List.copyOf(branches);
        }

        @Override
        public DataType type() {
            return otherwise.type();
        }

        /** Each condition followed by its result, and last the ELSE. */
        @Override
        public List<Expression> children() {
            Stream<Expression> pairs = branches.stream().flatMap(when -> Stream.of(when.condition(), when.result()));
            return Stream.concat(pairs, Stream.of(otherwise)).toList();
        }

        @Override
        public Case withChildren(List<Expression> children) {
            List<When> newBranches = new ArrayList<>();
            for (int i = 0; i + 1 < children.size(); i += 2) {
                newBranches.add(new When(children.get(i), children.get(i + 1)));
            }
            return new Case(newBranches, children.get(children.size() - 1));
        }

        @Override
        public String toString() {
            return ExpressionText.of(this);
        }
    }

    /** The first operand that is not null. Later ones raise no error for that row. */
    record Coalesce(List<Expression> operands) implements Expression {
        public Coalesce {
            operands = List.copyOf(operands);
        }

        @Override
        public DataType type() {
            return operands.get(0).type();
        }

        @Override
        public List<Expression> children() {
            return operands;
        }

        @Override
        public Coalesce withChildren(List<Expression> children) {
            return new Coalesce(children);
        }

        @Override
        public String toString() {
            return ExpressionText.of(this);
        }
    }

    /**
     * An argument that its function evaluates, as often as it needs. Its type is that of its body.
     *
     * @param body its columns are the parameters and then the captures, so it is no child: rewrites do not enter it
     * @param captures the values that the body reads from the row
     */
    record Lambda(int parameterCount, Expression body, List<Expression> captures) implements Expression {
        public Lambda {
            captures = List.copyOf(captures);
        }

        @Override
        public DataType type() {
            return body.type();
        }

        @Override
        public List<Expression> children() {
            return captures;
        }

        @Override
        public Lambda withChildren(List<Expression> children) {
            return new Lambda(parameterCount, body, children);
        }

        @Override
        public String toString() {
            return ExpressionText.of(this);
        }
    }

    /** A row's field at a position; null where the row is. */
    record FieldAccess(Expression input, int index) implements Expression {
        @Override
        public DataType type() {
            return input.type().childType(index);
        }

        @Override
        public List<Expression> children() {
            return List.of(input);
        }

        @Override
        public FieldAccess withChildren(List<Expression> children) {
            return new FieldAccess(children.get(0), index);
        }

        @Override
        public String toString() {
            return ExpressionText.of(this);
        }
    }
}
