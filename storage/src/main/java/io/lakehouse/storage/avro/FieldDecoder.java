package io.lakehouse.storage.avro;

import io.lakehouse.storage.bytes.ByteReader;
import io.lakehouse.storage.file.convert.Conversion;
import io.lakehouse.storage.vector.Vector;

/** Decodes one field of record after record into a vector. Not thread-safe. */
interface FieldDecoder {
    void read(ByteReader input);

    /** The {@code count} values read since the last call. */
    Vector take(int count);

    default FieldDecoder andThen(Conversion conversion) {
        FieldDecoder inner = this;
        return new FieldDecoder() {
            @Override
            public void read(ByteReader input) {
                inner.read(input);
            }

            @Override
            public Vector take(int count) {
                return conversion.apply(inner.take(count).flatten());
            }
        };
    }
}
