package io.lakehouse.storage.hudi;

import io.lakehouse.storage.hudi.config.TableConfig;
import io.lakehouse.storage.hudi.scan.TableState;
import io.lakehouse.storage.hudi.timeline.TimelineCache;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.table.Table;
import io.lakehouse.storage.table.TableDefinition;
import io.lakehouse.storage.table.TableFormat;
import io.lakehouse.storage.table.TablePlace;
import io.lakehouse.storage.write.WriteSession;

/** Hudi tables of the table versions 6, 8 and 9. */
public final class HudiFormat implements TableFormat {
    static final String NAME = "hudi";

    private final TimelineCache cache = new TimelineCache();

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public boolean recognises(ObjectStore store, String location) {
        return TableConfig.existsIn(store, location);
    }

    @Override
    public Table open(TablePlace place) {
        return new HudiTable(TableState.load(place, cache));
    }

    @Override
    public WriteSession stageCreate(TablePlace place, TableDefinition definition) {
        throw HudiTable.unsupported(place, "Creating");
    }
}
