package io.lakehouse.storage.hudi.log;

import io.lakehouse.storage.avro.AvroRecords;
import io.lakehouse.storage.bytes.ByteReader;
import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.file.DataFileReader;
import io.lakehouse.storage.file.FieldMatching;
import io.lakehouse.storage.file.FileFormat;
import io.lakehouse.storage.file.formats.DataFiles;
import io.lakehouse.storage.hudi.config.StoredNames;
import io.lakehouse.storage.io.InputFile;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.StoredObject;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One block of a log file, without its content.
 *
 * @param file the log
 * @param offset where its content starts
 */
public record LogBlock(StoredObject file, Type type, Map<Integer, String> header, long offset, int length) {
    static final int INSTANT = 0;
    static final int TARGET_INSTANT = 1;
    static final int SCHEMA = 2;
    static final int COMPACTED_INSTANTS = 4;
    static final int PARTIAL = 7;

    /** In the order of their stored numbers. */
    public enum Type {
        COMMAND,
        DELETE,
        /** Also a block that was cut short; its header is then whatever could be read. */
        CORRUPT,
        AVRO,
        HFILE,
        PARQUET,
        CHANGE_DATA
    }

    public String location() {
        return file.location();
    }

    /** The instant that wrote it; empty if a torn block does not tell. */
    public String instant() {
        return header.getOrDefault(INSTANT, "");
    }

    /** Whether its records hold only the columns that changed. */
    public boolean isPartial() {
        return Boolean.parseBoolean(header.get(PARTIAL));
    }

    /** The columns that the records of a data block have. */
    public Schema schema() {
        return Damage.locating(location(), () -> AvroRecords.schemaOf(header.getOrDefault(SCHEMA, "")));
    }

    /** The records of a data block. */
    public BatchReader read(ObjectStore store, List<Field> columns, StoredNames names) {
        FieldMatching matching = names.at(instant());
        return switch (type) {
            case AVRO ->
                new AvroBlockReader(
                        Damage.locating(
                                location(), () -> new AvroRecords(header.getOrDefault(SCHEMA, ""), columns, matching)),
                        open(store));
            case PARQUET -> readParquet(store, columns, matching);
            default ->
                throw new LakehouseException(
                        ErrorCode.UNSUPPORTED, location() + ": log blocks of the type " + type + " cannot be read");
        };
    }

    private BatchReader readParquet(ObjectStore store, List<Field> columns, FieldMatching matching) {
        DataFileReader parquet = DataFiles.open(FileFormat.PARQUET, open(store), matching);
        BatchReader rows = parquet.readAll(columns);
        return new BatchReader() {
            @Override
            public @Nullable Batch next() {
                return rows.next();
            }

            @Override
            public void close() {
                try (parquet) {
                    rows.close();
                }
            }
        };
    }

    private InputFile open(ObjectStore store) {
        return new EmbeddedFile(store.open(location(), file.version()), offset, length);
    }

    ByteReader content(ObjectStore store) {
        byte[] content = new byte[length];
        try (InputFile input = open(store)) {
            input.readFully(0, content, 0, length);
        }
        return new ByteReader(content);
    }

    static int readBigEndian(ByteReader input) {
        return Integer.reverseBytes(input.readInt());
    }
}
