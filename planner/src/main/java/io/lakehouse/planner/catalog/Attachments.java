package io.lakehouse.planner.catalog;

import static java.util.stream.Collectors.joining;

import io.lakehouse.planner.syntax.QualifiedName;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The catalogs of a session at one moment, and where names that leave out their first parts are looked for.
 *
 * @param all sorted by name; no two names differ only in case
 * @param current the catalog of names that give none
 * @param schema the schema of names that give none
 */
public record Attachments(List<Attachment> all, Attachment current, String schema) {
    /** Catalog, schema and table. */
    static final int FULL_NAME_PARTS = 3;

    public Attachments {
        all = all.stream().sorted(Comparator.comparing(Attachment::name)).toList();
    }

    public Optional<Attachment> find(String name) {
        return all.stream().filter(each -> each.name().equalsIgnoreCase(name)).findFirst();
    }

    public Attachment named(String name) {
        return find(name).orElseThrow(() -> unknown(name));
    }

    private LakehouseException unknown(String name) {
        String known = all.stream().map(each -> "'" + each.name() + "'").collect(joining(", "));
        return new LakehouseException(
                ErrorCode.SCHEMA_NOT_FOUND,
                "There is no catalog '" + name + "'. This connection has " + known + ", and ATTACH adds others");
    }

    /** The catalog in which the name of a table or view is looked for. */
    public Attachment ofTable(QualifiedName name) {
        Optional<Attachment> nesting = ofNestedSchema(name.qualifier());
        if (nesting.isPresent()) {
            return nesting.get();
        }
        if (name.parts().size() > FULL_NAME_PARTS) {
            throw new LakehouseException(
                    ErrorCode.TABLE_NOT_FOUND, "'" + name + "' has more parts than catalog.schema.table");
        }
        return name.parts().size() == FULL_NAME_PARTS ? named(name.parts().get(0)) : current;
    }

    public Attachment ofSchema(QualifiedName name) {
        return ofNestedSchema(name.parts())
                .orElseGet(() -> name.qualifier().isEmpty() ? current : named(String.join(".", name.qualifier())));
    }

    /** A schema's name without its catalog. If several parts remain, they are the levels of a nested namespace. */
    String schemaIn(List<String> parts) {
        boolean hasCatalog = parts.size() > 1 && find(parts.get(0)).isPresent();
        return String.join(".", parts.subList(hasCatalog ? 1 : 0, parts.size()));
    }

    /** The first part is a catalog if there is one of that name, and otherwise may be the outermost namespace. */
    private Optional<Attachment> ofNestedSchema(List<String> parts) {
        if (parts.size() < 2) {
            return Optional.empty();
        }
        Optional<Attachment> named = find(parts.get(0));
        return Optional.of(named.orElse(current))
                .filter(home -> home.catalog().nestsSchemas())
                .filter(home -> named.isPresent()
                        || home.catalog().findSchema(parts.get(0)).isPresent());
    }

    /** The same catalogs, with other defaults. */
    public Attachments within(Attachment catalog, String defaultSchema) {
        return new Attachments(all, catalog, defaultSchema);
    }

    public Attachments with(Attachment added) {
        return new Attachments(Stream.concat(all.stream(), Stream.of(added)).toList(), current, schema);
    }

    public Attachments without(Attachment removed) {
        return new Attachments(
                all.stream().filter(each -> !each.equals(removed)).toList(), current, schema);
    }

    public Namespace namespace(Attachment catalog) {
        return new Namespace(catalog, this);
    }
}
