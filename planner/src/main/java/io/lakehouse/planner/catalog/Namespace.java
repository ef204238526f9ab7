package io.lakehouse.planner.catalog;

import io.lakehouse.planner.syntax.QualifiedName;
import io.lakehouse.storage.catalog.Catalog;
import io.lakehouse.storage.catalog.TableName;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.error.Suggestions;
import io.lakehouse.storage.table.Table;
import io.lakehouse.storage.table.View;
import java.util.List;
import java.util.Optional;

/**
 * Turns the names that a user typed into those that one catalog stores, or into errors that suggest the nearest. A name
 * that belongs to another catalog is refused.
 */
public record Namespace(Attachment home, Attachments attachments) {
    /** The schema that describes all the others. No catalog stores it. */
    public static final String INFORMATION_SCHEMA = "information_schema";

    /** Between a table's name and the name of one of its metadata tables. */
    static final char METADATA_SEPARATOR = '$';

    public Catalog catalog() {
        return home.catalog();
    }

    public String defaultSchema() {
        return home.equals(attachments.current()) ? attachments.schema() : home.defaultSchema();
    }

    /** The name with its schema filled in, still as it was typed. */
    public TableName qualify(QualifiedName name) {
        requireHome(attachments.ofTable(name), name);
        List<String> qualifier = name.qualifier();
        return new TableName(qualifier.isEmpty() ? defaultSchema() : attachments.schemaIn(qualifier), name.last());
    }

    /** The name of a schema without its catalog, still as it was typed. */
    public String schemaPart(QualifiedName schema) {
        requireHome(attachments.ofSchema(schema), schema);
        return attachments.schemaIn(schema.parts());
    }

    private void requireHome(Attachment found, QualifiedName name) {
        if (!found.equals(home)) {
            throw new LakehouseException(
                    ErrorCode.INVALID_STATEMENT,
                    "'" + name + "' is in catalog '" + found.name() + "', and this statement cannot reach beyond '"
                            + home.name() + "'. Copy rows between catalogs with CREATE TABLE .. AS SELECT");
        }
    }

    public static boolean isInformationSchema(String schema) {
        return schema.equalsIgnoreCase(INFORMATION_SCHEMA);
    }

    /** The stored spelling of a schema that must exist. */
    public String schema(String typed) {
        if (isInformationSchema(typed)) {
            return INFORMATION_SCHEMA;
        }
        return catalog().findSchema(typed).orElseThrow(() -> noSchema(typed));
    }

    private LakehouseException noSchema(String typed) {
        String hint = attachments
                .find(typed)
                .map(other ->
                        " It is a catalog, so a schema must follow it: " + other.name() + "." + other.defaultSchema())
                .orElseGet(() -> Suggestions.didYouMean(typed, catalog().schemas()));
        return new LakehouseException(
                ErrorCode.SCHEMA_NOT_FOUND, "There is no schema '" + typed + "'" + place() + "." + hint);
    }

    /** Names the catalog where there are several. */
    private String place() {
        return attachments.all().size() == 1 ? "" : " of catalog '" + home.name() + "'";
    }

    /** The name under which to create a table or view: that of the one which exists, if one does. */
    public TableName newName(TableName typed) {
        requireChangeable(typed.schema());
        String schema = schema(typed.schema());
        return catalog().find(typed).map(Catalog.Entry::name).orElse(new TableName(schema, typed.name()));
    }

    /** The name after RENAME TO, which stays in the old schema unless it gives another. */
    public TableName renamed(TableName old, QualifiedName newName) {
        TableName typed = attachments.within(home, old.schema()).namespace(home).qualify(newName);
        requireChangeable(typed.schema());
        return new TableName(schema(typed.schema()), typed.name());
    }

    public static void requireChangeable(String schema) {
        if (isInformationSchema(schema)) {
            throw new LakehouseException(ErrorCode.READ_ONLY, INFORMATION_SCHEMA + " cannot be changed");
        }
    }

    public boolean exists(QualifiedName name) {
        return catalog().find(qualify(name)).isPresent();
    }

    /** The stored name of a table that is about to be changed or inspected. */
    public TableName table(QualifiedName name) {
        Catalog.Entry entry = entry(name);
        if (entry.isView()) {
            throw new LakehouseException(ErrorCode.INVALID_STATEMENT, entry.name() + " is a view, not a table");
        }
        return entry.name();
    }

    public TableName view(QualifiedName name) {
        Catalog.Entry entry = entry(name);
        if (!entry.isView()) {
            throw new LakehouseException(ErrorCode.INVALID_STATEMENT, entry.name() + " is a table, not a view");
        }
        return entry.name();
    }

    /** A table or view that the catalog stores. */
    public Catalog.Entry entry(QualifiedName name) {
        TableName typed = qualify(name);
        requireChangeable(typed.schema());
        Optional<Catalog.Entry> entry = catalog().find(typed);
        if (entry.isEmpty() && metadataOwner(typed).isPresent()) {
            throw new LakehouseException(
                    ErrorCode.READ_ONLY, "'" + typed.name() + "' is a metadata table, which can only be queried");
        }
        return entry.orElseThrow(() -> notFound(typed));
    }

    /** The newest version of a table, whatever any transaction has read. */
    public Table load(TableName name) {
        return catalog().loadTable(name).orElseThrow(() -> notFound(name));
    }

    public View loadView(TableName name) {
        return catalog().loadView(name).orElseThrow(() -> notFound(name));
    }

    /** The table that a name such as {@code sales$history} starts with. */
    Optional<TableName> metadataOwner(TableName typed) {
        int separator = typed.name().lastIndexOf(METADATA_SEPARATOR);
        if (separator <= 0) {
            return Optional.empty();
        }
        return catalog()
                .find(new TableName(typed.schema(), typed.name().substring(0, separator)))
                .filter(entry -> !entry.isView())
                .map(Catalog.Entry::name);
    }

    LakehouseException notFound(TableName typed) {
        String schema = schema(typed.schema());
        List<String> known = catalog().list(schema).stream()
                .map(entry -> entry.name().name())
                .toList();
        return notFound(new TableName(schema, typed.name()), known);
    }

    LakehouseException notFound(TableName name, List<String> known) {
        return new LakehouseException(
                ErrorCode.TABLE_NOT_FOUND,
                "There is no table or view '" + name.name() + "' in schema '" + name.schema() + "'" + place() + "."
                        + Suggestions.didYouMean(name.name(), known));
    }
}
