package io.lakehouse.storage.hudi.write;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.hudi.commit.MetadataTable;
import io.lakehouse.storage.hudi.config.FieldPath;
import io.lakehouse.storage.hudi.config.MetaColumns;
import io.lakehouse.storage.hudi.config.TableConfig;
import io.lakehouse.storage.hudi.config.TableShape;
import io.lakehouse.storage.hudi.scan.TableState;
import io.lakehouse.storage.hudi.slice.FileSlice;
import io.lakehouse.storage.hudi.timeline.Action;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The one place that decides whether we can change a table without breaking what Hudi expects of it. */
final class Writability {
    private static final Set<String> PLAIN_WRITES = Set.of(Action.COMMIT, Action.DELTA_COMMIT, Action.REPLACE_COMMIT);
    /** The bucket index puts a bucket's number where a file id has the first part of its UUID. */
    private static final Pattern BUCKET_FILE_ID = Pattern.compile("0000\\d{4}-.*");

    private Writability() {}

    static void check(TableState state, TableShape shape, WriteSettings settings) {
        TableConfig config = state.config();
        String table = shape.name();
        refuseIf(
                config.hasLegacyLayout(),
                table,
                "has the table version " + config.version() + ", and only versions 8 and 9 are written");

        refuseIf(
                state.shape(state.view()).evolvesOnRead(),
                table,
                "tracks its columns by id (hoodie.schema.on.read.enable)");
        refuseIf(!config.hasMetaColumns(), table, "stores no record keys (hoodie.populate.meta.fields=false)");
        refuseIf(shape.key().isEmpty() && !config.generatesKeys(), table, "has no record key of top-level columns");
        refuseIf(!config.hasPlainKeyGenerator(), table, "has the key generator " + config.keyGenerator());
        refuseIf(
                config.customMerging().isPresent(),
                table,
                "merges by " + config.customMerging().orElse(""));
        refuseIf(
                shape.schema().indexOf(MetaColumns.IS_DELETED) >= 0, table, "has the column " + MetaColumns.IS_DELETED);
        refuseIf(
                config.get("hoodie.index.type").orElse("").matches(".*(BUCKET|GLOBAL|RECORD).*"),
                table,
                "has the index " + config.get("hoodie.index.type").orElse(""));
        for (String setting : List.of(
                TableConfig.DROPS_PARTITION_COLUMNS,
                "hoodie.table.cdc.enabled",
                "hoodie.allow.operation.metadata.field",
                "hoodie.table.multiple.base.file.formats.enable",
                "hoodie.partition.metafile.use.base.format",
                "hoodie.datasource.write.slash.separated.date.partitioning")) {
            refuseIf(config.isSet(setting), table, "has " + setting + "=true");
        }
        for (FieldPath field : shape.ordering()) {
            refuseIf(
                    field.leaf().type().kind().isNested(),
                    table,
                    "is ordered by the nested value " + field.leaf().name());
        }
        List<String> indexes = MetadataTable.chosenIndexes(config);
        refuseIf(
                !indexes.isEmpty() && !settings.dropsIndexes(),
                table,
                "has indexes that the change would invalidate: " + String.join(", ", indexes) + ". Connect with "
                        + WriteSettings.DROP_INDEXES + "=true to drop them");

        Set<String> completed = state.timeline().actions().stream()
                .filter(Action::isCompleted)
                .map(Action::time)
                .collect(Collectors.toSet());
        for (Action action : state.timeline().actions()) {
            boolean harmless = completed.contains(action.time())
                    || PLAIN_WRITES.contains(action.kind())
                    || action.kind().equals("clean");
            refuseIf(
                    !harmless,
                    table,
                    "has the pending " + action.kind() + " " + action.time() + ", which Hudi must finish first");
        }
    }

    static void checkIndex(String table, List<FileSlice> slices) {
        refuseIf(
                !slices.isEmpty()
                        && slices.stream()
                                .allMatch(slice -> BUCKET_FILE_ID
                                        .matcher(slice.group().fileId())
                                        .matches()),
                table,
                "has a bucket index");
    }

    static void refuseIf(boolean condition, String table, String reason) {
        if (condition) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED, "The Hudi table " + table + " cannot be changed: it " + reason);
        }
    }
}
