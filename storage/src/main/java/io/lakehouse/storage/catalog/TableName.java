package io.lakehouse.storage.catalog;

/** The name of a table or view within a catalog. */
public record TableName(String schema, String name) {
    @Override
    public String toString() {
        return schema + "." + name;
    }
}
