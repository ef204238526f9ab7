package io.lakehouse.planner.session;

import io.lakehouse.planner.api.Result;
import io.lakehouse.planner.option.Options;
import io.lakehouse.planner.statement.Operation;
import io.lakehouse.planner.statement.StatementContext;
import io.lakehouse.planner.syntax.SessionControl;

/** A statement that changes nothing but the state of its session. */
record ControlOperation(SessionControl control, SessionState state) implements Operation {
    @Override
    public Effect effect() {
        return Effect.NONE;
    }

    @Override
    public Result execute(StatementContext context) {
        if (control instanceof SessionControl.Begin begin) {
            state.begin(begin);
        } else if (control instanceof SessionControl.Commit) {
            state.commit();
        } else if (control instanceof SessionControl.Rollback) {
            state.rollback();
        } else if (control instanceof SessionControl.SetIsolation set) {
            state.setIsolation(set.isolation());
        } else if (control instanceof SessionControl.SetOption set) {
            state.set(Options.named(set.name()), set.value());
        } else if (control instanceof SessionControl.ResetOption reset) {
            reset(reset.name());
        } else if (control instanceof SessionControl.Use use) {
            state.use(use.schema());
        } else if (control instanceof SessionControl.UseCatalog use) {
            state.useCatalog(use.name());
        } else if (control instanceof SessionControl.Attach attach) {
            state.attach(attach.url(), attach.name());
        } else {
            state.detach(((SessionControl.Detach) control).name());
        }
        return Result.Count.NONE;
    }

    private void reset(String name) {
        if (name.equalsIgnoreCase("all")) {
            state.resetAll();
        } else {
            state.reset(Options.named(name));
        }
    }
}
