package io.lakehouse.storage.parquet.page;

import io.lakehouse.storage.bytes.ByteReader;
import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.io.InputFile;
import io.lakehouse.storage.parquet.format.Thrift;
import io.lakehouse.storage.parquet.schema.ParquetField;
import java.util.Optional;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.OffsetIndex;

/** One column of one row group: where its bytes lie, and its indexes. */
public record ColumnChunkSource(InputFile file, ParquetField leaf, ColumnChunk chunk, int rowCount) {
    private static final int MAX_INDEX_BYTES = 64 << 20;

    public ColumnMetaData metadata() {
        return chunk.getMeta_data();
    }

    /** The offset of the first page. Some writers give 0, or a data page's offset, for a dictionary they lack. */
    long start() {
        long data = metadata().getData_page_offset();
        long dictionary = metadata().getDictionary_page_offset();
        return dictionary > 0 && (dictionary < data || data == 0) ? dictionary : data;
    }

    long end() {
        long length = metadata().getTotal_compressed_size();
        Damage.check(
                start() > 0 && length > 0 && length <= file.length() - start(), "a column chunk lies outside the file");
        return start() + length;
    }

    /** Where each data page lies and which rows it holds, if the file says. */
    public Optional<PageDirectory> fetchPageDirectory() {
        if (!chunk.isSetOffset_index_offset() || !chunk.isSetOffset_index_length()) {
            return Optional.empty();
        }
        OffsetIndex index =
                Thrift.read(new OffsetIndex(), fetch(chunk.getOffset_index_offset(), chunk.getOffset_index_length()));
        return Optional.of(new PageDirectory(index.getPage_locations(), start(), end(), rowCount));
    }

    /** The statistics of each data page, if the file has them. */
    public Optional<ColumnIndex> fetchColumnIndex() {
        if (!chunk.isSetColumn_index_offset() || !chunk.isSetColumn_index_length()) {
            return Optional.empty();
        }
        return Optional.of(
                Thrift.read(new ColumnIndex(), fetch(chunk.getColumn_index_offset(), chunk.getColumn_index_length())));
    }

    private ByteReader fetch(long offset, int length) {
        Damage.check(
                offset > 0 && length > 0 && length <= Math.min(MAX_INDEX_BYTES, file.length() - offset),
                "a page index lies outside the file");
        byte[] bytes = new byte[length];
        file.readFully(offset, bytes, 0, length);
        return new ByteReader(bytes);
    }
}
