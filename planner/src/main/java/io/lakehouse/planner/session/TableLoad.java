package io.lakehouse.planner.session;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.function.EvaluationContext;
import io.lakehouse.planner.api.Controls;
import io.lakehouse.planner.api.Load;
import io.lakehouse.planner.api.Parameter;
import io.lakehouse.planner.catalog.Attachment;
import io.lakehouse.planner.catalog.CatalogScope;
import io.lakehouse.planner.catalog.FieldPath;
import io.lakehouse.planner.catalog.Transactions;
import io.lakehouse.planner.statement.AssignmentCast;
import io.lakehouse.planner.statement.Operation;
import io.lakehouse.planner.statement.StatementContext;
import io.lakehouse.planner.statement.change.StreamInsert;
import io.lakehouse.planner.syntax.QualifiedName;
import io.lakehouse.planner.transaction.OpenTable;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes each portion of a load as one statement of the transaction in which the load began. */
final class TableLoad implements Load {
    private final StatementRunner runner;
    private final SessionState state;
    private final Attachment catalog;
    private final QualifiedName table;
    private final Schema columns;
    private final EvaluationContext evaluation;
    private final Transactions transaction;
    private final boolean ownsTransaction;

    private TableLoad(
            StatementRunner runner,
            SessionState state,
            QualifiedName name,
            List<String> names,
            StatementContext context) {
        this.runner = runner;
        this.state = state;
        this.catalog = context.scope().target();
        this.ownsTransaction = !state.inTransaction();
        this.transaction = ownsTransaction ? state.beginApart() : state.transaction();
        try {
            StatementContext own = inTransaction(context);
            OpenTable opened = own.open(name);
            this.table = QualifiedName.of(
                    catalog.name(), opened.name().schema(), opened.name().name());
            this.columns = StreamInsert.columns(opened, names, own);
            this.evaluation = own.evaluation();
        } catch (RuntimeException e) {
            state.endApart(transaction);
            throw e;
        }
    }

    static Load begin(StatementRunner runner, SessionState state, QualifiedName name, List<String> columns) {
        Intent intent = new Intent(Operation.Effect.CHANGES_ROWS, catalogs -> catalogs.ofTable(name));
        return runner.runOnce(
                intent, Controls.unlimited(), context -> new TableLoad(runner, state, name, columns, context));
    }

    @Override
    public Schema columns() {
        return columns;
    }

    @Override
    public @Nullable Object convert(int column, Parameter value) {
        Expression.Literal literal = new Expression.Literal(value.type(), value.value());
        return AssignmentCast.convert(FieldPath.of(columns.field(column)), literal, evaluation);
    }

    @Override
    public void write(List<Batch> rows) {
        // With a transaction of its own it was admitted when it began, and the session's is none of its business.
        Operation.Effect effect = ownsTransaction ? Operation.Effect.NONE : Operation.Effect.CHANGES_ROWS;
        runner.runOnce(new Intent(effect, catalogs -> catalog), Controls.unlimited(), context -> {
            requireUndisturbed();
            return StreamInsert.run(table, columns, BatchReader.of(rows), inTransaction(context));
        });
    }

    @Override
    public void finish() {
        runner.exclusively(() -> {
            requireUndisturbed();
            if (ownsTransaction) {
                transaction.commit();
            }
        });
    }

    @Override
    public void close() {
        if (ownsTransaction) {
            runner.ifOpen(() -> state.endApart(transaction));
        }
    }

    private void requireUndisturbed() {
        if (!state.attachments().all().contains(catalog)) {
            throw new LakehouseException(
                    ErrorCode.TRANSACTION_STATE,
                    "Catalog '" + catalog.name() + "' was detached while rows were being appended");
        }
        if (!ownsTransaction && !transaction.equals(state.transaction())) {
            throw new LakehouseException(
                    ErrorCode.TRANSACTION_STATE,
                    "The transaction ended while rows were being appended. Finish the appender before COMMIT");
        }
    }

    private StatementContext inTransaction(StatementContext context) {
        return context.within(new CatalogScope(state.attachments(), catalog, transaction, !state.inTransaction()));
    }
}
