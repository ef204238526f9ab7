package io.lakehouse.planner.session;

import io.lakehouse.execution.pipeline.DeepStack;
import io.lakehouse.planner.api.Command;
import io.lakehouse.planner.api.Controls;
import io.lakehouse.planner.api.Parameter;
import io.lakehouse.planner.api.Result;
import java.util.List;

/** Runs a deeply nested statement on a stack that has room for it. */
record DeepCommand(Command command) implements Command {
    @Override
    public int parameterCount() {
        return command.parameterCount();
    }

    @Override
    public boolean returnsRows() {
        return command.returnsRows();
    }

    @Override
    public Description describe() {
        return DeepStack.call(command::describe);
    }

    @Override
    public Result execute(List<Parameter> parameters, Controls controls) {
        return DeepStack.call(() -> command.execute(parameters, controls));
    }

    @Override
    public long[] executeBatch(List<List<Parameter>> parameterLists, Controls controls) {
        return DeepStack.call(() -> command.executeBatch(parameterLists, controls));
    }
}
