package io.lakehouse.storage.avro;

import io.lakehouse.storage.avro.BlockIndex.Block;
import io.lakehouse.storage.bytes.ByteReader;
import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.file.ColumnReader;
import io.lakehouse.storage.io.InputFile;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.StructVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Serves a run of blocks column by column. Records hold all their fields together, so whichever column first needs a
 * block decodes it for all, and it is kept until every column has moved past it. Blocks that all skip are not read.
 */
final class BlockColumns {
    private final InputFile file;
    private final AvroCodec codec;
    private final List<Block> blocks;
    private final FieldDecoder records;
    private final List<Column> columns = new ArrayList<>();
    private final Map<Integer, StructVector> decoded = new HashMap<>();

    BlockColumns(InputFile file, AvroCodec codec, List<Block> blocks, FieldDecoder records) {
        this.file = file;
        this.codec = codec;
        this.blocks = blocks;
        this.records = records;
    }

    /** The reader of one field of the decoder's struct. */
    ColumnReader open(int position, DataType type) {
        Column column = new Column(position, type);
        columns.add(column);
        return column;
    }

    private StructVector fetch(int index) {
        StructVector rows = decoded.get(index);
        if (rows == null) {
            int oldestNeeded =
                    columns.stream().mapToInt(column -> column.block).min().orElse(index);
            decoded.keySet().removeIf(kept -> kept < oldestNeeded);
            rows = decode(blocks.get(index));
            decoded.put(index, rows);
        }
        return rows;
    }

    private StructVector decode(Block block) {
        byte[] stored = new byte[block.length()];
        file.readFully(block.offset(), stored, 0, stored.length);
        ByteReader input = new ByteReader(codec.decompress(stored));
        AvroEncoding.checkCount(block.recordCount(), input);
        for (int i = 0; i < block.recordCount(); i++) {
            records.read(input);
        }
        Damage.check(input.remaining() == 0, "a block is longer than its records");
        return (StructVector) records.take(block.recordCount());
    }

    private final class Column implements ColumnReader {
        private final int position;
        private final DataType type;
        private int block;
        private int rowInBlock;

        Column(int position, DataType type) {
            this.position = position;
            this.type = type;
        }

        @Override
        public Vector read(int rowCount) {
            VectorBuilder values = VectorBuilder.create(type, rowCount);
            while (values.size() < rowCount) {
                StructVector rows = fetch(block);
                int step = Math.min(rowCount - values.size(), rows.size() - rowInBlock);
                values.appendRange(rows.children().get(position), rowInBlock, step);
                skip(step);
            }
            return values.build();
        }

        @Override
        public void skip(int rowCount) {
            rowInBlock += rowCount;
            while (block < blocks.size() && rowInBlock >= blocks.get(block).recordCount()) {
                rowInBlock -= blocks.get(block++).recordCount();
            }
        }
    }
}
