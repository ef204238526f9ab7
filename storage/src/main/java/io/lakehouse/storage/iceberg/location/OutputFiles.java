package io.lakehouse.storage.iceberg.location;

import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.iceberg.metadata.TableMetadata;
import io.lakehouse.storage.iceberg.metadata.TableProperties;
import io.lakehouse.storage.iceberg.partition.BoundSpec;
import io.lakehouse.storage.iceberg.partition.Partition;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.OutputFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;

/** Names and creates a writer's files, and remembers them so that they can be discarded. Thread-safe. */
public final class OutputFiles {
    private final ObjectStore store;
    private final Environment environment;
    private final String dataDirectory;
    private final String metadataDirectory;
    private final List<String> created = Collections.synchronizedList(new ArrayList<>());

    public OutputFiles(ObjectStore store, TableMetadata metadata, Environment environment) {
        this.store = store;
        this.environment = environment;
        dataDirectory = directory(metadata, TableProperties.DATA_PATH, "data");
        metadataDirectory = directory(metadata, TableProperties.METADATA_PATH, "metadata");
    }

    private static String directory(TableMetadata metadata, String property, String usual) {
        String path = metadata.properties().getOrDefault(property, usual);
        boolean absolute = path.startsWith("/") || path.contains(":");
        return absolute ? path : Locations.child(metadata.location(), path);
    }

    /** A file directly in the data directory. */
    public OutputFile createData(String suffix) {
        return create(dataDirectory, "", suffix);
    }

    /** A file in the directory of its partition. */
    public OutputFile createData(BoundSpec spec, Partition partition, String suffix) {
        return create(dataDirectory, PartitionPaths.of(spec, partition), suffix);
    }

    /** Writes a whole file in the metadata directory, and returns its location. */
    public String writeMetadata(String prefix, String suffix, byte[] content) {
        try (OutputFile output = create(metadataDirectory, prefix, suffix)) {
            output.write(content, 0, content.length);
            output.finish();
            return output.location();
        }
    }

    private OutputFile create(String directory, String prefix, String suffix) {
        String location = Locations.child(directory, prefix + environment.randomUuid() + suffix);
        OutputFile output = store.create(location);
        created.add(location);
        return output;
    }

    /** Deletes every file created so far. Only for files that no commit can refer to. */
    public void discard() {
        List.copyOf(created).forEach(store::delete);
    }

    /** Runs a step that comes before the commit, and discards the files if it fails. */
    public <T> T discardingOnFailure(Supplier<T> step) {
        try {
            return step.get();
        } catch (RuntimeException e) {
            try {
                discard();
            } catch (RuntimeException cleanUp) {
                e.addSuppressed(cleanUp);
            }
            throw e;
        }
    }
}
