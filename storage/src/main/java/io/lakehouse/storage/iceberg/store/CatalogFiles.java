package io.lakehouse.storage.iceberg.store;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.iceberg.location.OutputFiles;
import io.lakehouse.storage.iceberg.metadata.MetadataWriter;
import io.lakehouse.storage.iceberg.metadata.TableMetadata;
import io.lakehouse.storage.iceberg.metadata.TableProperties;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.json.Json;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The metadata files of a table that a catalog keeps track of, named {@code 00001-<uuid>.metadata.json}. */
public final class CatalogFiles {
    private static final String SUFFIX = ".metadata.json";
    private static final Pattern NUMBERED = Pattern.compile("v?(\\d{1,9})[-.].*");

    private CatalogFiles() {}

    public static TableMetadata read(ObjectStore store, String file) {
        return ParsedFiles.parse(file, store.readAll(file));
    }

    /** Writes the file that follows {@code previous}, and returns its location. */
    public static String write(OutputFiles files, @Nullable String previous, TableMetadata metadata) {
        byte[] content = MetadataWriter.write(metadata);
        boolean gzip = TableProperties.METADATA_CODEC.of(metadata).equals("gzip");
        byte[] stored = gzip ? DirectoryAttempt.compress(content) : content;
        String file = files.writeMetadata(prefixAfter(previous), gzip ? ".gz" + SUFFIX : SUFFIX, stored);
        ParsedFiles.written(file, stored, metadata);
        return file;
    }

    /** The name of the file that follows {@code previous}. */
    public static String nameAfter(@Nullable String previous, UUID uuid) {
        return prefixAfter(previous) + uuid + SUFFIX;
    }

    private static String prefixAfter(@Nullable String previous) {
        Matcher name = NUMBERED.matcher(previous == null ? "" : Locations.name(previous));
        return String.format(Locale.ROOT, "%05d-", name.matches() ? Integer.parseInt(name.group(1)) + 1 : 0);
    }

    public static boolean isMetadataFile(String location) {
        return location.endsWith(SUFFIX) || location.endsWith(SUFFIX + ".gz");
    }

    /** The location itself if it is a metadata file, and otherwise the newest such file of the table there. */
    public static String find(ObjectStore store, String location) {
        if (isMetadataFile(location)) {
            return location;
        }
        return DirectoryMetadataStore.versionsOf(store, location)
                .newest()
                .orElseThrow(() ->
                        new LakehouseException(ErrorCode.FILE_NOT_FOUND, "There is no Iceberg table at " + location));
    }

    /**
     * Whether the table's directory holds metadata of another table or view, or commits to this one that its catalog
     * has not seen. Other engines create a table where one of the same name was renamed or dropped, and a table that
     * was registered may still be written through its directory. Reads every file that the table's own log does not
     * name.
     */
    public static boolean sharesDirectory(ObjectStore store, StoredMetadata stored) {
        TableMetadata metadata = stored.metadata();
        Set<String> own = new HashSet<>();
        own.add(Locations.name(requireNonNull(stored.file())));
        metadata.metadataLog().forEach(entry -> own.add(Locations.name(entry.location())));
        return store.list(Locations.child(metadata.location(), DirectoryMetadataStore.DIRECTORY)).files().stream()
                .filter(file -> isMetadataFile(file.location()) && !own.contains(file.name()))
                .anyMatch(file -> isOfAnother(store, file.location(), metadata));
    }

    private static boolean isOfAnother(ObjectStore store, String file, TableMetadata metadata) {
        try {
            JsonNode other = Json.parse(store.readAll(file));
            long firstLogged = metadata.metadataLog().isEmpty()
                    ? metadata.lastUpdatedMillis()
                    : metadata.metadataLog().get(0).timestampMillis();
            // A numbered file is always a commit. The log would name it if it were one of ours and this recent.
            boolean isUnseenCommit = VersionedDirectory.isNumbered(file)
                    && other.path("last-updated-ms").asLong() > firstLogged;
            return isUnseenCommit || !other.path("table-uuid").asText().equalsIgnoreCase(metadata.uuid());
        } catch (LakehouseException e) {
            // A lost commit's file may vanish, and a crashed one's be cut short.
            if (e.code() != ErrorCode.FILE_NOT_FOUND && e.code() != ErrorCode.CORRUPT_DATA) {
                throw e;
            }
            return false;
        }
    }
}
