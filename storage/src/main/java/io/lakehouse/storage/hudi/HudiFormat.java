package io.lakehouse.storage.hudi;

import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.hudi.config.NewTable;
import io.lakehouse.storage.hudi.config.TableConfig;
import io.lakehouse.storage.hudi.scan.TableCaches;
import io.lakehouse.storage.hudi.scan.TableState;
import io.lakehouse.storage.hudi.write.HudiSession;
import io.lakehouse.storage.hudi.write.WriteSettings;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.table.Table;
import io.lakehouse.storage.table.TableDefinition;
import io.lakehouse.storage.table.TableFormat;
import io.lakehouse.storage.table.TablePlace;
import io.lakehouse.storage.write.WriteSession;
import java.util.Map;
import java.util.regex.Pattern;

/** Hudi tables of the table versions 6, 8 and 9. */
public final class HudiFormat implements TableFormat {
    static final String NAME = "hudi";

    /** What a session may write before the table exists. */
    private static final Pattern OWN_FILE = Pattern.compile(
            "\\.hoodie/(\\.locks/lakehouse.*|\\.temp/.*|timeline/.*\\.(requested|inflight|\\w*commit))"
                    + "|(.*/)?\\.[-\\p{XDigit}]{36}\\.tmp"
                    + "|(.*/)?(\\.hoodie_partition_metadata|\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}-0_\\d+-0-0_\\d+\\.parquet)");

    private final WriteSettings settings;
    private final TableCaches cache = TableCaches.SHARED;

    public HudiFormat(Environment environment) {
        this(environment, Map.of());
    }

    /** Takes the options of a connection. */
    public HudiFormat(Environment environment, Map<String, String> options) {
        this.settings = new WriteSettings(environment, Boolean.parseBoolean(options.get(WriteSettings.DROP_INDEXES)));
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public boolean recognises(ObjectStore store, String location) {
        return TableConfig.existsIn(store, location);
    }

    @Override
    public boolean isRemnant(String relativePath) {
        return OWN_FILE.matcher(relativePath).matches();
    }

    @Override
    public Table open(TablePlace place) {
        return new HudiTable(TableState.load(place, cache), settings);
    }

    @Override
    public WriteSession stageCreate(TablePlace place, TableDefinition definition) {
        return HudiSession.creating(place, NewTable.configOf(place, definition), cache, settings);
    }
}
