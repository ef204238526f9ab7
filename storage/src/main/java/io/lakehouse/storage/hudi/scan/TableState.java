package io.lakehouse.storage.hudi.scan;

import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.hudi.config.TableConfig;
import io.lakehouse.storage.hudi.config.TableShape;
import io.lakehouse.storage.hudi.slice.TableView;
import io.lakehouse.storage.hudi.timeline.Action;
import io.lakehouse.storage.hudi.timeline.CommitMetadata;
import io.lakehouse.storage.hudi.timeline.InstantTimes;
import io.lakehouse.storage.hudi.timeline.Timeline;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.table.Table;
import io.lakehouse.storage.table.TablePlace;
import io.lakehouse.storage.table.Version;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A table's settings and timeline as they were when it was loaded, and the versions that they give. */
public record TableState(TablePlace place, TableConfig config, Timeline timeline, TableCaches cache) {
    /** The timeline is read before any data file is listed, so every file that it commits is there to be found. */
    public static TableState load(TablePlace place, TableCaches cache) {
        TableConfig config = TableConfig.load(place);
        return new TableState(place, config, Timeline.load(place, config, cache.timelines()), cache);
    }

    /** The table as it is now, for the holder of its lock. */
    public TableState reloadUnderLock() {
        TableConfig present = TableConfig.load(place);
        return new TableState(place, present, Timeline.loadUnderLock(place, present, cache.timelines()), cache);
    }

    /** The newest version. */
    public TableView view() {
        return TableView.newest(place, config, timeline, cache.slices());
    }

    public TableView view(Version version) {
        String wanted;
        Stream<Action> commits = timeline.commits().stream();
        if (version instanceof Version.AsOf asOf) {
            wanted = "at or before " + asOf.time();
            commits = commits.filter(commit -> completedAt(commit)
                    .filter(time -> !time.isAfter(asOf.time()))
                    .isPresent());
        } else {
            String time = version instanceof Version.Id id ? Long.toString(id.id()) : ((Version.Named) version).name();
            if (time.equals(Table.MAIN_BRANCH)) {
                return view();
            }
            wanted = "'" + time + "'";
            commits = commits.filter(commit -> commit.time().equals(time));
        }
        Action found = commits.max(Comparator.comparing(Action::time))
                .orElseThrow(() -> new LakehouseException(
                        ErrorCode.VERSION_NOT_FOUND,
                        "Table " + place.name() + " has no completed instant " + wanted + " on its active timeline"));
        TableView view = new TableView(place, config, timeline, found.time());
        return version instanceof Version.AsOf asOf
                ? view.completedBy(InstantTimes.format(asOf.time(), config.zone()))
                : view;
    }

    public Optional<Instant> completedAt(Action commit) {
        return InstantTimes.parse(commit.lastTime(), config.zone());
    }

    public HudiSnapshot snapshot(TableView view) {
        return new HudiSnapshot(place.store(), shape(view), view::slices, view::includes, cache.merges());
    }

    /** With the schema of the last commit to complete that has one, or else that with which the table was created. */
    public TableShape shape(TableView view) {
        List<Action> newestFirst = view.commits().stream()
                .sorted(Comparator.comparing(Action::lastTime).reversed())
                .toList();
        Optional<Action> source = newestFirst.stream()
                .filter(commit -> timeline.metadata(commit).schema().isPresent())
                .findFirst();
        String file = source.map(commit -> commit.file().location())
                .orElse(Locations.child(place.location(), TableConfig.FILE));
        String schema = source.flatMap(commit -> timeline.metadata(commit).schema())
                .or(() -> config.get(TableConfig.CREATE_SCHEMA))
                .orElseThrow(() -> TableConfig.unreadableSetting(place.name(), "has no schema yet"));
        TableShape shape = Damage.locating(file, () -> TableShape.of(place.name(), config, schema));
        // Compaction and clustering do not always record the ids, but any other commit of such a table does.
        return newestFirst.stream()
                .map(timeline::metadata)
                .filter(commit ->
                        commit.schemaWithIds().isPresent() || (commit.schema().isPresent() && !commit.onlyRearranges()))
                .findFirst()
                .flatMap(CommitMetadata::schemaWithIds)
                .map(ids -> shape.withStoredNames(new SchemaHistory(place, timeline, shape.schema(), ids)))
                .orElse(shape);
    }
}
