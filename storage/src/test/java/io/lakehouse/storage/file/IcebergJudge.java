package io.lakehouse.storage.file;

import io.lakehouse.storage.bytes.LittleEndian;
import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.RandomValues;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.Files;
import org.apache.iceberg.avro.Avro;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.avro.DataWriter;
import org.apache.iceberg.data.orc.GenericOrcWriter;
import org.apache.iceberg.data.parquet.GenericParquetReaders;
import org.apache.iceberg.data.parquet.GenericParquetWriter;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.FileAppender;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.orc.ORC;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.parquet.VariantShreddingFunction;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.ByteBuffers;
import org.apache.iceberg.util.DateTimeUtil;
import org.apache.iceberg.variants.Variant;
import org.apache.iceberg.variants.VariantMetadata;
import org.apache.iceberg.variants.Variants;

/** Apache Iceberg's own readers and writers of data files, behind our schemas and boxed rows. */
public final class IcebergJudge {
    private final Schema schema;
    private final Types.StructType struct;

    public IcebergJudge(Schema schema) {
        this.schema = schema;
        this.struct = type(DataType.struct(schema.fields())).asStructType();
    }

    /** A column of every type that Iceberg has and stores. */
    public static Schema allTypes() {
        Set<TypeKind> lacking = EnumSet.of(
                TypeKind.NULL,
                TypeKind.TINYINT,
                TypeKind.SMALLINT,
                TypeKind.INTERVAL_DAY_TIME,
                TypeKind.INTERVAL_YEAR_MONTH);
        Stream<DataType> more = Stream.of(
                DataType.fixedBinary(5),
                DataType.decimal(20, 3),
                DataType.map(DataType.INTEGER, DataType.VARCHAR),
                DataType.array(DataType.array(
                        DataType.struct(List.of(Field.of("a", DataType.BIGINT).required())))));
        return DataFileFixture.schemaOf(Stream.concat(
                        RandomValues.allTypes().stream().filter(type -> !lacking.contains(type.kind())), more)
                .toList());
    }

    /** The format is told by the file's extension; the properties are a table's. */
    public void write(Path path, List<List<Object>> rows, Map<String, String> properties) throws IOException {
        OutputFile output = Files.localOutput(path.toFile());
        FileAppender<Record> appender = switch (DataFileFixture.formatOf(path)) {
            case PARQUET -> parquet(output).setAll(properties).build();
            case AVRO ->
                Avro.write(output)
                        .schema(struct.asSchema())
                        .createWriterFunc(DataWriter::create)
                        .setAll(properties)
                        .build();
            case ORC ->
                ORC.write(output)
                        .schema(struct.asSchema())
                        .createWriterFunc(GenericOrcWriter::buildWriter)
                        .setAll(properties)
                        .build();
        };
        append(appender, rows);
    }

    public void writeShredded(Path path, List<List<Object>> rows, VariantShreddingFunction shredding)
            throws IOException {
        append(
                parquet(Files.localOutput(path.toFile()))
                        .variantShreddingFunc(shredding)
                        .build(),
                rows);
    }

    private Parquet.WriteBuilder parquet(OutputFile output) {
        return Parquet.write(output).schema(struct.asSchema()).createWriterFunc(GenericParquetWriter::create);
    }

    private void append(FileAppender<Record> appender, List<List<Object>> rows) throws IOException {
        try (appender) {
            rows.forEach(row -> appender.add((Record) toIceberg(DataType.struct(schema.fields()), row)));
        }
    }

    /** The rows of the row groups that Iceberg cannot rule out. */
    public List<Object> readParquet(Path path, Expression filter) throws IOException {
        List<Object> rows = new ArrayList<>();
        try (CloseableIterable<Record> records = Parquet.read(Files.localInput(path.toFile()))
                .project(struct.asSchema())
                .filter(filter)
                .createReaderFunc(stored -> GenericParquetReaders.buildReader(struct.asSchema(), stored))
                .build()) {
            records.forEach(record -> rows.add(fromIceberg(DataType.struct(schema.fields()), record)));
        }
        return rows;
    }

    private static Type type(DataType type) {
        List<Types.NestedField> parts = type.children().stream()
                .map(field -> Types.NestedField.builder()
                        .withId(field.id())
                        .withName(field.name())
                        .ofType(type(field.type()))
                        .isOptional(field.nullable())
                        .build())
                .toList();
        return switch (type.kind()) {
            case STRUCT -> Types.StructType.of(parts);
            case ARRAY ->
                parts.get(0).isOptional()
                        ? Types.ListType.ofOptional(
                                parts.get(0).fieldId(), parts.get(0).type())
                        : Types.ListType.ofRequired(
                                parts.get(0).fieldId(), parts.get(0).type());
            case MAP ->
                Types.MapType.ofOptional(
                        parts.get(0).fieldId(),
                        parts.get(1).fieldId(),
                        parts.get(0).type(),
                        parts.get(1).type());
            case VARBINARY ->
                type.precision() > 0 ? Types.FixedType.ofLength(type.precision()) : Types.BinaryType.get();
            case INTEGER -> Types.IntegerType.get();
            case BIGINT -> Types.LongType.get();
            case REAL -> Types.FloatType.get();
            case VARCHAR -> Types.StringType.get();
            case TIMESTAMP_TZ -> Types.TimestampType.withZone();
            case TIMESTAMP_NANOS -> Types.TimestampNanoType.withoutZone();
            case TIMESTAMP_TZ_NANOS -> Types.TimestampNanoType.withZone();
            default -> Types.fromTypeName(type.toString());
        };
    }

    private static Object toIceberg(DataType type, Object value) {
        if (value == null) {
            return null;
        }
        return switch (type.kind()) {
            case REAL -> ((Double) value).floatValue();
            case DATE -> DateTimeUtil.dateFromDays((Integer) value);
            case TIME -> DateTimeUtil.timeFromMicros((Long) value);
            case TIMESTAMP -> DateTimeUtil.timestampFromMicros((Long) value);
            case TIMESTAMP_TZ -> DateTimeUtil.timestamptzFromMicros((Long) value);
            case TIMESTAMP_NANOS -> DateTimeUtil.timestampFromNanos((Long) value);
            case TIMESTAMP_TZ_NANOS -> DateTimeUtil.timestamptzFromNanos((Long) value);
            case UUID -> ((Bytes) value).toUuid();
            case VARBINARY -> type.precision() > 0 ? ((Bytes) value).array() : ByteBuffer.wrap(((Bytes) value).array());
            case VARIANT -> {
                byte[] bytes = ((Bytes) value).array();
                VariantMetadata metadata = Variants.metadata(LittleEndian.view(bytes, 0, bytes.length));
                byte[] rest = Arrays.copyOfRange(bytes, metadata.sizeInBytes(), bytes.length);
                yield Variant.of(metadata, Variants.value(metadata, LittleEndian.view(rest, 0, rest.length)));
            }
            case ARRAY ->
                ((List<?>) value)
                        .stream()
                                .map(element -> toIceberg(type.childType(0), element))
                                .toList();
            case MAP -> {
                Map<Object, Object> map = new LinkedHashMap<>();
                for (Object entry : (List<?>) value) {
                    map.put(
                            toIceberg(type.childType(0), ((List<?>) entry).get(0)),
                            toIceberg(type.childType(1), ((List<?>) entry).get(1)));
                }
                yield map;
            }
            case STRUCT -> {
                Record record = GenericRecord.create(type(type).asStructType());
                for (int i = 0; i < record.size(); i++) {
                    record.set(i, toIceberg(type.childType(i), ((List<?>) value).get(i)));
                }
                yield record;
            }
            default -> value;
        };
    }

    private static Object fromIceberg(DataType type, Object value) {
        if (value == null) {
            return null;
        }
        return switch (type.kind()) {
            case REAL -> ((Float) value).doubleValue();
            case DATE -> DateTimeUtil.daysFromDate((LocalDate) value);
            case TIME -> DateTimeUtil.microsFromTime((LocalTime) value);
            case TIMESTAMP -> DateTimeUtil.microsFromTimestamp((LocalDateTime) value);
            case TIMESTAMP_TZ -> DateTimeUtil.microsFromTimestamptz((OffsetDateTime) value);
            case TIMESTAMP_NANOS -> DateTimeUtil.nanosFromTimestamp((LocalDateTime) value);
            case TIMESTAMP_TZ_NANOS -> DateTimeUtil.nanosFromTimestamptz((OffsetDateTime) value);
            case UUID -> Bytes.of((UUID) value);
            case VARBINARY ->
                new Bytes(value instanceof byte[] bytes ? bytes : ByteBuffers.toByteArray((ByteBuffer) value));
            case VARIANT -> {
                Variant variant = (Variant) value;
                byte[] bytes = new byte
                        [variant.metadata().sizeInBytes() + variant.value().sizeInBytes()];
                ByteBuffer buffer = LittleEndian.view(bytes, 0, bytes.length);
                variant.value().writeTo(buffer, variant.metadata().writeTo(buffer, 0));
                yield new Bytes(bytes);
            }
            case ARRAY ->
                ((List<?>) value)
                        .stream()
                                .map(element -> fromIceberg(type.childType(0), element))
                                .toList();
            case MAP ->
                ((Map<?, ?>) value)
                        .entrySet().stream()
                                .map(entry -> Arrays.asList(
                                        fromIceberg(type.childType(0), entry.getKey()),
                                        fromIceberg(type.childType(1), entry.getValue())))
                                .toList();
            case STRUCT ->
                IntStream.range(0, type.children().size())
                        .mapToObj(i -> fromIceberg(type.childType(i), ((Record) value).get(i)))
                        .toList();
            default -> value;
        };
    }
}
