package io.lakehouse.planner.statement;

import io.lakehouse.execution.engine.QueryExecutor;
import io.lakehouse.execution.engine.Resources;
import io.lakehouse.execution.engine.RunContext;
import io.lakehouse.execution.function.EvaluationContext;
import io.lakehouse.execution.memory.MemoryBudget;
import io.lakehouse.execution.memory.QueryMemory;
import io.lakehouse.execution.pipeline.Cancellation;
import io.lakehouse.execution.pipeline.ProgressMeter;
import io.lakehouse.planner.api.Parameter;
import io.lakehouse.planner.catalog.CatalogScope;
import io.lakehouse.planner.catalog.Namespace;
import io.lakehouse.planner.catalog.Relations;
import io.lakehouse.planner.catalog.Warehouse;
import io.lakehouse.planner.optimizer.Pass;
import io.lakehouse.planner.option.Options;
import io.lakehouse.planner.option.Settings;
import io.lakehouse.planner.query.WarmUp;
import io.lakehouse.planner.syntax.QualifiedName;
import io.lakehouse.planner.transaction.OpenTable;
import io.lakehouse.planner.transaction.Transaction;
import io.lakehouse.storage.catalog.Catalog;
import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.plain.option.IgnoredRows;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.work.Checkpoints;
import io.lakehouse.storage.work.WorkContext;
import io.lakehouse.storage.write.Write;
import io.lakehouse.storage.write.WriteKind;
import io.lakehouse.storage.write.WriteSession;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * All that one run of a statement may use.
 */
public record StatementContext(
        Services services,
        Settings settings,
        CatalogScope scope,
        Limits limits,
        Instant startTime,
        List<Parameter> parameters,
        Purpose purpose) {

    /** Why the statement is being planned. */
    public enum Purpose {
        RUN,
        /** To run it and keep measurements for EXPLAIN ANALYZE. */
        MEASURE,
        /** To learn its columns and parameters, with a null in place of each parameter. */
        DESCRIBE
    }

    /** What a session holds for as long as it is open. */
    public record Services(Warehouse warehouse, QueryExecutor executor, Environment environment) {
        public void close() {
            WarmUp.release();
            executor.close();
            warehouse.close();
        }
    }

    /**
     * When the statement must stop, how many rows its result may have, and where it reports its progress and bad rows.
     */
    public record Limits(Cancellation cancellation, long maxRows, ProgressMeter progress, IgnoredRows ignored) {}

    public StatementContext withParameters(List<Parameter> values) {
        return new StatementContext(services, settings, scope, limits, startTime, values, purpose);
    }

    public StatementContext describing(int parameterCount) {
        List<Parameter> unbound = Collections.nCopies(parameterCount, Parameter.NULL);
        return new StatementContext(services, settings, scope, limits, startTime, unbound, Purpose.DESCRIBE);
    }

    boolean measuring() {
        return purpose == Purpose.MEASURE;
    }

    StatementContext measured() {
        return new StatementContext(services, settings, scope, limits, startTime, parameters, Purpose.MEASURE);
    }

    StatementContext onOneThread() {
        Settings serial = settings.with(Options.THREADS, "1");
        return new StatementContext(services, serial, scope, limits, startTime, parameters, purpose);
    }

    /** The context in which to look up a table or view that may be in another catalog than the statement's target. */
    public StatementContext around(QualifiedName name) {
        return within(scope.targeting(scope.attachments().ofTable(name)));
    }

    public StatementContext within(CatalogScope other) {
        return new StatementContext(services, settings, other, limits, startTime, parameters, purpose);
    }

    /** The catalog that the statement changes; for one that changes none, the session's current one. */
    public Catalog catalog() {
        return scope.target().catalog();
    }

    /** The names in {@link #catalog}. */
    public Namespace namespace() {
        return scope.namespace();
    }

    /** The transaction's part in {@link #catalog}. */
    public Transaction transaction() {
        return scope.transaction();
    }

    /** A stored table of any catalog, as the transaction sees it. */
    public OpenTable open(QualifiedName name) {
        return Checkpoints.during(this::checkCancelled, () -> scope.open(name, settings));
    }

    public void checkCancelled() {
        limits.cancellation().check();
    }

    long maxRows() {
        return limits.maxRows();
    }

    public List<DataType> parameterTypes() {
        return parameters.stream().map(Parameter::type).toList();
    }

    public EvaluationContext evaluation() {
        List<@Nullable Object> values = new ArrayList<>(parameters.size());
        parameters.forEach(parameter -> values.add(parameter.value()));
        return new EvaluationContext(
                settings.zone(),
                startTime,
                values,
                System.getProperty("user.name", ""),
                scope.attachments().current().name(),
                settings.get(Options.SCHEMA),
                this::checkCancelled);
    }

    /** Reaches the files that a statement names, as far as {@code external_access} allows. */
    public ObjectStore fileStore() {
        return services.warehouse().store();
    }

    Relations relations() {
        return new Relations(
                services.warehouse(),
                scope,
                settings,
                evaluation(),
                this::checkCancelled,
                limits.ignored(),
                /* parametersBound= */ purpose != Purpose.DESCRIBE);
    }

    RunContext runContext(List<Snapshot> snapshots) {
        return new RunContext(snapshots, evaluation(), resources(), limits.cancellation(), limits.progress());
    }

    /** Runs work that writes files, with the statement's threads and a share of the memory budget. */
    public <T> T working(Function<WorkContext, T> work) {
        Resources resources = resources();
        try (QueryMemory memory = MemoryBudget.shared().open(resources.memoryLimit())) {
            return work.apply(services.executor().workContext(resources, memory, limits.cancellation()));
        }
    }

    /** Makes one write, which joins the session only if all of it succeeds, and returns what the filler did. */
    public <T> T write(WriteSession session, WriteKind kind, Function<Write, T> filler) {
        return working(work -> {
            try (Write write = session.begin(kind, work)) {
                T outcome = filler.apply(write);
                checkCancelled();
                write.finish();
                return outcome;
            }
        });
    }

    private Resources resources() {
        Resources defaults = Resources.defaults();
        Resources resources = new Resources(
                settings.get(Options.THREADS).orElse(defaults.threads()),
                settings.get(Options.MEMORY_LIMIT).orElse(defaults.memoryLimit()),
                settings.get(Options.TEMP_DIRECTORY).orElse(defaults.temporaryDirectory()));
        if (settings.get(Options.FORCE_SPILLING)) {
            resources = resources.spillingEverything();
        }
        boolean pushesDown = !settings.get(Options.DISABLED_OPTIMIZER_PASSES).contains(Pass.SCAN_PREDICATES);
        return pushesDown ? resources : resources.withoutPushdown();
    }
}
