package io.lakehouse.planner.session;

import com.fasterxml.jackson.core.util.BufferRecyclers;
import io.lakehouse.execution.pipeline.ProgressMeter;
import io.lakehouse.planner.api.Advance;
import io.lakehouse.planner.api.Command;
import io.lakehouse.planner.api.Controls;
import io.lakehouse.planner.api.Directory;
import io.lakehouse.planner.api.Load;
import io.lakehouse.planner.api.Session;
import io.lakehouse.planner.catalog.Attachments;
import io.lakehouse.planner.catalog.WarehouseDirectory;
import io.lakehouse.planner.option.Options;
import io.lakehouse.planner.option.Settings;
import io.lakehouse.planner.parser.Parser;
import io.lakehouse.planner.parser.Scripts;
import io.lakehouse.planner.query.WarmUp;
import io.lakehouse.planner.statement.Operation;
import io.lakehouse.planner.statement.StatementContext;
import io.lakehouse.planner.statement.change.StreamInsert;
import io.lakehouse.planner.syntax.ParsedStatement;
import io.lakehouse.planner.syntax.QualifiedName;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.work.LibraryThreadLocals;
import java.util.List;
import java.util.function.LongConsumer;
import org.apache.calcite.rel.metadata.RelMetadataQueryBase;

/** A session whose statements run in this JVM. */
@SuppressWarnings("deprecation") // Jackson still keeps its buffers in BufferRecyclers.
final class EmbeddedSession implements Session {
    static {
        LibraryThreadLocals.register(RelMetadataQueryBase.THREAD_PROVIDERS);
        LibraryThreadLocals.registerHidden(org.apache.avro.Schema.class, "VALIDATE_NAMES");
        LibraryThreadLocals.registerHidden(BufferRecyclers.class, "_recyclerRef");
    }

    private final SessionState state;
    private final StatementRunner runner;

    EmbeddedSession(StatementContext.Services services, Settings settings) {
        this.state = new SessionState(services.warehouse(), settings);
        this.runner = new StatementRunner(services, state);
    }

    @Override
    public Command prepare(String sql) {
        WarmUp.awaitInitialization();
        ParsedStatement parsed = Parser.parse(sql);
        Operation operation = Operations.of(parsed.statement(), state);
        Intent intent = new Intent(operation.effect(), catalogs -> Targets.of(parsed.statement(), catalogs));
        Command command = new ParsedCommand(operation, intent, parsed.parameterCount(), runner);
        return parsed.deep() ? new DeepCommand(command) : command;
    }

    @Override
    public List<String> split(String script) {
        return Scripts.split(script);
    }

    @Override
    public void executeBatch(List<Command> commands, Controls controls, LongConsumer counts) {
        new MixedBatch(controls, counts).run(commands);
    }

    @Override
    public Load load(String table, List<String> columns) {
        WarmUp.awaitInitialization();
        return TableLoad.begin(runner, state, Parser.parseName(table), columns);
    }

    @Override
    public long insert(String table, Schema columns, BatchReader rows, Controls controls) {
        WarmUp.awaitInitialization();
        QualifiedName name = Parser.parseName(table);
        Intent intent = new Intent(Operation.Effect.CHANGES_ROWS, catalogs -> catalogs.ofTable(name));
        return runner.runOnce(intent, controls, context -> StreamInsert.run(name, columns, rows, context));
    }

    @Override
    public Advance advance() {
        ProgressMeter meter = runner.progress();
        return new Advance(meter.rows(), meter.fraction());
    }

    @Override
    public boolean autoCommit() {
        return state.autoCommit();
    }

    @Override
    public void setAutoCommit(boolean autoCommit) {
        runner.exclusively(() -> state.setAutoCommit(autoCommit));
    }

    @Override
    public boolean inTransaction() {
        return state.inTransaction();
    }

    @Override
    public void commit() {
        runner.exclusively(state::commit);
    }

    @Override
    public void rollback() {
        runner.exclusively(state::rollback);
    }

    @Override
    public boolean readOnly() {
        return state.readOnly();
    }

    @Override
    public void setReadOnly(boolean readOnly) {
        state.setReadOnly(readOnly);
    }

    @Override
    public Settings settings() {
        return state.settings();
    }

    @Override
    public void set(String option, String value) {
        runner.exclusively(() -> state.set(Options.named(option), value));
    }

    @Override
    public Directory directory() {
        Attachments attachments = state.attachments();
        return new WarehouseDirectory(attachments.namespace(attachments.current()), state.settings());
    }

    @Override
    public List<Directory> directories() {
        return List.copyOf(WarehouseDirectory.all(state.attachments(), state.settings()));
    }

    @Override
    public void useCatalog(String name) {
        runner.exclusively(() -> state.useCatalog(name));
    }

    @Override
    public void close() {
        runner.close();
    }
}
