package io.lakehouse.storage.plain.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import io.lakehouse.storage.plain.option.FileOptions;
import io.lakehouse.storage.plain.stream.Export;
import io.lakehouse.storage.plain.stream.TextOutput;
import io.lakehouse.storage.text.JsonText;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BooleanVector;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.IntVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.Vector;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Supplier;

/** Writes each row as an object on a line of its own, with or without an array around them. */
public final class JsonExport implements Export {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
            .build()
            .setRootValueSeparator(null);

    private final TextOutput output;
    private final JsonGenerator json;
    private final List<SerializedString> keys;
    private final boolean array;
    private final ZoneId zone;
    private boolean empty = true;

    /** Asks for the file only after taking its options. */
    public JsonExport(Supplier<TextOutput> file, Schema schema, FileOptions options, ZoneId zone) {
        this.keys = schema.names().stream().map(SerializedString::new).toList();
        this.array = options.flag("array").orElse(false);
        this.zone = zone;
        this.output = file.get();
        try {
            this.json = FACTORY.createGenerator(output.stream());
        } catch (IOException e) {
            output.close();
            throw output.failure(e);
        }
    }

    @Override
    public void write(Batch batch) {
        List<Vector> columns = batch.flatten().columns();
        try {
            for (int row = 0; row < batch.size(); row++) {
                if (array) {
                    json.writeRaw(empty ? "[\n" : ",\n");
                }
                empty = false;
                json.writeStartObject();
                for (int i = 0; i < keys.size(); i++) {
                    json.writeFieldName(keys.get(i));
                    writeValue(columns.get(i), row);
                }
                json.writeEndObject();
                json.writeRaw(array ? "" : "\n");
            }
        } catch (IOException e) {
            throw output.failure(e);
        }
    }

    private void writeValue(Vector column, int row) throws IOException {
        TypeKind kind = column.type().kind();
        if (column.isNull(row)) {
            json.writeNull();
        } else if (kind == TypeKind.VARCHAR && column instanceof BytesVector strings) {
            json.writeUTF8String(strings.data(), strings.offsets()[row], strings.length(row));
        } else if (kind.isInteger()) {
            json.writeNumber(
                    column instanceof IntVector small ? small.values()[row] : ((LongVector) column).values()[row]);
        } else if (column instanceof BooleanVector truths) {
            json.writeBoolean(truths.get(row));
        } else {
            json.writeRawValue(JsonText.format(column.type(), column.value(row), zone));
        }
    }

    @Override
    public void finish() {
        try {
            if (array) {
                json.writeRaw(empty ? "[]\n" : "\n]\n");
            }
            json.close();
        } catch (IOException e) {
            throw output.failure(e);
        }
        output.finish();
    }

    @Override
    public void close() {
        output.close();
    }
}
