package io.lakehouse.storage.iceberg;

import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.write.Writes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionData;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.GenericFileWriterFactory;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.EqualityDeleteWriter;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.deletes.PositionDeleteWriter;
import org.apache.iceberg.encryption.EncryptedOutputFile;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.variants.Variant;

/** Apache's own library as a judge: it reads our tables into our boxed values, and writes files for us to read. */
public final class Reference {
    /** The same columns as {@link Writes#SCHEMA}. */
    static final Schema SCHEMA = new Schema(
            Types.NestedField.required(1, Writes.ID.name(), Types.IntegerType.get()),
            Types.NestedField.optional(2, Writes.PART.name(), Types.IntegerType.get()),
            Types.NestedField.optional(3, Writes.AMOUNT.name(), Types.IntegerType.get()));

    private static final HadoopTables TABLES = new HadoopTables(new Configuration());

    private Reference() {}

    static Table load(String location) {
        return TABLES.load(location);
    }

    static Table createPartitioned(String location, Map<String, String> properties) {
        PartitionSpec spec =
                PartitionSpec.builderFor(SCHEMA).identity(Writes.PART.name()).build();
        return TABLES.create(SCHEMA, spec, properties, location);
    }

    static List<List<Object>> rows(String location) {
        return rows(IcebergGenerics.read(load(location)));
    }

    static List<List<Object>> rows(IcebergGenerics.ScanBuilder scan) {
        List<List<Object>> rows = new ArrayList<>();
        try (CloseableIterable<Record> records = scan.build()) {
            records.forEach(row -> rows.add(box(row)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return rows;
    }

    private static List<Object> box(Record row) {
        List<Object> values = new ArrayList<>();
        for (int i = 0; i < row.size(); i++) {
            values.add(box(row.struct().fields().get(i).type(), row.get(i)));
        }
        return values;
    }

    private static Object box(Type type, Object value) {
        if (value == null) {
            return null;
        }
        return switch (type.typeId()) {
            case FLOAT -> ((Float) value).doubleValue();
            case DATE -> (int) ((LocalDate) value).toEpochDay();
            case TIME -> ChronoUnit.MICROS.between(LocalTime.MIDNIGHT, (LocalTime) value);
            case TIMESTAMP -> sinceEpoch(value, 1_000_000);
            case TIMESTAMP_NANO ->
                value instanceof Long partitionValue ? partitionValue : sinceEpoch(value, 1_000_000_000);
            case UUID -> Bytes.of((UUID) value);
            case FIXED -> new Bytes((byte[]) value);
            case BINARY -> bytes((ByteBuffer) value);
            case VARIANT -> variant((Variant) value);
            case STRUCT -> box((Record) value);
            case LIST ->
                ((List<?>) value)
                        .stream()
                                .map(item -> box(type.asListType().elementType(), item))
                                .toList();
            case MAP ->
                ((Map<?, ?>) value)
                        .entrySet().stream()
                                .map(entry -> Arrays.asList(
                                        box(type.asMapType().keyType(), entry.getKey()),
                                        box(type.asMapType().valueType(), entry.getValue())))
                                .toList();
            default -> value;
        };
    }

    private static long sinceEpoch(Object value, long perSecond) {
        OffsetDateTime time =
                value instanceof LocalDateTime local ? local.atOffset(ZoneOffset.UTC) : (OffsetDateTime) value;
        return time.toEpochSecond() * perSecond + time.getNano() / (1_000_000_000 / perSecond);
    }

    private static Bytes bytes(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.duplicate().get(bytes);
        return new Bytes(bytes);
    }

    private static Bytes variant(Variant variant) {
        int metadataSize = variant.metadata().sizeInBytes();
        byte[] bytes = new byte[metadataSize + variant.value().sizeInBytes()];
        ByteBuffer buffer = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        variant.metadata().writeTo(buffer, 0);
        variant.value().writeTo(buffer, metadataSize);
        return new Bytes(bytes);
    }

    /** A data file of {@link Writes#rows}, all of one partition. */
    static DataFile dataFile(Table table, int... ids) {
        StructLike partition = partition(table, ids[0] / 100);
        DataWriter<Record> writer = writers(table).build().newDataWriter(newFile(table), table.spec(), partition);
        try (writer) {
            Writes.rows(ids).forEach(row -> writer.write(recordOf(table.schema(), row)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return writer.toDataFile();
    }

    /** Deletes by the given fields, or else by the first column of {@code schema}. Each row has all its columns. */
    static DeleteFile equalityDeletes(Table table, int part, Schema schema, List<List<Object>> rows, int... keyIds) {
        EqualityDeleteWriter<Record> writer = writers(table)
                .equalityDeleteRowSchema(schema)
                .equalityFieldIds(
                        keyIds.length > 0
                                ? keyIds
                                : new int[] {schema.columns().get(0).fieldId()})
                .build()
                .newEqualityDeleteWriter(newFile(table), table.spec(), partition(table, part));
        try (writer) {
            rows.forEach(row -> writer.write(recordOf(schema, row)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return writer.toDeleteFile();
    }

    /** One file that deletes the first row of each data file. */
    static DeleteFile firstRowDeletes(Table table, DataFile... files) {
        PositionDeleteWriter<Record> writer =
                writers(table).build().newPositionDeleteWriter(newFile(table), table.spec(), files[0].partition());
        try (writer) {
            Stream.of(files)
                    .map(DataFile::location)
                    .sorted()
                    .forEach(
                            path -> writer.write(PositionDelete.<Record>create().set(path, 0)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return writer.toDeleteFile();
    }

    private static GenericFileWriterFactory.Builder writers(Table table) {
        return new GenericFileWriterFactory.Builder(table);
    }

    private static EncryptedOutputFile newFile(Table table) {
        return OutputFileFactory.builderFor(table, 0, 0)
                .format(FileFormat.PARQUET)
                .build()
                .newOutputFile();
    }

    private static StructLike partition(Table table, int part) {
        if (table.spec().isUnpartitioned()) {
            return null;
        }
        PartitionData partition = new PartitionData(table.spec().partitionType());
        partition.set(0, part);
        return partition;
    }

    private static Record recordOf(Schema schema, List<?> row) {
        Record result = GenericRecord.create(schema);
        for (int i = 0; i < row.size(); i++) {
            Object value = row.get(i);
            result.set(
                    i,
                    value instanceof List<?> members
                            ? recordOf(
                                    schema.columns()
                                            .get(i)
                                            .type()
                                            .asStructType()
                                            .asSchema(),
                                    members)
                            : value);
        }
        return result;
    }
}
