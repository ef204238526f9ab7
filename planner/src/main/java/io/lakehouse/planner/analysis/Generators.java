package io.lakehouse.planner.analysis;

import static java.util.Objects.requireNonNull;

import io.lakehouse.execution.function.OperatorNames;
import io.lakehouse.planner.algebra.SeriesNode;
import io.lakehouse.planner.algebra.TypeFactory;
import io.lakehouse.planner.algebra.UnnestNode;
import io.lakehouse.planner.syntax.Form;
import io.lakehouse.planner.syntax.FormNode;
import io.lakehouse.planner.syntax.Places;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Binds UNNEST and {@code generate_series} in FROM. Their arguments may read the items to their left. */
final class Generators {
    private static final String UNNEST = "unnest";
    private static final String SERIES = "generate_series";
    private static final String SERIES_USAGE = "Usage: generate_series(start, stop [, step])";

    private final FromItem item;
    private final Form.TableFunction function;
    private final SqlNode place;
    private final Context context;
    private final Scalars scalars;

    Generators(FromItem item, Context context) {
        this.item = item;
        this.function = (Form.TableFunction) requireNonNull(FormNode.formOf(item.node()));
        this.place = item.node();
        this.context = context;
        this.scalars = context.scalars();
    }

    static boolean isGenerator(FromItem item) {
        return FormNode.formOf(item.node()) instanceof Form.TableFunction function
                && (function.name().equals(UNNEST) || function.name().equals(SERIES));
    }

    /** The generator's rows by themselves. */
    Source alone() {
        Source oneRow = new Source(Relations.oneRow(context.analysis()), Namespace.EMPTY);
        Scope scope = oneRow.scope(context);
        List<RexNode> arguments = arguments(scope);
        if (function.name().equals(SERIES)
                && !function.withOrdinality()
                && arguments.stream().allMatch(argument -> Traits.standsAlone(argument) && isInteger(argument))) {
            RelNode series =
                    new SeriesNode(context.analysis().cluster(), arguments.get(0), arguments.get(1), arguments.get(2));
            return new Source(series, names(List.of(SERIES)));
        }
        return expand(oneRow, scope, arguments);
    }

    /** Each row of the left side with the rows that it generates; null if the arguments do not read that side. */
    @Nullable
    Source besideIfDependent(Source left) {
        Scope scope = left.scope(context);
        List<RexNode> arguments = arguments(scope);
        return arguments.stream().anyMatch(Traits::readsInput) ? expand(left, scope, arguments) : null;
    }

    private List<RexNode> arguments(Scope scope) {
        List<RexNode> arguments = new ExpressionBinder(scope, "FROM").bindAll(function.arguments());
        if (function.name().equals(UNNEST)) {
            arguments.replaceAll(argument -> TypeFactory.typeOf(argument).kind() == TypeKind.NULL
                    ? scalars.cast(argument, DataType.array(DataType.NULL), place)
                    : argument);
            if (arguments.isEmpty()
                    || !function.named().isEmpty()
                    || !arguments.stream().allMatch(Generators::isCollection)) {
                throw invalid("UNNEST takes arrays and maps, but was given " + Scalars.describe(arguments));
            }
            return arguments;
        }
        if (!function.named().isEmpty()) {
            throw invalid(SERIES_USAGE);
        }
        return seriesArguments(arguments, scalars, place);
    }

    /** The start, the stop and the step. */
    static List<RexNode> seriesArguments(List<RexNode> given, Scalars scalars, SqlNode place) {
        List<RexNode> arguments = new ArrayList<>(given);
        if (arguments.size() == 2) {
            arguments.add(Scalars.constant(DataType.BIGINT, 1L));
        }
        if (arguments.size() != 3) {
            throw Places.error(ErrorCode.INVALID_STATEMENT, place, SERIES_USAGE);
        }
        if (arguments.stream().allMatch(Generators::isInteger)) {
            arguments.replaceAll(argument -> scalars.cast(argument, DataType.BIGINT, place));
        }
        return arguments;
    }

    private Source expand(Source left, Scope scope, List<RexNode> arguments) {
        List<RexNode> collections =
                function.name().equals(SERIES) ? List.of(seriesArray(arguments, scalars, place)) : arguments;
        List<RexNode> inputs = Relations.columns(left.relation());
        inputs.addAll(collections);
        RelNode unnest = new UnnestNode(
                Relations.project(left.relation(), inputs, scope.correlation().variables()),
                IntStream.range(left.width(), inputs.size()).boxed().toList(),
                function.withOrdinality());

        List<RexNode> all = Relations.columns(unnest);
        List<RexNode> generated = new ArrayList<>(all.subList(inputs.size(), all.size()));
        List<String> names = new ArrayList<>();
        for (RexNode collection : collections) {
            boolean map = TypeFactory.typeOf(collection).kind() == TypeKind.MAP;
            names.addAll(map ? List.of("key", "value") : List.of(function.name()));
        }
        if (function.withOrdinality()) {
            names.add("ordinality");
        }
        if (item.columnNames().size() > names.size()) {
            spreadRows(generated, names);
        }
        List<RexNode> outputs = new ArrayList<>(all.subList(0, left.width()));
        outputs.addAll(generated);
        return new Source(Relations.project(unnest, outputs), left.names().followedBy(names(names), left.width()));
    }

    /** The series as an array. One that runs the wrong way is empty, where {@code sequence} would fail. */
    static RexNode seriesArray(List<RexNode> arguments, Scalars scalars, SqlNode place) {
        RexNode step = arguments.get(2);
        RexNode rising =
                scalars.call(OperatorNames.GREATER, place, step, scalars.call(OperatorNames.MINUS, place, step));
        RexNode below = scalars.call(OperatorNames.LESS, place, arguments.get(0), arguments.get(1));
        RexNode equal = scalars.call(OperatorNames.EQUAL, place, arguments.get(0), arguments.get(1));
        RexNode reaches = scalars.or(List.of(equal, scalars.call(OperatorNames.EQUAL, place, rising, below)), place);
        return scalars.call("if", place, reaches, scalars.call("sequence", place, arguments));
    }

    /** As in Trino, an alias with enough names gives each field of an array of rows a column. */
    private void spreadRows(List<RexNode> columns, List<String> names) {
        for (int i = columns.size() - 1; i >= 0; i--) {
            DataType type = TypeFactory.typeOf(columns.get(i));
            if (type.kind() == TypeKind.STRUCT && names.get(i).equals(UNNEST)) {
                RexNode row = columns.remove(i);
                names.remove(i);
                for (int field = 0; field < type.children().size(); field++) {
                    columns.add(i + field, scalars.field(row, field, place));
                    names.add(i + field, type.children().get(field).name());
                }
            }
        }
    }

    /** As in PostgreSQL, an alias with no column names also names a lone column, which keeps its own name too. */
    private Namespace names(List<String> columnNames) {
        List<Label> labels = columnNames.stream().map(Label::of).toList();
        Namespace names = Namespace.ofLabels(List.of(function.name()), labels);
        String alias = item.alias();
        if (alias == null || !item.columnNames().isEmpty() || labels.size() != (function.withOrdinality() ? 2 : 1)) {
            return item.applyAlias(names);
        }
        List<Namespace.Column> columns = new ArrayList<>(names.columns());
        columns.add(new Namespace.Column(labels.get(0), 0, true));
        return Namespace.ofColumns(List.of(), columns).aliased(alias, List.of(alias), place);
    }

    private static boolean isInteger(RexNode value) {
        TypeKind kind = TypeFactory.typeOf(value).kind();
        return kind.isInteger() || kind == TypeKind.NULL;
    }

    private static boolean isCollection(RexNode value) {
        TypeKind kind = TypeFactory.typeOf(value).kind();
        return kind == TypeKind.ARRAY || kind == TypeKind.MAP;
    }

    private LakehouseException invalid(String message) {
        return Places.error(ErrorCode.INVALID_STATEMENT, place, message);
    }
}
