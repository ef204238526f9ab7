package io.lakehouse.storage.plain.folder;

import static java.util.stream.Collectors.joining;

import io.lakehouse.storage.adoption.Adoption;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.Listing;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.StoredObject;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.table.TableDefinition;
import io.lakehouse.storage.table.TableFormat;
import io.lakehouse.storage.table.TablePlace;
import io.lakehouse.storage.work.WorkContext;
import io.lakehouse.storage.write.WriteSession;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** CONVERT TO: makes a folder of Parquet files a table, by writing metadata beside them. */
public final class FolderConversion {
    /** A path within the metadata of a table of any format. */
    private static final Pattern TABLE_METADATA =
            Pattern.compile("(.*/)?(_delta_log/\\d|\\.hoodie/|(view-)?metadata/[^/]*\\.metadata\\.json).*");

    private static final String STREAM_LOG = "_spark_metadata";

    private final ObjectStore store;
    private final String directory;
    private final List<TableFormat> formats;

    /** The formats are all that there are, to recognise tables by. */
    public FolderConversion(ObjectStore store, String folder, List<TableFormat> formats) {
        this.store = store;
        this.directory = store.canonical(folder);
        this.formats = formats;
    }

    /** Returns the number of rows. */
    public long convertTo(String formatName, WorkContext work) {
        TableFormat format = formats.stream()
                .filter(candidate -> candidate.name().equals(formatName) && candidate.adoptsFiles())
                .findFirst()
                .orElseThrow(() -> Adoption.refusal("only "
                        + formats.stream()
                                .filter(TableFormat::adoptsFiles)
                                .map(TableFormat::name)
                                .collect(joining(" and "))
                        + " tables can adopt files"));
        if (!store.isDirectory(directory)) {
            throw new LakehouseException(ErrorCode.FILE_NOT_FOUND, "there is no such directory");
        }
        checkOutsideTables();
        if (!store.isRemote(directory)) {
            checkNoLinks(directory);
        }
        Snapshot folder = new ParquetFolder(store, directory, dataFiles(format));
        Adoption adoption = Adoption.converting(folder, store, work);
        TableDefinition definition = new TableDefinition(
                Optional.of(formatName),
                folder.schema(),
                folder.partitioning(),
                List.of(),
                Optional.empty(),
                Map.of(),
                List.of(),
                Optional.of(adoption));
        TablePlace place = new TablePlace(Locations.name(directory), store, directory);
        try (WriteSession session = format.stageCreate(place, definition)) {
            work.checkCancelled();
            session.commit();
        }
        return adoption.rowCount();
    }

    /** Two tables over the same files would delete each other's. */
    private void checkOutsideTables() {
        if (isTable(directory)) {
            throw new LakehouseException(
                    ErrorCode.ALREADY_EXISTS, "it is already a table. SHALLOW CLONE gives it another format");
        }
        try {
            String parent = Locations.parent(directory);
            for (; parent.length() > 1 && !parent.endsWith("/"); parent = Locations.parent(parent)) {
                if (isTable(parent)) {
                    throw Adoption.refusal(
                            "it lies within the table at " + parent + ". SHALLOW CLONE gives that another format");
                }
            }
        } catch (LakehouseException e) {
            // What lies above the directories that may be read is no table of this warehouse.
            if (e.code() != ErrorCode.ACCESS_DENIED) {
                throw e;
            }
        }
    }

    /** A recursive listing leaves symbolic links out, so their rows would be missing from the table. */
    private void checkNoLinks(String parent) {
        Listing listing = store.list(parent);
        Stream.concat(listing.files().stream().map(StoredObject::name), listing.directories().stream())
                .filter(name -> !isHidden(name))
                .map(name -> Locations.child(parent, name))
                .filter(child -> !store.canonical(child).equals(child))
                .findFirst()
                .ifPresent(link -> {
                    throw Adoption.refusal(
                            link + " is a symbolic link. Put what it leads to in its place, or remove it");
                });
        listing.directories().stream()
                .filter(name -> !isHidden(name))
                .forEach(name -> checkNoLinks(Locations.child(parent, name)));
    }

    private boolean isTable(String location) {
        return formats.stream().anyMatch(format -> format.recognises(store, location));
    }

    /** Every file that is not hidden, whatever its name: VACUUM would delete any that was left out. */
    private List<StoredObject> dataFiles(TableFormat format) {
        List<StoredObject> files = new ArrayList<>();
        for (StoredObject file : store.listRecursively(directory)) {
            String path =
                    file.location().substring(Locations.child(directory, "").length());
            if (TABLE_METADATA.matcher(path).matches()) {
                throw Adoption.refusal(
                        "it holds another table, to which " + path + " belongs. Move that table out first");
            }
            if (path.startsWith(STREAM_LOG + "/")) {
                throw Adoption.refusal("a Spark stream wrote it, and may have left files that it never committed."
                        + " Remove those that " + STREAM_LOG + " does not list, and then that directory");
            }
            boolean isFromEarlierAttempt = path.startsWith("metadata/") && format.isRemnant(path);
            if (file.length() > 0 && !isHidden(path) && !isFromEarlierAttempt) {
                files.add(file);
            }
        }
        if (files.isEmpty()) {
            throw new LakehouseException(ErrorCode.FILE_NOT_FOUND, "it holds no Parquet file");
        }
        files.sort(Comparator.comparing(StoredObject::location));
        return files;
    }

    private static boolean isHidden(String path) {
        return Arrays.stream(path.split("/", -1))
                .anyMatch(name -> name.startsWith(".") || (name.startsWith("_") && !name.contains("=")));
    }
}
