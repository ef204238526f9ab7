package io.lakehouse.storage.hudi.write;

import io.lakehouse.storage.avro.AvroRecordEncoder;
import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.hudi.commit.PendingInstant;
import io.lakehouse.storage.hudi.commit.TableLock;
import io.lakehouse.storage.hudi.config.TableConfig;
import io.lakehouse.storage.hudi.scan.HudiSnapshot;
import io.lakehouse.storage.hudi.scan.TableState;
import io.lakehouse.storage.hudi.timeline.Timeline;
import io.lakehouse.storage.hudi.timeline.TimelineCache;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.table.TablePlace;
import io.lakehouse.storage.work.WorkContext;
import io.lakehouse.storage.write.Isolation;
import io.lakehouse.storage.write.Write;
import io.lakehouse.storage.write.WriteKind;
import io.lakehouse.storage.write.WriteSession;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A transaction on a Hudi table. All its statements write under one instant. */
public final class HudiSession implements WriteSession {
    private final TableState base;
    private final HudiSnapshot committed;
    private final Isolation isolation;
    private final TableLock lock;
    private final PendingCommit pending;
    private final Set<Filter> reads = ConcurrentHashMap.newKeySet();
    private final Set<WriteKind> kinds = new HashSet<>();
    private boolean createsTable;

    public HudiSession(TableState base, HudiSnapshot committed, Isolation isolation, Environment environment) {
        this.base = base;
        this.committed = committed;
        this.isolation = isolation;
        this.lock = new TableLock(base.place(), environment);
        this.pending = new PendingCommit(base, committed, lock);
    }

    /** A session whose commit creates the table. */
    public static HudiSession creating(
            TablePlace place, TableConfig config, TimelineCache cache, Environment environment) {
        TableState state = new TableState(place, config, Timeline.load(place, config, cache), cache);
        if (!state.timeline().commits().isEmpty()) {
            throw alreadyExists(place);
        }
        HudiSession session = new HudiSession(state, state.snapshot(state.view()), Isolation.SNAPSHOT, environment);
        session.createsTable = true;
        session.checkWritable();
        return session;
    }

    private static LakehouseException alreadyExists(TablePlace place) {
        return new LakehouseException(ErrorCode.ALREADY_EXISTS, "Table " + place.name() + " already exists");
    }

    @Override
    public Snapshot snapshot() {
        return new RecordingSnapshot(pending.snapshot(), reads::add);
    }

    @Override
    public Write begin(WriteKind kind, WorkContext context) {
        KeyGenerator generator = checkWritable();
        kinds.add(kind);
        return new KeyedWrite(pending, generator, reads::add, context);
    }

    private KeyGenerator checkWritable() {
        Writability.check(base, committed.shape());
        Writability.checkIndex(committed.name(), committed.slices().get());
        AvroRecordEncoder.check(committed.shape().avroSchema());
        return KeyGenerator.of(committed);
    }

    @Override
    public boolean hasChanges() {
        return createsTable || !pending.files().isEmpty();
    }

    @Override
    public Runnable savepoint() {
        return pending.savepoint();
    }

    @Override
    public void commit() {
        try (pending) {
            if (hasChanges()) {
                lock.run(this::publish);
            }
        }
    }

    private void publish() {
        TablePlace place = base.place();
        if (createsTable) {
            // The settings come first: a completed instant without them could end up in a later table of this name.
            if (!place.store()
                    .putIfAbsent(
                            Locations.child(place.location(), TableConfig.FILE),
                            base.config().toBytes())) {
                throw alreadyExists(place);
            }
            place.store()
                    .createDirectory(
                            Locations.child(place.location(), base.config().timelineDirectory()));
        } else if (!TableConfig.existsIn(place.store(), place.location())) {
            throw PendingInstant.conflict(place, "it has been dropped or renamed");
        }
        TableState now = TableState.load(place, base.cache());
        Writability.check(now, committed.shape());
        RivalCommits.check(
                base,
                now,
                pending.files(),
                isolation == Isolation.SERIALIZABLE ? Filter.or(List.copyOf(reads)) : Filter.FALSE);
        pending.publish(now, operation());
    }

    private String operation() {
        if (kinds.equals(Set.of(WriteKind.OPTIMIZE))) {
            return "COMPACT";
        }
        return kinds.equals(Set.of(WriteKind.DELETE)) ? "DELETE" : "UPSERT";
    }

    @Override
    public void close() {
        pending.close();
    }
}
