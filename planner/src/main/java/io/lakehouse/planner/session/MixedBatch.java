package io.lakehouse.planner.session;

import io.lakehouse.planner.api.Command;
import io.lakehouse.planner.api.Controls;
import io.lakehouse.planner.api.Result;
import io.lakehouse.planner.statement.change.ChangeOperation;
import io.lakehouse.planner.statement.change.ChangeSequence;
import io.lakehouse.planner.syntax.DataChange;
import io.lakehouse.planner.syntax.QualifiedName;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongConsumer;

/** Runs a list of different statements, with one commit for each run of changes to the same table. */
record MixedBatch(Controls controls, LongConsumer counts) {
    /** The failures that no single statement is to blame for, or after which running one again could repeat it. */
    private static final Set<ErrorCode> FINAL = Set.of(
            ErrorCode.CANCELLED,
            ErrorCode.TIMED_OUT,
            ErrorCode.COMMIT_UNKNOWN,
            ErrorCode.COMMIT_CONFLICT,
            ErrorCode.IO,
            ErrorCode.UNREACHABLE,
            ErrorCode.UNAUTHENTICATED,
            ErrorCode.INTERNAL);

    void run(List<Command> commands) {
        int start = 0;
        while (start < commands.size()) {
            int end = start + 1;
            while (end < commands.size() && changeSameTable(commands.get(start), commands.get(end))) {
                end++;
            }
            List<Command> run = commands.subList(start, end);
            if (run.size() == 1 || !tryTogether(run)) {
                run.forEach(command -> counts.accept(((Result.Count) command.execute(List.of(), controls)).rows()));
            }
            start = end;
        }
    }

    /** False if one of them failed and nothing was changed. One by one, those before it then take effect. */
    private boolean tryTogether(List<Command> run) {
        ParsedCommand first = (ParsedCommand) run.get(0);
        List<DataChange> changes =
                run.stream().map(command -> changeOf(command).orElseThrow()).toList();
        long[] results;
        try {
            results = first.runner().run(first.intent(), controls, context -> ChangeSequence.run(changes, context));
        } catch (LakehouseException e) {
            if (FINAL.contains(e.code())) {
                throw e;
            }
            return false;
        }
        Arrays.stream(results).forEach(counts);
        return true;
    }

    private static boolean changeSameTable(Command first, Command second) {
        Optional<QualifiedName> table = changeOf(first).map(DataChange::table);
        return table.isPresent() && table.equals(changeOf(second).map(DataChange::table));
    }

    private static Optional<DataChange> changeOf(Command command) {
        return command instanceof ParsedCommand parsed
                        && parsed.parameterCount() == 0
                        && parsed.operation() instanceof ChangeOperation operation
                ? Optional.of(operation.change())
                : Optional.empty();
    }
}
