package io.lakehouse.storage.avro;

import io.lakehouse.storage.bytes.ByteReader;
import io.lakehouse.storage.file.FieldMatching;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.StructVector;
import java.util.List;

/** Decodes bare Avro records of one schema, which lie outside any container file, into batches. Not thread-safe. */
public final class AvroRecords {
    private final FieldDecoder records;

    /** The wanted fields that the schema lacks read as their initial defaults. */
    public AvroRecords(String schemaJson, List<Field> wanted, FieldMatching matching) {
        records = FieldDecoders.record(DataType.struct(wanted), AvroSchemas.parse(schemaJson), matching);
    }

    /** The fields of a record schema. */
    public static Schema schemaOf(String schemaJson) {
        return new Schema(AvroSchemas.parse(schemaJson).children().stream()
                .map(AvroField::toField)
                .toList());
    }

    public void read(ByteReader input) {
        records.read(input);
    }

    /** The {@code count} records read since the last call. */
    public Batch take(int count) {
        return new Batch(((StructVector) records.take(count)).children(), count);
    }
}
