package io.lakehouse.storage.catalog;

import io.lakehouse.storage.catalog.Catalog.Entry;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.error.Suggestions;
import java.util.List;

/** The refusals of a missing, taken or wrong kind of name, which are the same in every catalog. */
final class NameChecks {
    private final Catalog catalog;

    NameChecks(Catalog catalog) {
        this.catalog = catalog;
    }

    /** Returns the stored spelling. */
    String requireSchema(String schema) {
        return catalog.findSchema(schema)
                .orElseThrow(() -> new LakehouseException(
                        ErrorCode.SCHEMA_NOT_FOUND,
                        "Schema '" + schema + "' not found." + Suggestions.didYouMean(schema, catalog.schemas())));
    }

    /** Returns the stored spelling. */
    String requireDroppableSchema(String schema) {
        String stored = requireSchema(schema);
        if (stored.equals(Catalog.DEFAULT_SCHEMA)) {
            throw new LakehouseException(ErrorCode.INVALID_STATEMENT, "The default schema cannot be dropped");
        }
        return stored;
    }

    void checkNewSchema(String schema) {
        DirectoryNames.check(schema);
        if (catalog.findSchema(schema).isPresent()) {
            throw new LakehouseException(ErrorCode.ALREADY_EXISTS, "Schema '" + schema + "' already exists");
        }
    }

    void checkVacant(TableName name) {
        catalog.find(name).ifPresent(found -> {
            String kind = found.isView() ? "View '" : "Table '";
            throw new LakehouseException(ErrorCode.ALREADY_EXISTS, kind + found.name() + "' already exists");
        });
    }

    LakehouseException tableNotFound(TableName name) {
        List<String> names = catalog.list(name.schema()).stream()
                .map(entry -> entry.name().name())
                .toList();
        return new LakehouseException(
                ErrorCode.TABLE_NOT_FOUND,
                "Table '" + name + "' not found." + Suggestions.didYouMean(name.name(), names));
    }

    static void checkDroppedAsTable(Entry entry) {
        if (entry.isView()) {
            throw new LakehouseException(ErrorCode.INVALID_STATEMENT, entry.name() + " is a view; use DROP VIEW");
        }
    }

    static void checkDroppedAsView(Entry entry) {
        if (!entry.isView()) {
            throw new LakehouseException(ErrorCode.INVALID_STATEMENT, entry.name() + " is a table; use DROP TABLE");
        }
    }

    static LakehouseException schemaNotEmpty(String schema, String content) {
        return new LakehouseException(
                ErrorCode.INVALID_STATEMENT, "Schema '" + schema + "' is not empty: it holds " + content);
    }

    static LakehouseException replacedByAnotherFormat(TableName name, String format) {
        return new LakehouseException(
                ErrorCode.UNSUPPORTED,
                "Cannot replace " + name + " by a table that is not " + format + "; drop it first");
    }
}
