package io.lakehouse.planner.catalog;

import static java.util.Objects.requireNonNull;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.function.EvaluationContext;
import io.lakehouse.execution.function.TypeRules;
import io.lakehouse.planner.parser.Parser;
import io.lakehouse.planner.syntax.AsOf;
import io.lakehouse.planner.syntax.QualifiedName;
import io.lakehouse.planner.transaction.OpenTable;
import io.lakehouse.storage.changes.ChangeFeed;
import io.lakehouse.storage.changes.ChangeRange;
import io.lakehouse.storage.changes.TablePart;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.table.Version;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.TypeKind;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The table function {@code table_changes(table, from [, to])}. */
final class TableChanges {
    static final String NAME = "table_changes";

    /** Any other text names a version: a tag, a branch, or a number. */
    private static final Pattern STARTS_WITH_DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d([ T].*)?");

    private final List<Expression.Literal> arguments;
    private final EvaluationContext evaluation;

    TableChanges(List<Expression.Literal> arguments, Set<String> options, EvaluationContext evaluation) {
        if (arguments.size() < 2
                || arguments.size() > 3
                || !options.isEmpty()
                || !(arguments.get(0).value() instanceof String)) {
            throw new LakehouseException(
                    ErrorCode.INVALID_ARGUMENT,
                    NAME + " takes a table's name in quotes, the first version or time, and optionally the last");
        }
        this.arguments = arguments;
        this.evaluation = evaluation;
    }

    QualifiedName table() {
        String text = (String) requireNonNull(arguments.get(0).value());
        try {
            return Parser.parseName(text);
        } catch (LakehouseException e) {
            if (e.code() != ErrorCode.SYNTAX) {
                throw e;
            }
            // A name that is a reserved word, or has odd characters, needs no second pair of quotes.
            return QualifiedName.of(text.split("\\.", -1));
        }
    }

    /** Without an end, the range ends at the version that the session's options choose. */
    Snapshot feed(OpenTable table) {
        Optional<Version> to = arguments.size() > 2 ? Optional.of(version(arguments.get(2))) : table.version();
        return new ChangeFeed(table.table().changes(version(arguments.get(1)), to));
    }

    /** Whether a version is a parameter that has no value yet. */
    boolean lacksVersion() {
        return arguments.stream().anyMatch(argument -> argument.value() == null);
    }

    /** A feed with the table's present columns and no rows, to describe a statement by. */
    Snapshot columnsOnly(OpenTable table) {
        TablePart end = new TablePart(table.table().snapshot(), List.of(), Field::id);
        return new ChangeFeed(new ChangeRange(end, List.of()));
    }

    private Version version(Expression.Literal argument) {
        TypeKind type = argument.type().kind();
        boolean isTime = TypeRules.isDateOrTimestamp(type)
                || (argument.value() instanceof String text
                        && STARTS_WITH_DATE.matcher(text).matches());
        boolean isVersion = type == TypeKind.VARCHAR
                || (TypeRules.isExact(type) && argument.type().scale() == 0);
        if (argument.value() == null || !(isTime || isVersion)) {
            throw new LakehouseException(
                    ErrorCode.INVALID_ARGUMENT,
                    NAME + " takes a version's number, a tag's or branch's name, or a timestamp, not " + argument);
        }
        return Versions.of(isTime ? AsOf.Kind.TIMESTAMP : AsOf.Kind.VERSION, argument, evaluation);
    }
}
