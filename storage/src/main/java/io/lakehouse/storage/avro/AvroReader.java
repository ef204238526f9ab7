package io.lakehouse.storage.avro;

import io.lakehouse.storage.avro.BlockIndex.Block;
import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.file.DataFileReader;
import io.lakehouse.storage.file.FieldMatching;
import io.lakehouse.storage.file.RowGroup;
import io.lakehouse.storage.file.RowGroupReader;
import io.lakehouse.storage.file.RowRanges;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.io.InputFile;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.Batch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.file.DataFileConstants;

/** An Avro container file behind the {@link DataFileReader} seam. Runs of its blocks serve as row groups. */
public final class AvroReader implements DataFileReader {
    private static final int ROW_GROUP_ROWS = 32 * Batch.TARGET_SIZE;

    private final InputFile file;
    private final FieldMatching matching;
    private final Map<String, String> metadata;
    private final AvroCodec codec;
    private final AvroField root;
    private final List<RowGroup> rowGroups = new ArrayList<>();
    private final List<List<Block>> blocksOfRowGroups = new ArrayList<>();

    public AvroReader(InputFile file, FieldMatching matching) {
        BlockIndex index = new BlockIndex(file);
        this.file = file;
        this.matching = matching;
        this.metadata = index.metadata();
        this.codec = AvroCodec.of(metadata);
        this.root = AvroSchemas.parse(metadata.getOrDefault(DataFileConstants.SCHEMA, ""));
        matching.checkApplies(root.children());
        groupBlocks(index.blocks());
    }

    private void groupBlocks(List<Block> blocks) {
        long firstRow = 0;
        for (int next = 0; next < blocks.size(); ) {
            int first = next;
            int rowCount = 0;
            while (next < blocks.size() && rowCount < ROW_GROUP_ROWS) {
                rowCount += blocks.get(next++).recordCount();
            }
            rowGroups.add(new RowGroup(rowGroups.size(), firstRow, rowCount));
            blocksOfRowGroups.add(blocks.subList(first, next));
            firstRow += rowCount;
        }
    }

    @Override
    public Schema schema() {
        return Damage.locating(
                file.location(),
                () -> new Schema(
                        root.children().stream().map(AvroField::toField).toList()));
    }

    @Override
    public Map<String, String> metadata() {
        return metadata;
    }

    @Override
    public List<RowGroup> rowGroups() {
        return Collections.unmodifiableList(rowGroups);
    }

    @Override
    public boolean contains(List<Field> path) {
        return matching.find(path, root.children(), field -> field.isRecord() ? field.children() : List.of())
                .isPresent();
    }

    /** Avro keeps no statistics. */
    @Override
    public RowRanges prune(RowGroup rowGroup, Schema schema, Filter filter) {
        return filter.equals(Filter.FALSE) ? RowRanges.none() : RowRanges.all(rowGroup.rowCount());
    }

    @Override
    public RowGroupReader read(RowGroup rowGroup, List<Field> fields, RowRanges rows) {
        List<Field> present = fields.stream()
                .filter(field -> contains(List.of(field)))
                .distinct()
                .toList();
        FieldDecoder records =
                Damage.locating(file.location(), () -> FieldDecoders.record(DataType.struct(present), root, matching));
        BlockColumns columns = new BlockColumns(file, codec, blocksOfRowGroups.get(rowGroup.index()), records);
        return RowGroupReader.of(
                file.location(),
                fields,
                field -> present.contains(field)
                        ? Optional.of(columns.open(present.indexOf(field), field.type()))
                        : Optional.empty(),
                () -> {});
    }

    @Override
    public void close() {
        file.close();
    }
}
