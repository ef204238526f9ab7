package io.lakehouse.spark.sql;

import io.lakehouse.planner.analysis.Relation;
import io.lakehouse.planner.remote.RemoteChange;
import io.lakehouse.planner.remote.RemoteQuery;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.type.DataType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlNode;

/** The statements for one session of Spark, and the settings under which they mean what they should. */
public final class SparkSql {
    private static final Map<String, String> MEANING = Map.ofEntries(
            Map.entry("spark.sql.ansi.enabled", "true"),
            Map.entry("spark.sql.caseSensitive", "true"),
            Map.entry("spark.sql.constraintPropagation.enabled", "true"),
            Map.entry("spark.sql.decimalOperations.allowPrecisionLoss", "false"),
            Map.entry("spark.sql.files.ignoreCorruptFiles", "false"),
            Map.entry("spark.sql.files.ignoreMissingFiles", "false"),
            Map.entry("spark.sql.parquet.datetimeRebaseModeInRead", "CORRECTED"),
            Map.entry("spark.sql.parser.escapedStringLiterals", "false"),
            Map.entry("spark.sql.readSideCharPadding", "false"),
            Map.entry("spark.sql.session.timeZone", "UTC"),
            Map.entry("spark.sql.sources.partitionOverwriteMode", "STATIC"),
            Map.entry("spark.sql.storeAssignmentPolicy", "ANSI"),
            Map.entry("spark.sql.timestampType", "TIMESTAMP_LTZ"),
            Map.entry("spark.sql.variable.substitute", "false"));

    private final RemoteQuery query;
    private final Tables tables;

    public SparkSql(RemoteQuery query) {
        this.query = query;
        this.tables = new Tables(query.settings());
    }

    /** The query, with exactly the plan's types. */
    public String select() {
        Queries queries = new Queries(query, tables);
        Block block = queries.plain(queries.render(query.plan()));
        List<SqlNode> items = new ArrayList<>();
        for (DataType type : query.plan().types()) {
            items.add(Syntax.cast(block.columns.get(items.size()), type));
        }
        return Dialect.render(block.select(items, true));
    }

    /**
     * A query for the number of rows of a change that has been rendered, and so has no other use for hidden columns.
     */
    public String count() {
        return Dialect.render(Syntax.form(
                "SELECT count(*) FROM ?",
                new Queries(query, tables.feigningHiddenColumns()).subquery(query.plan()).from));
    }

    public String change(RemoteChange change) {
        Changes changes = new Changes(change.target(), tables);
        return Dialect.render(
                change instanceof RemoteChange.Insert insert
                        ? changes.insert(insert)
                        : changes.changeRows((RemoteChange.Rows) change));
    }

    /** A query that fails unless the table which Spark knows by the target's name has the target's version. */
    public String probe(Relation.Table target) {
        if (tables.isInCatalog(target) && Tables.originOf(target).version().isEmpty()) {
            return Dialect.render(probeLocation(target));
        }
        Block block = tables.pinned(target, List.of(), "probe");
        block.where.add(Syntax.FALSE);
        return Dialect.render(block.select(List.of(Syntax.form("count(*)")), false));
    }

    /** A table that has never had rows has no version, and is known by where its metadata is. */
    private SqlNode probeLocation(Relation.Table target) {
        String path = Tables.originOf(target).location().replaceFirst("^\\w+:/*", "") + "/";
        SqlNode failure = Functions.failure(
                ErrorCode.INVALID_OPTION,
                "spark.catalog names a catalog in which " + target.name() + " is another table");
        return Syntax.form(
                "SELECT CASE WHEN count(*) = 0 THEN ? ELSE count(*) END FROM ?.metadata_log_entries WHERE contains(file, ?)",
                failure,
                tables.name(target),
                Syntax.text(path));
    }

    /** For all the statements that have been rendered. */
    public Map<String, String> settings() {
        Map<String, String> settings = new LinkedHashMap<>(MEANING);
        settings.putAll(tables.settings());
        return settings;
    }
}
