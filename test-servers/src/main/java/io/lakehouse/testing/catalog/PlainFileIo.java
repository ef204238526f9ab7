package io.lakehouse.testing.catalog;

import static org.apache.iceberg.Files.localInput;
import static org.apache.iceberg.Files.localOutput;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.iceberg.inmemory.InMemoryFileIO;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;

/** Local files for Apache's library, without Hadoop. Those that it would put in a bucket stay in memory. */
public final class PlainFileIo implements FileIO {
    private final InMemoryFileIO buckets = new InMemoryFileIO();

    @Override
    public InputFile newInputFile(String path) {
        return isRemote(path) ? buckets.newInputFile(path) : localInput(path);
    }

    @Override
    public OutputFile newOutputFile(String path) {
        return isRemote(path) ? buckets.newOutputFile(path) : localOutput(path);
    }

    @Override
    public void deleteFile(String path) {
        if (isRemote(path)) {
            buckets.deleteFile(path);
            return;
        }
        try {
            Files.deleteIfExists(Path.of(path));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Map<String, String> properties() {
        return Map.of();
    }

    private static boolean isRemote(String path) {
        return path.startsWith("s3://");
    }
}
