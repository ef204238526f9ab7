package io.lakehouse.planner.analysis;

import com.google.common.collect.Lists;
import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.execution.function.OperatorNames;
import io.lakehouse.planner.algebra.RexTranslator;
import io.lakehouse.planner.algebra.TypeFactory;
import io.lakehouse.planner.syntax.Form;
import io.lakehouse.planner.syntax.FormNode;
import io.lakehouse.planner.syntax.Nesting;
import io.lakehouse.planner.syntax.Places;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexLambdaRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlCase;
import org.jspecify.annotations.Nullable;

/** Binds the expressions of one clause. It handles names, literals and CASE, and hands on the rest. */
final class ExpressionBinder {
    /** The functions that the standard writes with no parentheses. A column of the same name wins. */
    private static final Set<String> BARE_FUNCTIONS = Set.of(
            "current_date",
            "current_time",
            "current_timestamp",
            "localtime",
            "localtimestamp",
            "current_user",
            "session_user",
            "current_schema",
            "current_catalog");

    private static final int MAX_REPEATED_NODES = 50_000;

    private final Scope scope;
    private final Clause clause;
    private final Scalars scalars;

    /** The parameters of the lambdas around the expression, the innermost last. */
    private final List<RexLambdaRef> variables;

    ExpressionBinder(Scope scope, String clauseName) {
        this(scope, Clause.plain(clauseName));
    }

    ExpressionBinder(Scope scope, Clause clause) {
        this(scope, clause, List.of());
    }

    private ExpressionBinder(Scope scope, Clause clause, List<RexLambdaRef> variables) {
        this.variables = variables;
        this.scope = scope;
        this.clause = clause;
        this.scalars = scope.context().scalars();
    }

    /** An expression that reads no column and has no subquery, as in AS OF. */
    static RexNode bindAlone(SqlNode node, Context context, String clauseName) {
        RexNode value = new ExpressionBinder(Scope.empty(context), clauseName).bind(node);
        if (!Traits.standsAlone(value)) {
            throw Places.error(ErrorCode.UNSUPPORTED, node, "A column or subquery is not supported in " + clauseName);
        }
        return value;
    }

    Scope scope() {
        return scope;
    }

    Clause clause() {
        return clause;
    }

    Scalars scalars() {
        return scalars;
    }

    int variableCount() {
        return variables.size();
    }

    /** The binder for the body of a lambda. Nothing in one can be computed ahead of the clause. */
    ExpressionBinder inLambda(List<RexLambdaRef> parameters) {
        Clause inner = new Clause(clause.name(), clause.aggregation(), clause.windows(), clause.aliases(), null);
        return new ExpressionBinder(
                scope,
                inner,
                Stream.concat(variables.stream(), parameters.stream()).toList());
    }

    /** For what is computed once for a row, and so cannot see the parameters of a lambda. */
    void refuseInLambda(String what, SqlNode place) {
        if (!variables.isEmpty()) {
            throw Places.error(ErrorCode.UNSUPPORTED, place, what + " is not supported in a lambda");
        }
    }

    RexNode bind(SqlNode node) {
        Nesting nesting = scope.context().analysis().nesting();
        nesting.enter(node.getParserPosition());
        RexNode bound = dispatch(node);
        nesting.leave();
        return bound;
    }

    List<RexNode> bindAll(List<SqlNode> nodes) {
        List<RexNode> bound = new ArrayList<>(nodes.size());
        for (SqlNode node : nodes) {
            bound.add(bind(node));
        }
        return bound;
    }

    RexNode condition(SqlNode node) {
        RexNode value = bind(node);
        DataType type = TypeFactory.typeOf(value);
        if (type.kind() != TypeKind.BOOLEAN && type.kind() != TypeKind.NULL) {
            throw Places.error(ErrorCode.INVALID_STATEMENT, node, "A condition must be BOOLEAN, but this is " + type);
        }
        return scalars.cast(value, DataType.BOOLEAN, node);
    }

    /** Binds a value that its parent reads more than once, and that must be the same each time. */
    RexNode bindOnce(SqlNode node) {
        return once(bind(node), node);
    }

    /** As {@link #bindOnce}, for a value that is already bound. */
    RexNode once(RexNode value, SqlNode node) {
        if (!Traits.isVolatile(repeatable(value, node))) {
            return value;
        }
        ComputedColumns computed = clause.computed();
        if (computed == null || !computed.canCompute(value)) {
            throw readTwice(node);
        }
        return computed.add(value);
    }

    /** The query of a subquery, which sees this clause's columns. */
    Output subquery(SqlNode query) {
        refuseInLambda("A subquery", query);
        Scope visible = clause.aggregation() == null ? scope.withoutAggregation() : scope;
        return QueryBinder.bind(query, scope.context().inside(visible));
    }

    private RexNode dispatch(SqlNode node) {
        Form form = FormNode.formOf(node);
        if (form != null) {
            return form(form, node);
        }
        if (node instanceof SqlIdentifier identifier) {
            return name(identifier);
        }
        if (node instanceof SqlLiteral literal) {
            return RexTranslator.toRex(Literals.of(literal), List.of());
        }
        if (node instanceof SqlDynamicParam parameter) {
            return scalars.parameter(parameter.getIndex());
        }
        if (node instanceof SqlCase searched) {
            List<RexNode> conditions = new ArrayList<>();
            searched.getWhenOperands().forEach(when -> conditions.add(condition(when)));
            return choice(conditions, searched.getThenOperands(), searched.getElseOperand(), node);
        }
        if (node.isA(SqlKind.QUERY)) {
            return new SubqueryBinder(this).scalar(node);
        }
        return new OperatorBinder(this).bind((SqlCall) node);
    }

    private RexNode form(Form form, SqlNode node) {
        if (form instanceof Form.Constant constant) {
            return Scalars.constant(constant.type(), constant.value());
        }
        if (form instanceof Form.Call call) {
            return new CallBinder(this, call, node).bind();
        }
        if (form instanceof Form.Cast cast) {
            return scalars.build(
                    node,
                    List.of(bind(cast.value())),
                    operands -> cast.nullOnFailure()
                            ? Expressions.tryCast(operands.get(0), cast.type())
                            : Expressions.cast(operands.get(0), cast.type()));
        }
        if (form instanceof Form.JsonCast cast) {
            return new JsonBinder(this).cast(cast, node);
        }
        if (form instanceof Form.Shortened shortened) {
            return scalars.call(
                    "left", node, bind(shortened.text()), Scalars.constant(DataType.INTEGER, shortened.length()));
        }
        if (form instanceof Form.ArrayOfQuery array) {
            return new SubqueryBinder(this).array(array.query());
        }
        if (form instanceof Form.SimpleCase simple) {
            RexNode operand = bindOnce(simple.operand());
            List<RexNode> conditions = new ArrayList<>();
            simple.whens()
                    .forEach(when -> conditions.add(scalars.call(OperatorNames.EQUAL, when, operand, bind(when))));
            return choice(conditions, simple.thens(), simple.otherwise(), node);
        }
        if (form instanceof Form.Member member) {
            return NestedValues.member(scalars, bind(member.value()), member.name(), node);
        }
        if (form instanceof Form.Subscript subscript) {
            return NestedValues.subscript(scalars, bind(subscript.value()), bind(subscript.index()), node);
        }
        if (form instanceof Form.Row row) {
            return NestedValues.row(scalars, bindAll(row.values()), row.names(), node);
        }
        if (form instanceof Form.InClause inner) {
            Clause narrower = new Clause(inner.clauseName(), null, null, Clause.Aliases.NONE, clause.computed());
            return new ExpressionBinder(scope, narrower).bind(inner.value());
        }
        if (form instanceof Form.OnlyIn only) {
            return restricted(item -> item.isNamed(List.of(only.alias()), false))
                    .bind(only.value());
        }
        if (form instanceof Form.Without without) {
            return restricted(item -> !item.isNamed(List.of(without.alias()), false))
                    .bind(without.value());
        }
        throw Places.error(
                ErrorCode.UNSUPPORTED,
                node,
                form instanceof Form.MixedInterval
                        ? "An interval of both months and days can only be added to or subtracted from a time"
                        : "This is not supported in " + clause.name());
    }

    private ExpressionBinder restricted(Predicate<Namespace.Item> keep) {
        return new ExpressionBinder(scope.restricted(keep), clause, variables);
    }

    private RexNode name(SqlIdentifier identifier) {
        List<String> name = identifier.names;
        for (RexLambdaRef variable : Lists.reverse(variables)) {
            if (variable.getName().equalsIgnoreCase(name.get(0))) {
                return members(variable, 1, identifier);
            }
        }
        Scope.Match match = scope.findHere(name, identifier);
        if (name.size() == 1 && clause.aliases().shadowOuterColumns() && (match == null || isUngrouped(match))) {
            RexNode item = alias(identifier);
            if (item != null) {
                return item;
            }
        }
        RexNode value;
        if (match != null) {
            value = scope.reference(match.column());
        } else {
            match = scope.findOutside(name, identifier);
            if (match == null) {
                return noColumn(identifier);
            }
            value = match.scope().correlation().reference(match.column(), identifier);
        }
        return members(value, match.length(), identifier);
    }

    /** Follows the parts of a name that come after those which name the value. */
    private RexNode members(RexNode whole, int from, SqlIdentifier identifier) {
        RexNode value = whole;
        for (String member : identifier.names.subList(from, identifier.names.size())) {
            value = NestedValues.member(scalars, value, member, identifier);
        }
        return value;
    }

    private boolean isUngrouped(Scope.Match match) {
        Aggregation aggregation = clause.aggregation();
        return aggregation != null && aggregation.hides(match.column());
    }

    private RexNode noColumn(SqlIdentifier identifier) {
        if (identifier.isSimple()) {
            RexNode item = alias(identifier);
            if (item != null) {
                return item;
            }
            String function = identifier.getSimple().toLowerCase(Locale.ROOT);
            if (BARE_FUNCTIONS.contains(function)
                    && !identifier.getParserPosition().isQuoted()) {
                return scalars.call(function, identifier);
            }
        }
        throw scope.notFound(identifier.names, identifier);
    }

    private @Nullable RexNode alias(SqlIdentifier identifier) {
        Clause.Aliases aliases = clause.aliases();
        int position = aliases.indexOf(identifier.getSimple(), identifier);
        if (position < 0) {
            return null;
        }
        RexNode value = repeatable(item(aliases.items(), position), identifier);
        if (Traits.isVolatile(value)) {
            throw readTwice(identifier);
        }
        return value;
    }

    /** Binds an item of the select list in this clause. */
    RexNode item(List<SelectItem> items, int position) {
        Clause.Aliases earlier = new Clause.Aliases(items, false).before(position);
        return items.get(position).bind(new ExpressionBinder(scope, clause.withAliases(earlier)));
    }

    private RexNode choice(List<RexNode> conditions, List<SqlNode> thens, @Nullable SqlNode otherwise, SqlNode place) {
        List<RexNode> results = bindAll(thens);
        results.add(otherwise == null ? Scalars.constant(DataType.NULL, null) : bind(otherwise));
        DataType type = Scalars.commonType(results, "The results of CASE", place);
        List<RexNode> operands = new ArrayList<>(conditions);
        results.forEach(result -> operands.add(scalars.cast(result, type, place)));
        int count = conditions.size();
        return scalars.build(
                place,
                operands,
                parts -> new Expression.Case(
                        IntStream.range(0, count)
                                .mapToObj(i -> new Expression.When(parts.get(i), parts.get(count + i)))
                                .toList(),
                        parts.get(2 * count)));
    }

    /** Copies of copies grow exponentially, so there is a bound on what may be copied. */
    private static RexNode repeatable(RexNode value, SqlNode place) {
        if (Traits.hasMoreNodesThan(value, MAX_REPEATED_NODES)) {
            throw Places.error(
                    ErrorCode.LIMIT_EXCEEDED,
                    place,
                    "This value is too large to repeat at each use. Compute it in a subquery first.");
        }
        return value;
    }

    private static LakehouseException readTwice(SqlNode place) {
        return Places.error(
                ErrorCode.UNSUPPORTED,
                place,
                "This random value would be drawn more than once here. Compute it in a subquery first.");
    }
}
