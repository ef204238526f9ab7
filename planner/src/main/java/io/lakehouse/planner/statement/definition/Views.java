package io.lakehouse.planner.statement.definition;

import io.lakehouse.planner.catalog.Attachment;
import io.lakehouse.planner.catalog.FieldPath;
import io.lakehouse.planner.catalog.Namespace;
import io.lakehouse.planner.catalog.ViewCatalog;
import io.lakehouse.planner.catalog.ViewColumns;
import io.lakehouse.planner.statement.PlannedQuery;
import io.lakehouse.planner.statement.StatementContext;
import io.lakehouse.planner.syntax.Definition;
import io.lakehouse.storage.catalog.TableName;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.table.View;
import io.lakehouse.storage.type.Schema;
import java.util.List;
import java.util.Optional;

/** CREATE, ALTER and DROP VIEW. */
final class Views {
    private Views() {}

    static void create(Definition.CreateView create, StatementContext context) {
        Namespace namespace = context.namespace();
        if (create.ifExists() == Definition.IfExists.IGNORE && namespace.exists(create.view())) {
            return;
        }
        TableName name = namespace.newName(namespace.qualify(create.view()));
        PlannedQuery query = PlannedQuery.plan(create.query().node(), context);
        if (query.readsView(name)) {
            throw new LakehouseException(ErrorCode.INVALID_STATEMENT, "View " + name + " would depend on itself");
        }
        Attachment home = namespace.home();
        if (query.readsOtherCatalogs()
                && !(home.isConnected() && home.equals(namespace.attachments().current()))) {
            throw new LakehouseException(
                    ErrorCode.INVALID_STATEMENT,
                    "View " + name + " would read outside its catalog '" + home.name() + "'. Only a view of '"
                            + Attachment.CONNECTED + "' can, if it is created while that catalog is in use");
        }
        Schema schema = query.schemaNamed(create.columns());
        FieldPath.requireDistinct(schema.names());
        View view = new View(
                create.query().text(),
                View.DIALECT,
                schema,
                namespace.defaultSchema(),
                Optional.ofNullable(create.comment()),
                ViewColumns.remember(
                        ViewCatalog.remember(create.properties(), home),
                        query.schemaNamed(List.of()).names(),
                        schema.names()));
        if (create.ifExists() == Definition.IfExists.REPLACE) {
            namespace.catalog().createOrReplaceView(name, view);
        } else {
            Creation.attempt(create.ifExists(), () -> namespace.catalog().createView(name, view));
        }
    }

    static void rename(Definition.RenameView rename, Namespace namespace) {
        TableName name = namespace.view(rename.view());
        namespace.catalog().renameView(name, namespace.renamed(name, rename.newName()));
    }

    static void drop(Definition.DropView drop, Namespace namespace) {
        if (!drop.ifExists() || namespace.exists(drop.view())) {
            namespace.catalog().dropView(namespace.view(drop.view()));
        }
    }
}
