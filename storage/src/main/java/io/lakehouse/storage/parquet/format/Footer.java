package io.lakehouse.storage.parquet.format;

import io.lakehouse.storage.bytes.ByteReader;
import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.file.RowGroup;
import io.lakehouse.storage.parquet.schema.ParquetField;
import io.lakehouse.storage.parquet.schema.SchemaParser;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;

/** A file's parsed and checked footer. Shared between threads, so nobody may change its Thrift structures. */
public final class Footer {
    /** {@code PAR1} as a little-endian number. It starts the file, and follows the footer and its length. */
    public static final int MAGIC = 0x31524150;

    private final FileMetaData metadata;
    private final List<ParquetField> columns;
    private final Map<String, String> keyValues = new LinkedHashMap<>();
    private final List<RowGroup> rowGroups = new ArrayList<>();
    private final List<List<ColumnChunk>> chunks = new ArrayList<>();

    Footer(byte[] bytes) {
        metadata = Thrift.read(new FileMetaData(), new ByteReader(bytes));
        columns = SchemaParser.parse(metadata.getSchema());
        if (metadata.isSetKey_value_metadata()) {
            for (KeyValue entry : metadata.getKey_value_metadata()) {
                keyValues.put(entry.getKey(), Objects.requireNonNullElse(entry.getValue(), ""));
            }
        }
        long leafCount = columns.stream().flatMap(ParquetField::leaves).count();
        long firstRow = 0;
        for (var stored : metadata.getRow_groups()) {
            long rowCount = stored.getNum_rows();
            Damage.check(rowCount >= 0 && rowCount <= Integer.MAX_VALUE, "a row group has an impossible row count");
            if (rowCount > 0) {
                Damage.check(stored.getColumnsSize() == leafCount, "a row group does not have the schema's columns");
                rowGroups.add(new RowGroup(rowGroups.size(), firstRow, (int) rowCount));
                chunks.add(stored.getColumns());
                firstRow += rowCount;
            }
        }
        // Some early writers left the file's own count at zero.
        Damage.check(
                metadata.getNum_rows() == firstRow || metadata.getNum_rows() == 0,
                "the row groups do not add up to the file's row count");
    }

    public List<ParquetField> columns() {
        return columns;
    }

    public Map<String, String> keyValues() {
        return Collections.unmodifiableMap(keyValues);
    }

    public List<RowGroup> rowGroups() {
        return Collections.unmodifiableList(rowGroups);
    }

    public long uncompressedBytes(RowGroup rowGroup) {
        long bytes = 0;
        for (ColumnChunk chunk : chunks.get(rowGroup.index())) {
            bytes += chunk.isSetMeta_data() ? chunk.getMeta_data().getTotal_uncompressed_size() : 0;
        }
        return bytes;
    }

    /** The writer's name and version; empty if unknown. */
    public String createdBy() {
        return Objects.requireNonNullElse(metadata.getCreated_by(), "");
    }

    /** Whether the file says that this column's bounds follow the order of its type. */
    public boolean declaresOrder(ParquetField leaf) {
        return leaf.column() < metadata.getColumn_ordersSize()
                && metadata.getColumn_orders().get(leaf.column()).isSet();
    }

    /** A chunk that has its metadata, and lies in this file. */
    public ColumnChunk chunk(RowGroup rowGroup, ParquetField leaf) {
        ColumnChunk chunk = chunks.get(rowGroup.index()).get(leaf.column());
        if (chunk.isSetCrypto_metadata()) {
            throw new LakehouseException(ErrorCode.UNSUPPORTED, "it is encrypted");
        }
        if (chunk.isSetFile_path() && !chunk.getFile_path().isEmpty()) {
            throw new LakehouseException(ErrorCode.UNSUPPORTED, "its data lies in another file");
        }
        Damage.check(chunk.isSetMeta_data(), "a column chunk has no metadata");
        Damage.check(
                chunk.getMeta_data().getType() == leaf.physicalType(), "a column chunk is not of its column's type");
        return chunk;
    }
}
