package io.lakehouse.sqllogic.damage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;

/**
 * Where a sound file has checksums, and how to get damage past them and past its compression to the decoders.
 *
 * @param checked the ranges that a checksum covers
 * @param exposed the same content with no page checksums and no Avro compression
 * @param focus where the header of {@code exposed} ends, if it has a long one
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Anatomy(List<Range> checked, byte[] exposed, int focus) {
    private static final String VECTOR_MAGIC = "\u00d1\u00d39d";
    private static final int FIELDS_BEFORE_CHECKSUM = 3;

    /** In Thrift's compact protocol, the header of the next field if it is a 64-bit integer. */
    private static final byte NEXT_FIELD_IS_LONG = 0x16;

    record Range(int from, int to) {}

    static Anatomy of(byte[] content) throws IOException {
        String text = new String(content, ISO_8859_1);
        if (text.startsWith("PAR1")) {
            return ofParquet(content);
        }
        if (text.startsWith("Obj\1")) {
            return ofAvro(content);
        }
        List<Range> vectors = new ArrayList<>();
        for (int at = text.indexOf(VECTOR_MAGIC); at >= 0; at = text.indexOf(VECTOR_MAGIC, at + 1)) {
            vectors.add(new Range(at, at + ByteBuffer.wrap(content).getInt(at - Integer.BYTES)));
        }
        return new Anatomy(vectors, content, 0);
    }

    /** Gives the deletion vectors of a changed file the checksums of what they now hold. */
    byte[] resealed(byte[] changed) {
        if (exposed[0] == 'P' && exposed[1] == 'A') {
            return changed;
        }
        for (Range vector : checked) {
            if (vector.to() + Integer.BYTES <= changed.length) {
                CRC32 checksum = new CRC32();
                checksum.update(changed, vector.from(), vector.to() - vector.from());
                ByteBuffer.wrap(changed).putInt(vector.to(), (int) checksum.getValue());
            }
        }
        return changed;
    }

    private static Anatomy ofParquet(byte[] content) throws IOException {
        int trailer = content.length - 2 * Integer.BYTES;
        int footerLength =
                ByteBuffer.wrap(content).order(ByteOrder.LITTLE_ENDIAN).getInt(trailer);
        List<Range> pages = new ArrayList<>();
        byte[] exposed = content.clone();
        for (RowGroup group :
                Util.readFileMetaData(from(content, trailer - footerLength)).getRow_groups()) {
            for (ColumnChunk chunk : group.getColumns()) {
                ColumnMetaData column = chunk.getMeta_data();
                int position = (int)
                        (column.getDictionary_page_offset() > 0
                                ? column.getDictionary_page_offset()
                                : column.getData_page_offset());
                long end = group.getNum_rows() == 0 ? 0 : position + column.getTotal_compressed_size();
                while (position < end) {
                    ByteArrayInputStream input = from(content, position);
                    PageHeader header = Util.readPageHeader(input);
                    int body = content.length - input.available();
                    if (header.isSetCrc() && header.getCompressed_page_size() > 0) {
                        hideChecksum(exposed, position);
                        pages.add(new Range(body, body + header.getCompressed_page_size()));
                    }
                    position = body + header.getCompressed_page_size();
                }
            }
        }
        return new Anatomy(pages, exposed, 0);
    }

    /** Thrift skips a field of the wrong type, and writes integers of both widths alike. */
    private static void hideChecksum(byte[] content, int header) {
        int position = header;
        for (int field = 0; field < FIELDS_BEFORE_CHECKSUM; field++) {
            do {
                position++;
            } while (content[position] < 0);
            position++;
        }
        content[position] = NEXT_FIELD_IS_LONG;
    }

    private static Anatomy ofAvro(byte[] content) throws IOException {
        ByteArrayOutputStream plain = new ByteArrayOutputStream();
        int header;
        try (DataFileStream<Object> source = new DataFileStream<>(from(content, 0), new GenericDatumReader<>());
                DataFileWriter<Object> target = new DataFileWriter<>(new GenericDatumWriter<>())) {
            source.getMetaKeys().stream()
                    .filter(key -> !DataFileWriter.isReservedMeta(key))
                    .forEach(key -> target.setMeta(key, source.getMeta(key)));
            target.setCodec(CodecFactory.nullCodec())
                    .create(source.getSchema(), plain, new byte[DataFileConstants.SYNC_SIZE]);
            header = (int) target.sync();
            target.appendAllFrom(source, true);
        }
        return new Anatomy(List.of(), plain.toByteArray(), Math.min(header, plain.size() - 1));
    }

    private static ByteArrayInputStream from(byte[] content, int position) {
        return new ByteArrayInputStream(content, position, content.length - position);
    }
}
