package io.lakehouse.storage.hudi.write;

import io.lakehouse.storage.commit.Attempt;
import io.lakehouse.storage.hudi.commit.HeldLock;
import io.lakehouse.storage.hudi.config.TableConfig;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.table.TablePlace;

/** Writes the settings of a new table, which is the step that creates it. The lock keeps other creators away. */
record FirstSettings(TablePlace place, TableConfig config, HeldLock held) implements Attempt {
    @Override
    public boolean publish() {
        held.confirm();
        if (!put()) {
            throw HudiSession.alreadyExists(place);
        }
        return true;
    }

    /** A write that never arrived is sent again. */
    @Override
    public Outcome resolve() {
        held.confirm();
        put();
        return Outcome.COMMITTED;
    }

    private boolean put() {
        return place.store().putIfAbsent(Locations.child(place.location(), TableConfig.FILE), config.toBytes());
    }
}
