package io.lakehouse.spark.sql;

import io.lakehouse.planner.analysis.Relation;
import io.lakehouse.planner.catalog.Attachment;
import io.lakehouse.planner.option.Settings;
import io.lakehouse.planner.option.SparkOptions;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.snapshot.HiddenColumns;
import io.lakehouse.storage.snapshot.Origin;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.type.TypeKind;
import java.io.File;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.sql.SqlNode;

/** Names tables for Spark, and collects the settings that its session needs to find them. */
final class Tables {
    /** The hidden column that names a row's file. Spark's differs, but is just as surely not null. */
    static final SqlNode FILE = Syntax.unavailable("the column _file");

    private final Optional<String> catalog;
    private final Map<String, String> catalogsByWarehouse;
    private final boolean feignsHiddenColumns;

    Tables(Settings settings) {
        this(settings.get(SparkOptions.CATALOG), new LinkedHashMap<>(), false);
    }

    private Tables(Optional<String> catalog, Map<String, String> catalogsByWarehouse, boolean feignsHiddenColumns) {
        this.catalog = catalog;
        this.catalogsByWarehouse = catalogsByWarehouse;
        this.feignsHiddenColumns = feignsHiddenColumns;
    }

    /** The same tables with constants for their hidden columns, for a query that only tests whether a file is null. */
    Tables feigningHiddenColumns() {
        return new Tables(catalog, catalogsByWarehouse, true);
    }

    Map<String, String> settings() {
        Map<String, String> settings = new LinkedHashMap<>();
        catalogsByWarehouse.forEach((warehouse, name) -> {
            settings.put("spark.sql.catalog." + name, "org.apache.iceberg.spark.SparkCatalog");
            settings.put("spark.sql.catalog." + name + ".type", "hadoop");
            settings.put("spark.sql.catalog." + name + ".warehouse", warehouse);
        });
        return settings;
    }

    /** The table at the version that we resolved. */
    Block pinned(Relation.Table table, List<Field> fields, String alias) {
        Origin origin = originOf(table);
        if (origin.version().isEmpty()) {
            return Queries.nothing(fields.stream().map(Field::type).toList(), alias);
        }
        SqlNode version = Syntax.number(origin.version().getAsLong());
        SqlNode from = Syntax.form("? VERSION AS OF ? AS ?", name(table), version, Syntax.name(alias));
        return new Block(from, columns(table, origin.schema(), fields, alias));
    }

    /** The table as the target of a change, which is always its newest version. */
    Block current(Relation.Table table, List<Field> fields, String alias) {
        return new Block(
                Syntax.as(name(table), alias), columns(table, table.snapshot().schema(), fields, alias));
    }

    private List<SqlNode> columns(Relation.Table table, Schema recorded, List<Field> fields, String alias) {
        List<SqlNode> columns = new ArrayList<>();
        for (Field field : fields) {
            if (table.snapshot().schema().findById(field.id()).isPresent()) {
                columns.add(column(field, recorded, alias));
            } else if (feignsHiddenColumns) {
                columns.add(Syntax.TRUE);
            } else {
                columns.add(
                        field.id() == HiddenColumns.FILE.id()
                                ? FILE
                                : Syntax.unavailable("the column " + field.name()));
            }
        }
        return columns;
    }

    /** Spark reads a version with the schema that it was written with, so columns are found by their ids. */
    private static SqlNode column(Field field, Schema recorded, String alias) {
        Optional<Field> earlier = recorded.findById(field.id());
        if (earlier.isEmpty()) {
            return Literals.of(field.type().plain(), field.initialDefault());
        }
        SqlNode column = Syntax.name(alias, earlier.get().name());
        if (earlier.get().type().equals(field.type())) {
            return Types.stored(column, field.type());
        }
        if (field.type().kind().isNested()) {
            return Syntax.unavailable(
                    "the column " + field.name() + ", which was altered after the table's last write");
        }
        return Casts.plain(column, earlier.get().type().plain(), field.type().plain());
    }

    SqlNode name(Relation.Table table) {
        Origin origin = originOf(table);
        for (Field column : table.snapshot().schema().fields()) {
            if (Types.has(column.type(), kind -> kind == TypeKind.TIME || kind.isNanosecond())) {
                throw Refusal.of(table.name() + ", which Spark cannot open with its column of type " + column.type());
            }
        }
        String location = origin.location().replaceFirst("^s3:", "s3a:").replace(File.separatorChar, '/');
        if (isDelta(table)) {
            return Syntax.name("delta", location);
        }
        List<String> name = table.name().parts();
        if (isInCatalog(table)) {
            List<String> parts = new ArrayList<>(List.of(catalog.orElseThrow()));
            parts.addAll(List.of(name.get(1).split("\\.", -1)));
            parts.add(name.get(2));
            return Syntax.name(parts.toArray(String[]::new));
        }
        if (origin.needsCatalog()) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED,
                    "Spark finds " + table.name() + " only through its catalog. Connect to that catalog, and set"
                            + " spark.catalog to the name that it has on the cluster");
        }
        int slash = location.lastIndexOf('/');
        if (location.substring(0, slash).contains("${")) {
            throw Refusal.of("the directory " + location + ", in which Spark would fill in a variable");
        }
        String catalogName = catalogsByWarehouse.computeIfAbsent(
                location.substring(0, slash), warehouse -> "lakehouse_" + catalogsByWarehouse.size());
        return Syntax.name(catalogName, location.substring(slash + 1));
    }

    /** Whether it is found by a name in {@code spark.catalog}, rather than by its path. */
    boolean isInCatalog(Relation.Table table) {
        return catalog.isPresent()
                && !isDelta(table)
                && table.name().parts().get(0).equals(Attachment.CONNECTED);
    }

    static boolean isDelta(Relation.Table table) {
        return originOf(table).format().equals("delta");
    }

    static Origin originOf(Relation.Table table) {
        return table.snapshot()
                .origin()
                .orElseThrow(() -> Refusal.of(table.name()
                        + ", which is not a committed version of an Iceberg or Delta table in its own place"));
    }
}
