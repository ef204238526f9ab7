package io.lakehouse.planner.statement.definition;

import io.lakehouse.planner.api.Result;
import io.lakehouse.planner.catalog.FieldPath;
import io.lakehouse.planner.option.Options;
import io.lakehouse.planner.statement.ExplainOperation;
import io.lakehouse.planner.statement.Explainable;
import io.lakehouse.planner.statement.PlannedQuery;
import io.lakehouse.planner.statement.StatementContext;
import io.lakehouse.planner.statement.change.InsertQueryPlan;
import io.lakehouse.planner.syntax.Definition;
import io.lakehouse.planner.syntax.QualifiedName;
import io.lakehouse.planner.syntax.TableOptions;
import io.lakehouse.planner.transaction.ReadPoint;
import io.lakehouse.storage.catalog.TableName;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.snapshot.Constraint;
import io.lakehouse.storage.snapshot.PartitionField;
import io.lakehouse.storage.table.Table;
import io.lakehouse.storage.table.TableDefinition;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.write.WriteKind;
import io.lakehouse.storage.write.WriteSession;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** CREATE [OR REPLACE] TABLE [AS]. The table appears, or is replaced, in one commit together with its rows. */
public final class CreateTableOperation implements Explainable {
    private final Definition.CreateTable create;

    public CreateTableOperation(Definition.CreateTable create) {
        this.create = create;
    }

    @Override
    public Effect effect() {
        return Effect.DEFINES;
    }

    @Override
    public Outline describe(StatementContext context) {
        return new Outline(
                List.of(), query(context).map(PlannedQuery::parameterTypes).orElse(Map.of()));
    }

    @Override
    public Result execute(StatementContext context) {
        return new Result.Count(isSkipped(context) ? 0 : run(query(context), context));
    }

    @Override
    public List<String> explain(StatementContext context) {
        return explanation(query(context), "", context);
    }

    @Override
    public List<String> explainAnalyze(StatementContext context) {
        Optional<PlannedQuery> query = query(context);
        long rows = isSkipped(context) ? 0 : run(query, context);
        return explanation(query, " (rows changed: " + rows + ")", context);
    }

    static void createLike(Definition.CreateTableLike like, StatementContext context) {
        Schema source = context.open(like.source()).snapshot().schema();
        TableName name = newName(like.table(), context);
        TableDefinition definition = definition(name, source, List.of(), like.options(), context);
        create(name, like.ifExists(), definition, like.options().location(), Optional.empty(), context);
    }

    private List<String> explanation(Optional<PlannedQuery> query, String outcome, StatementContext context) {
        return ExplainOperation.beneath(
                "Create table " + newName(create.table(), context) + outcome,
                query.map(PlannedQuery::explain).orElse(List.of()));
    }

    private boolean isSkipped(StatementContext context) {
        return create.ifExists() == Definition.IfExists.IGNORE
                && context.namespace().exists(create.table());
    }

    private Optional<PlannedQuery> query(StatementContext context) {
        return Optional.ofNullable(create.query()).map(query -> PlannedQuery.plan(query, context));
    }

    private long run(Optional<PlannedQuery> query, StatementContext context) {

        TableName name = newName(create.table(), context);
        TableDefinition definition =
                definition(name, schema(query, context), TableShapes.constraints(create), create.options(), context);
        return create(name, create.ifExists(), definition, create.options().location(), query, context);
    }

    /** Returns the number of rows that the table was given. */
    private static long create(
            TableName name,
            Definition.IfExists ifExists,
            TableDefinition definition,
            @Nullable String location,
            Optional<PlannedQuery> query,
            StatementContext context) {
        try (WriteSession session = location == null
                ? stage(name, ifExists, definition, context)
                : stageAt(location, name, ifExists, definition, context)) {
            if (session.snapshot().constraints().size()
                    < definition.constraints().size()) {
                throw new LakehouseException(
                        ErrorCode.UNSUPPORTED,
                        "CHECK constraints and generated columns cannot be declared on "
                                + definition.format().orElseThrow() + " tables");
            }
            long rows = query.map(source -> fill(session, source, context)).orElse(0L);
            context.checkCancelled();
            session.commit();
            return rows;
        } catch (LakehouseException e) {
            Creation.rethrowUnlessIgnored(e, ifExists);
            return 0;
        } finally {
            context.transaction().forget(name);
        }
    }

    private static long fill(WriteSession session, PlannedQuery query, StatementContext context) {
        InsertQueryPlan insert = new InsertQueryPlan(session.snapshot(), List.of(), query, context);
        return context.write(session, WriteKind.INSERT, insert::applyTo);
    }

    private Schema schema(Optional<PlannedQuery> query, StatementContext context) {
        if (query.isPresent() && create.columns().isEmpty()) {
            return query.get().schemaNamed(create.queryColumnNames());
        }
        return new Schema(create.columns().stream()
                .map(column -> TableShapes.column(column, context))
                .toList());
    }

    static TableName newName(QualifiedName typed, StatementContext context) {
        return context.namespace().newName(context.namespace().qualify(typed));
    }

    private static TableDefinition definition(
            TableName name,
            Schema schema,
            List<Constraint> constraints,
            TableOptions options,
            StatementContext context) {
        FieldPath.requireDistinct(schema.names());
        List<PartitionField> partitioning = options.partitioning().stream()
                .map(term -> TableShapes.partitionField(term, schema, name.toString()))
                .toList();
        String defaultFormat = context.settings().get(Options.DEFAULT_FORMAT).toLowerCase(Locale.ROOT);
        Optional<String> replacedFormat = context.catalog().loadTable(name).map(Table::format);
        String format =
                Optional.ofNullable(options.format()).or(() -> replacedFormat).orElse(defaultFormat);
        Map<String, String> properties = new LinkedHashMap<>();
        if (format.equals(defaultFormat)) {
            properties.putAll(context.settings().get(Options.DEFAULT_TABLE_PROPERTIES));
        }
        properties.putAll(options.properties());
        return new TableDefinition(
                Optional.of(format),
                schema,
                partitioning,
                List.of(),
                Optional.ofNullable(options.comment()),
                properties,
                constraints);
    }

    private static WriteSession stageAt(
            String location,
            TableName name,
            Definition.IfExists ifExists,
            TableDefinition definition,
            StatementContext context) {
        if (ifExists == Definition.IfExists.REPLACE
                && context.catalog().find(name).isPresent()) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED,
                    "LOCATION is not supported when " + name + " is replaced: it stays where it is");
        }
        return context.catalog().stageCreateAt(name, definition, location);
    }

    static WriteSession stage(
            TableName name, Definition.IfExists ifExists, TableDefinition definition, StatementContext context) {
        if (ifExists != Definition.IfExists.REPLACE) {
            return context.catalog().stageCreate(name, definition);
        }
        if (context.catalog().find(name).isPresent()) {
            ReadPoint.of(context.settings()).requireMainBranch("CREATE OR REPLACE TABLE");
        }
        // The new rows may come from the old ones, and must then not hide a commit that came after they were read.
        return context.transaction()
                .used(name)
                .filter(read ->
                        definition.format().equals(Optional.of(read.table().format())))
                .map(read -> read.stageReplace(definition))
                .orElseGet(() -> context.catalog().stageCreateOrReplace(name, definition));
    }
}
