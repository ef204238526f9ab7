package io.lakehouse.planner.session;

import io.lakehouse.planner.api.Command;
import io.lakehouse.planner.api.Controls;
import io.lakehouse.planner.api.Parameter;
import io.lakehouse.planner.api.Result;
import io.lakehouse.planner.statement.Operation;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import java.util.List;
import java.util.stream.IntStream;

/** A statement's operation, bound to the session that runs it. */
record ParsedCommand(Operation operation, Intent intent, int parameterCount, StatementRunner runner)
        implements Command {
    @Override
    public boolean returnsRows() {
        return operation.returnsRows();
    }

    @Override
    public Description describe() {

        Operation.Outline outline = runner.run(
                intent.withoutEffect(),
                Controls.unlimited(),
                context -> operation.describe(context.describing(parameterCount)));
        List<DataType> parameterTypes = IntStream.range(0, parameterCount)
                .mapToObj(index -> outline.parameterTypes().getOrDefault(index, DataType.NULL))
                .toList();
        return new Description(outline.columns(), parameterTypes);
    }

    @Override
    public Result execute(List<Parameter> parameters, Controls controls) {
        requireAll(parameters);
        return runner.run(intent, controls, context -> operation.execute(context.withParameters(parameters)));
    }

    @Override
    public long[] executeBatch(List<List<Parameter>> parameterLists, Controls controls) {
        if (returnsRows()) {
            throw new LakehouseException(
                    ErrorCode.INVALID_STATEMENT, "A statement that returns rows cannot be batched");
        }
        parameterLists.forEach(this::requireAll);
        if (parameterLists.isEmpty()) {
            return new long[0];
        }
        return runner.run(intent, controls, context -> operation.executeBatch(context, parameterLists));
    }

    private void requireAll(List<Parameter> parameters) {
        if (parameters.size() != parameterCount) {
            throw new LakehouseException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The statement has " + parameterCount + " parameters, and " + parameters.size() + " were given");
        }
    }
}
