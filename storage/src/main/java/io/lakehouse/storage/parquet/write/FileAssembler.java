package io.lakehouse.storage.parquet.write;

import io.lakehouse.storage.bytes.ByteWriter;
import io.lakehouse.storage.file.WrittenFile;
import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.io.OutputFile;
import io.lakehouse.storage.parquet.format.Footer;
import io.lakehouse.storage.parquet.format.Thrift;
import io.lakehouse.storage.product.Product;
import io.lakehouse.storage.type.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;

/**
 * Lays encoded chunks into the file: each row group's chunks and Bloom filters as they come, and at the end all column
 * indexes, all offset indexes and the footer. Not thread-safe.
 */
final class FileAssembler {
    private static final String CREATED_BY = "lakehouse version " + Product.VERSION + " (build release)";
    private static final int FORMAT_VERSION = 1;

    private final OutputFile output;
    private final FileMetaData footer;
    private final List<ColumnChunk> chunks = new ArrayList<>();
    private final ByteWriter columnIndexes = new ByteWriter(0);
    private final ByteWriter offsetIndexes = new ByteWriter(0);
    private final Map<Integer, ColumnStatistics> statistics = new HashMap<>();
    private final Map<Integer, Long> columnSizes = new HashMap<>();

    FileAssembler(OutputFile output, List<SchemaElement> schema, Map<String, String> metadata) {
        this.output = output;
        footer = new FileMetaData(FORMAT_VERSION, schema, 0, new ArrayList<>()).setCreated_by(CREATED_BY);
        addMetadata(metadata);

        schema.stream()
                .filter(SchemaElement::isSetType)
                .forEach(leaf -> footer.addToColumn_orders(ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
    }

    void addMetadata(Map<String, String> metadata) {
        new TreeMap<>(metadata)
                .forEach((key, value) -> footer.addToKey_value_metadata(new KeyValue(key).setValue(value)));
    }

    void addRowGroup(List<EncodedChunk> encoded, int rowCount) {
        startFile();
        RowGroup rowGroup = new RowGroup(new ArrayList<>(), 0, rowCount).setFile_offset(output.position());
        for (EncodedChunk chunk : encoded) {
            rowGroup.addToColumns(addChunk(chunk));
            rowGroup.setTotal_byte_size(
                    rowGroup.getTotal_byte_size() + chunk.metadata().getTotal_uncompressed_size());
            record(chunk);
        }
        rowGroup.setTotal_compressed_size(output.position() - rowGroup.getFile_offset());
        for (EncodedChunk chunk : encoded) {
            if (chunk.bloomFilter() != null) {
                byte[] filter = chunk.bloomFilter().serialize();
                chunk.metadata().setBloom_filter_offset(output.position()).setBloom_filter_length(filter.length);
                output.write(filter, 0, filter.length);
            }
        }
        footer.addToRow_groups(rowGroup);
        footer.setNum_rows(footer.getNum_rows() + rowCount);
    }

    private void startFile() {
        if (output.position() == 0) {
            ByteWriter magic = new ByteWriter(Integer.BYTES);
            magic.writeInt(Footer.MAGIC);
            write(magic);
        }
    }

    /** The offsets of the chunk's indexes count from the start of their sections until {@link #finish}. */
    private ColumnChunk addChunk(EncodedChunk encoded) {
        long start = output.position();
        output.write(encoded.pages(), 0, encoded.pages().length);
        ColumnMetaData metadata = encoded.metadata();
        metadata.setData_page_offset(start + metadata.getData_page_offset());
        if (metadata.isSetDictionary_page_offset()) {
            metadata.setDictionary_page_offset(start);
        }
        encoded.offsetIndex().getPage_locations().forEach(page -> page.setOffset(start + page.getOffset()));

        ColumnChunk chunk = new ColumnChunk(0).setMeta_data(metadata);
        int indexStart = offsetIndexes.size();
        Thrift.write(encoded.offsetIndex(), offsetIndexes);
        chunk.setOffset_index_offset(indexStart).setOffset_index_length(offsetIndexes.size() - indexStart);
        if (encoded.columnIndex() != null) {
            indexStart = columnIndexes.size();
            Thrift.write(encoded.columnIndex(), columnIndexes);
            chunk.setColumn_index_offset(indexStart).setColumn_index_length(columnIndexes.size() - indexStart);
        }
        chunks.add(chunk);
        return chunk;
    }

    private void record(EncodedChunk chunk) {
        if (chunk.fieldId() != Field.NO_ID) {
            columnSizes.merge(chunk.fieldId(), (long) chunk.pages().length, Long::sum);
            if (chunk.statistics() != null) {
                statistics.merge(chunk.fieldId(), chunk.statistics(), ColumnStatistics::union);
            }
        }
    }

    WrittenFile finish() {
        startFile();
        long columnIndexesStart = output.position();
        long offsetIndexesStart = columnIndexesStart + columnIndexes.size();
        for (ColumnChunk chunk : chunks) {
            chunk.setOffset_index_offset(offsetIndexesStart + chunk.getOffset_index_offset());
            if (chunk.isSetColumn_index_offset()) {
                chunk.setColumn_index_offset(columnIndexesStart + chunk.getColumn_index_offset());
            }
        }
        ByteWriter tail = new ByteWriter(0);
        Thrift.write(footer, tail);
        tail.writeInt(tail.size());
        tail.writeInt(Footer.MAGIC);
        write(columnIndexes);
        write(offsetIndexes);
        write(tail);
        long length = output.position();
        output.finish();
        List<Long> splitOffsets =
                footer.getRow_groups().stream().map(RowGroup::getFile_offset).toList();
        return new WrittenFile(output.location(), length, footer.getNum_rows(), splitOffsets, statistics, columnSizes);
    }

    private void write(ByteWriter bytes) {
        output.write(bytes.array(), 0, bytes.size());
    }
}
