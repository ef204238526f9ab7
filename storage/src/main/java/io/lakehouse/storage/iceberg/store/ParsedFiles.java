package io.lakehouse.storage.iceberg.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.lakehouse.storage.cache.SharedCaches;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.iceberg.metadata.MetadataReader;
import io.lakehouse.storage.iceberg.metadata.TableMetadata;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.json.Json;
import io.lakehouse.storage.type.Bytes;
import java.util.Arrays;
import java.util.Optional;

/**
 * The metadata file of each table that was parsed or written last. Unlike other files these do come back under the
 * same name, when a table is dropped and made again, so an entry counts only if the bytes are the same.
 */
final class ParsedFiles {
    private static final long MAX_BYTES =
            Math.min(128L << 20, Runtime.getRuntime().maxMemory() / 16);
    private static final int BYTES_PER_TABLE = 8 << 10;
    private static final int BYTES_PER_SNAPSHOT = 4 << 10;

    private static final Cache<String, Parsed> BY_DIRECTORY = SharedCaches.register(
            Caffeine.newBuilder()
                    .executor(Runnable::run)
                    .maximumWeight(MAX_BYTES)
                    .<String, Parsed>weigher((directory, parsed) -> parsed.weight())
                    .build(),
            Locations::parent);

    private ParsedFiles() {}

    private record Parsed(String file, Bytes content, TableMetadata metadata, boolean writtenHere) {
        int weight() {
            long parsed = BYTES_PER_TABLE
                    + (long) BYTES_PER_SNAPSHOT * metadata.snapshots().size();
            return (int) Math.min(MAX_BYTES, content.length() + parsed);
        }
    }

    static TableMetadata parse(String file, byte[] content) {
        Parsed known = BY_DIRECTORY.getIfPresent(Locations.parent(file));
        if (known != null && Arrays.equals(known.content().array(), content)) {
            return known.metadata();
        }
        try {
            JsonNode json = Json.parse(content);
            if (json.has("view-uuid")) {
                throw new LakehouseException(ErrorCode.UNSUPPORTED, "this is a view that a catalog owns, not a table");
            }
            TableMetadata metadata = MetadataReader.read(json);
            BY_DIRECTORY.put(Locations.parent(file), new Parsed(file, new Bytes(content), metadata, false));
            return metadata;
        } catch (LakehouseException e) {
            throw e.at(file);
        }
    }

    static void written(String file, byte[] content, TableMetadata metadata) {
        BY_DIRECTORY.put(Locations.parent(file), new Parsed(file, new Bytes(content), metadata, true));
    }

    static Optional<String> lastSeenIn(String directory) {
        return Optional.ofNullable(BY_DIRECTORY.getIfPresent(directory)).map(Parsed::file);
    }

    static boolean wasWrittenHere(String file) {
        Parsed known = BY_DIRECTORY.getIfPresent(Locations.parent(file));
        return known != null && known.writtenHere() && known.file().equals(file);
    }
}
