package io.lakehouse.planner.statement.definition;

import io.lakehouse.planner.api.Result;
import io.lakehouse.planner.catalog.Namespace;
import io.lakehouse.planner.statement.Operation;
import io.lakehouse.planner.statement.StatementContext;
import io.lakehouse.planner.syntax.Definition;
import io.lakehouse.storage.catalog.BorrowedFiles;
import io.lakehouse.storage.catalog.Catalog;
import io.lakehouse.storage.catalog.TableName;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.util.List;
import java.util.Optional;

/** CREATE, ALTER and DROP, other than CREATE TABLE. */
public record DefinitionOperation(Definition definition) implements Operation {
    @Override
    public Effect effect() {
        return Effect.DEFINES;
    }

    @Override
    public Result execute(StatementContext context) {
        if (definition instanceof Definition.CreateSchema create) {
            createSchema(create, context.namespace());
        } else if (definition instanceof Definition.DropSchema drop) {
            dropSchema(drop, context);
        } else if (definition instanceof Definition.CreateTableLike like) {
            CreateTableOperation.createLike(like, context);
        } else if (definition instanceof Definition.RegisterTable register) {
            register(register, context);
        } else if (definition instanceof Definition.AlterTable alter) {
            TableAlteration.run(alter, context);
        } else if (definition instanceof Definition.DropTable drop) {
            dropTable(drop, context);
        } else if (definition instanceof Definition.UndropTable undrop) {
            context.catalog().undropTable(context.namespace().qualify(undrop.table()));
        } else if (definition instanceof Definition.CreateView create) {
            Views.create(create, context);
        } else if (definition instanceof Definition.RenameView rename) {
            Views.rename(rename, context.namespace());
        } else if (definition instanceof Definition.DropView drop) {
            Views.drop(drop, context.namespace());
        } else if (definition instanceof Definition.CloneTable clone) {
            Clones.create(clone, context);
        } else {
            Clones.convert((Definition.Convert) definition, context);
        }
        return Result.Count.NONE;
    }

    private static void createSchema(Definition.CreateSchema create, Namespace namespace) {
        String name = namespace.schemaPart(create.schema());
        Namespace.requireChangeable(name);
        Creation.attempt(create.ifExists(), () -> namespace.catalog().createSchema(name));
    }

    private static void dropSchema(Definition.DropSchema drop, StatementContext context) {
        Catalog catalog = context.catalog();
        String typed = context.namespace().schemaPart(drop.schema());
        Namespace.requireChangeable(typed);
        if (drop.ifExists() && catalog.findSchema(typed).isEmpty()) {
            return;
        }
        String schema = context.namespace().schema(typed);
        if (schema.equals(Catalog.DEFAULT_SCHEMA)) {
            throw new LakehouseException(ErrorCode.INVALID_STATEMENT, "Schema '" + schema + "' cannot be dropped");
        }
        Optional<String> nested = catalog.findNestedSchema(schema);
        if (nested.isPresent()) {
            throw new LakehouseException(
                    ErrorCode.INVALID_STATEMENT,
                    "Schema '" + schema + "' is not empty: it holds " + nested.get() + ". Drop that schema first");
        }
        List<Catalog.Entry> entries = catalog.list(schema);
        if (!entries.isEmpty() && !drop.cascade()) {
            throw new LakehouseException(
                    ErrorCode.INVALID_STATEMENT,
                    "Schema '" + schema + "' is not empty. Drop its tables and views first, or add CASCADE");
        }
        List<TableName> tables = entries.stream()
                .filter(entry -> !entry.isView())
                .map(Catalog.Entry::name)
                .toList();
        try {
            catalog.dropTables(tables);
        } finally {
            tables.forEach(context.transaction()::forget);
        }
        entries.stream().filter(Catalog.Entry::isView).forEach(view -> catalog.dropView(view.name()));
        catalog.dropSchema(schema);
    }

    private static void register(Definition.RegisterTable register, StatementContext context) {
        TableName name = context.namespace().newName(context.namespace().qualify(register.table()));
        Optional<String> format = Optional.ofNullable(register.format());
        Creation.attempt(register.ifExists(), () -> context.catalog().registerTable(name, format, register.location()));
    }

    private static void dropTable(Definition.DropTable drop, StatementContext context) {
        if (drop.ifExists() && !context.namespace().exists(drop.table())) {
            return;
        }
        TableName name = context.namespace().table(drop.table());
        if (drop.purge()) {
            BorrowedFiles.requireNone(name, context.catalog());
            context.catalog().purgeTable(name);
        } else {
            context.catalog().dropTable(name);
        }
        context.transaction().forget(name);
    }
}
