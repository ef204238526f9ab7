package io.lakehouse.storage.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.iceberg.schema.ReservedFields;
import io.lakehouse.storage.io.LocalObjectStore;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.scan.Scan;
import io.lakehouse.storage.scan.ScanRequest;
import io.lakehouse.storage.scan.Scans;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.table.Table;
import io.lakehouse.storage.table.TableChange;
import io.lakehouse.storage.table.TableDefinition;
import io.lakehouse.storage.table.TablePlace;
import io.lakehouse.storage.table.Version;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.upkeep.Optimize;
import io.lakehouse.storage.upkeep.Vacuum;
import io.lakehouse.storage.work.WorkContext;
import io.lakehouse.storage.write.Clustering;
import io.lakehouse.storage.write.Isolation;
import io.lakehouse.storage.write.WriteSession;
import io.lakehouse.storage.write.Writes;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One table in a directory, loaded afresh for every step as a statement would load it. */
final class TestTable {
    final SkippingEnvironment environment = new SkippingEnvironment();
    private final IcebergFormat format = new IcebergFormat(environment);
    private final TablePlace place;

    TestTable(Path directory) {
        this(directory, new LocalObjectStore());
    }

    TestTable(Path directory, ObjectStore store) {
        place = new TablePlace("main.t", store, Locations.of(directory));
    }

    /** The table of {@link Writes}, whose deletes all work in one mode. */
    TestTable create(int formatVersion, String mode) {
        return create(Writes.partitioned(Map.of(
                "format-version",
                Integer.toString(formatVersion),
                "write.delete.mode",
                mode,
                "write.update.mode",
                mode)));
    }

    TestTable create() {
        return create(Writes.partitioned(Map.of()));
    }

    TestTable create(TableDefinition definition) {
        Writes.commit(stageCreate(definition), session -> {});
        return this;
    }

    WriteSession stageCreate(TableDefinition definition) {
        return format.stageCreate(place, definition);
    }

    String location() {
        return place.location();
    }

    Path metadataFile(String name) {
        return Path.of(location(), "metadata", name);
    }

    Table load() {
        return format.open(place);
    }

    WriteSession session() {
        return load().openSession(Table.MAIN_BRANCH, Isolation.SERIALIZABLE);
    }

    void insert(int... ids) {
        insert(Writes.rows(ids));
    }

    void insert(List<List<Object>> rows) {
        Writes.commit(session(), session -> Writes.insert(session, rows));
    }

    void delete(Integer... ids) {
        Writes.commit(session(), session -> Writes.delete(session, Filter.in(Writes.ID, List.of(ids))));
    }

    void setAmount(int id, int amount) {
        Writes.commit(session(), session -> Writes.setAmount(session, Filter.equal(Writes.ID, id), amount));
    }

    void alter(TableChange... changes) {
        load().alter(List.of(changes));
    }

    void set(String key, String value) {
        alter(new TableChange.SetProperties(Map.of(key, value)));
    }

    void optimize() {
        Optimize.run(load(), Table.MAIN_BRANCH, Filter.TRUE, new Clustering.AsWritten(), WorkContext.serial());
    }

    /** Lets a day pass, and keeps no version or orphan from before then. */
    Vacuum.Result vacuum() {
        environment.advance(Duration.ofDays(1));
        return Vacuum.run(load(), new Vacuum.Options(Duration.ZERO, false, false), environment);
    }

    List<List<Object>> rows() {
        return Scans.rows(load().snapshot());
    }

    List<Object> ids() {
        return ids(load().snapshot());
    }

    List<Object> ids(Version version) {
        return ids(load().snapshot(version));
    }

    static List<Object> ids(Snapshot snapshot) {
        return Scans.rows(snapshot).stream().map(row -> row.get(0)).toList();
    }

    /** One column of a metadata table. */
    List<Object> inspect(String table, String column) {
        Snapshot snapshot = load().metadataTable(table, Optional.empty());
        return Scans.rows(snapshot).stream()
                .map(row -> row.get(snapshot.schema().indexOf(column)))
                .toList();
    }

    /** The versions that have been current, oldest first. */
    List<Version> history() {
        return inspect("history", "version").stream()
                .<Version>map(id -> new Version.Id((Long) id))
                .toList();
    }

    /** Each row with its row id and the sequence number of its last update. */
    List<List<Object>> lineage() {
        Snapshot snapshot = load().snapshot();
        List<Field> columns = List.of(Writes.ID, ReservedFields.ROW_ID, ReservedFields.LAST_UPDATED_SEQUENCE_NUMBER);
        return Scans.rows(Scan.read(new ScanRequest(snapshot, columns, Filter.TRUE)));
    }

    /** Checks that we read these rows, and that Apache's library reads the same. */
    void assertBothRead(Integer... ids) {
        assertThat(ids()).containsExactlyInAnyOrder((Object[]) ids);
        assertReferenceAgrees();
    }

    void assertReferenceAgrees() {
        // The library leaves the columns that it needed for deletes at the end of a row.
        int width = load().snapshot().schema().size();
        assertThat(Reference.rows(location()).stream().map(row -> row.subList(0, width)))
                .containsExactlyInAnyOrderElementsOf(rows());
    }
}
