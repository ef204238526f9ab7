package io.lakehouse.storage.hudi.write;

import io.lakehouse.storage.avro.AvroRecordEncoder;
import io.lakehouse.storage.commit.CommitLoop;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.hudi.commit.HeldLock;
import io.lakehouse.storage.hudi.commit.PendingInstant;
import io.lakehouse.storage.hudi.commit.TableLock;
import io.lakehouse.storage.hudi.config.TableConfig;
import io.lakehouse.storage.hudi.config.TableShape;
import io.lakehouse.storage.hudi.scan.HudiSnapshot;
import io.lakehouse.storage.hudi.scan.TableCaches;
import io.lakehouse.storage.hudi.scan.TableState;
import io.lakehouse.storage.hudi.timeline.Timeline;
import io.lakehouse.storage.hudi.timeline.WriteStat;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.table.TablePlace;
import io.lakehouse.storage.work.WorkContext;
import io.lakehouse.storage.write.Isolation;
import io.lakehouse.storage.write.Write;
import io.lakehouse.storage.write.WriteKind;
import io.lakehouse.storage.write.WriteSession;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A transaction on a Hudi table. All its statements write under one instant. */
public final class HudiSession implements WriteSession {
    private final TableState base;
    private final HudiSnapshot committed;
    private final Isolation isolation;
    private final WriteSettings settings;
    private final TableLock lock;
    private final PendingCommit pending;
    private final Set<Filter> reads = ConcurrentHashMap.newKeySet();
    private final Set<WriteKind> kinds = EnumSet.noneOf(WriteKind.class);
    private @Nullable KeyGenerator generator;
    private boolean createsTable;

    /** The operation of a commit that gives the table a schema or all its rows anew, and so tolerates no rival. */
    private @Nullable String redefinition;

    /** {@code committed} has the slices of {@code base}, and the schema that the commit will record. */
    public HudiSession(TableState base, HudiSnapshot committed, Isolation isolation, WriteSettings settings) {
        this.base = base;
        this.committed = committed;
        this.isolation = isolation;
        this.settings = settings;
        this.lock = new TableLock(base.place(), settings.environment());
        this.pending = new PendingCommit(base, committed, lock);
    }

    /** A session whose commit creates the table. */
    public static HudiSession creating(
            TablePlace place, TableConfig config, TableCaches cache, WriteSettings settings) {
        Timeline found = Timeline.load(place, config, cache.timelines());
        if (!found.commits().isEmpty() && !PendingInstant.isUnfinishedCreation(place, config, found)) {
            throw alreadyExists(place);
        }
        TableState state = new TableState(place, config, Timeline.empty(place, config, cache.timelines()), cache);
        HudiSession session = new HudiSession(state, state.snapshot(state.view()), Isolation.SNAPSHOT, settings);
        session.createsTable = true;
        session.keyGenerator(WorkContext.serial());
        return session;
    }

    /** A session whose commit records a schema, whether or not any row changes. */
    static HudiSession redefining(TableState base, TableShape shape, String operation, WriteSettings settings) {
        HudiSnapshot snapshot = base.snapshot(base.view()).withShape(shape);
        HudiSession session = new HudiSession(base, snapshot, Isolation.SNAPSHOT, settings);
        session.redefinition = operation;
        session.checkWritable();
        return session;
    }

    static LakehouseException alreadyExists(TablePlace place) {
        return new LakehouseException(ErrorCode.ALREADY_EXISTS, "Table " + place.name() + " already exists");
    }

    PendingCommit pending() {
        return pending;
    }

    @Override
    public Snapshot snapshot() {
        return new RecordingSnapshot(pending.snapshot(), reads::add);
    }

    @Override
    public Write begin(WriteKind kind, WorkContext context) {
        KeyGenerator keys = keyGenerator(context);
        kinds.add(kind);
        if (kind == WriteKind.OVERWRITE) {
            pending.preferReplacing();
        }
        return new KeyedWrite(pending, keys, reads::add, context);
    }

    private KeyGenerator keyGenerator(WorkContext context) {
        if (generator == null) {
            checkWritable();
            generator = KeyGenerator.of(pending.snapshot(), context);
        }
        return generator;
    }

    private void checkWritable() {
        Writability.check(base, committed.shape(), settings);
        Writability.checkIndex(committed.name(), committed.slices().get());
        AvroRecordEncoder.check(committed.shape().avroSchema());
    }

    @Override
    public boolean hasChanges() {
        return createsTable || needsInstant();
    }

    private boolean needsInstant() {
        return redefinition != null || !pending.isEmpty();
    }

    @Override
    public Runnable savepoint() {
        return pending.savepoint();
    }

    @Override
    public void commit() {
        try (pending) {
            if (needsInstant()) {
                pending.prepare();
            }
            if (hasChanges()) {
                lock.run(createsTable ? this::createTable : this::publish);
            }
        }
    }

    private void publish(HeldLock held) {
        TablePlace place = base.place();
        if (!TableConfig.existsIn(place.store(), place.location())) {
            throw PendingInstant.conflict(place, "it has been dropped or renamed");
        }
        TableState now = base.reloadUnderLock();
        Writability.check(now, committed.shape(), settings);
        check(new RivalCommits(base, committed, now));
        pending.publish(now, operation(), held, () -> {});
    }

    /** The settings come last, since they make the directory a table, which must have its first rows by then. */
    private void createTable(HeldLock held) {
        TablePlace place = base.place();
        TableConfig config = base.config();
        Timeline timeline = PendingInstant.loadWithoutFailedCreation(
                place, config, base.cache().timelines());
        if (TableConfig.existsIn(place.store(), place.location())
                || !timeline.commits().isEmpty()) {
            throw alreadyExists(place);
        }
        place.store().createDirectory(Locations.child(place.location(), config.timelineDirectory()));
        Runnable creation = () ->
                new CommitLoop(lock.environment()).commit(place.name(), () -> new FirstSettings(place, config, held));
        if (needsInstant()) {
            pending.publish(new TableState(place, config, timeline, base.cache()), operation(), held, creation);
        } else {
            creation.run();
        }
    }

    private void check(RivalCommits rivals) {
        if (redefinition != null) {
            rivals.checkNone();
        }
        rivals.checkUntouched(
                Stream.concat(pending.files().stream().map(WriteStat::group), pending.replaced().stream()));
        if (isolation == Isolation.SERIALIZABLE && !reads.isEmpty()) {
            rivals.checkUnread(Filter.or(List.copyOf(reads)));
        }
        if (!base.config().generatesKeys()) {
            rivals.checkKeysDistinct(
                    pending.files().stream().filter(stat -> stat.inserts() > 0).toList());
        }
    }

    private String operation() {
        if (redefinition != null) {
            return redefinition;
        }
        if (kinds.size() > 1) {
            return "UPSERT";
        }
        return switch (kinds.iterator().next()) {
            case OPTIMIZE -> pending.replaced().isEmpty() ? "COMPACT" : "CLUSTER";
            case OVERWRITE -> "INSERT_OVERWRITE";
            case DELETE -> "DELETE";
            case INSERT -> base.config().generatesKeys() ? "INSERT" : "UPSERT";
            case UPDATE, MERGE -> "UPSERT";
        };
    }

    @Override
    public void close() {
        pending.close();
    }
}
