package io.lakehouse.storage.parquet;

import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.file.DataFileReader;
import io.lakehouse.storage.file.FieldMatching;
import io.lakehouse.storage.file.RowGroup;
import io.lakehouse.storage.file.RowGroupReader;
import io.lakehouse.storage.file.RowRanges;
import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.io.InputFile;
import io.lakehouse.storage.parquet.column.ColumnReaders;
import io.lakehouse.storage.parquet.column.LeafConversions;
import io.lakehouse.storage.parquet.format.Footer;
import io.lakehouse.storage.parquet.format.FooterCache;
import io.lakehouse.storage.parquet.page.ColumnChunkSource;
import io.lakehouse.storage.parquet.page.PageReader;
import io.lakehouse.storage.parquet.prune.ChunkStatistics;
import io.lakehouse.storage.parquet.prune.RowGroupPruner;
import io.lakehouse.storage.parquet.schema.ParquetField;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.apache.parquet.format.Type;

/** A Parquet file behind the {@link DataFileReader} seam. */
public final class ParquetReader implements DataFileReader {
    private final InputFile file;
    private final FieldMatching matching;
    private final Footer footer;
    private final LeafConversions conversions;
    private final Function<Field, List<ParquetField>> candidates;

    public ParquetReader(InputFile file, FieldMatching matching) {
        this.file = file;
        this.matching = matching;
        this.footer = FooterCache.read(file);
        this.conversions = new LeafConversions(footer.keyValues());
        this.candidates = matching.candidatesAmong(footer.columns());
        matching.checkApplies(footer.columns());
    }

    @Override
    public Schema schema() {
        List<Field> fields = new ArrayList<>();
        for (ParquetField column : footer.columns()) {
            try {
                fields.add(column.toField());
            } catch (LakehouseException e) {
                throw Damage.locate(e, file.location(), column.name());
            }
        }
        return new Schema(fields);
    }

    /** The names, from a column of {@link #schema} down, of each timestamp that is stored as INT96. */
    public Set<List<String>> int96Paths() {
        Set<List<String>> paths = new HashSet<>();
        collectInt96(footer.columns(), schema().fields(), List.of(), paths);
        return paths;
    }

    private static void collectInt96(
            List<ParquetField> stored, List<Field> fields, List<String> parent, Set<List<String>> paths) {
        for (int i = 0; i < fields.size(); i++) {
            List<String> path = new ArrayList<>(parent);
            path.add(fields.get(i).name());
            if (stored.get(i).shape() == ParquetField.Shape.PRIMITIVE
                    && stored.get(i).physicalType() == Type.INT96) {
                paths.add(path);
            }
            collectInt96(stored.get(i).children(), fields.get(i).type().children(), path, paths);
        }
    }

    @Override
    public Map<String, String> metadata() {
        return footer.keyValues();
    }

    @Override
    public List<RowGroup> rowGroups() {
        return footer.rowGroups();
    }

    @Override
    public long uncompressedBytes(RowGroup rowGroup) {
        return footer.uncompressedBytes(rowGroup);
    }

    @Override
    public boolean contains(List<Field> path) {
        return find(path).isPresent();
    }

    private Optional<ParquetField> find(List<Field> path) {
        if (path.isEmpty()) {
            return Optional.empty();
        }
        return matching.find(
                path,
                candidates.apply(path.get(0)),
                field -> field.shape() == ParquetField.Shape.STRUCT ? field.children() : List.of());
    }

    /** The column whose statistics describe the last of these fields. */
    private Optional<ParquetField> findLeaf(List<Field> path) {
        return find(path)
                .filter(stored -> stored.shape() == ParquetField.Shape.PRIMITIVE
                        && path.get(path.size() - 1).type().kind() != TypeKind.NULL);
    }

    @Override
    public ColumnStatistics statistics(List<Field> path) {
        DataType type = path.get(path.size() - 1).type();
        return Damage.locating(
                file.location(),
                () -> findLeaf(path).stream()
                        .flatMap(leaf -> rowGroups().stream().map(rowGroup -> chunk(rowGroup, leaf)))
                        .map(chunk -> new ChunkStatistics(chunk, type, footer, conversions).ofChunk())
                        .reduce(ColumnStatistics::union)
                        .orElse(ColumnStatistics.UNKNOWN));
    }

    @Override
    public RowRanges prune(RowGroup rowGroup, Schema schema, Filter filter) {
        Function<Field, Optional<ColumnChunkSource>> chunks =
                field -> findLeaf(schema.pathTo(field.id())).map(leaf -> chunk(rowGroup, leaf));
        RowGroupPruner pruner = new RowGroupPruner(rowGroup.rowCount(), chunks, footer, conversions);
        return Damage.locating(file.location(), () -> pruner.prune(filter));
    }

    @Override
    public RowGroupReader read(RowGroup rowGroup, List<Field> fields, RowRanges rows) {
        ColumnReaders readers =
                new ColumnReaders(leaf -> new PageReader(chunk(rowGroup, leaf), rows), matching, conversions);
        RowGroupReader reader = RowGroupReader.of(
                file.location(),
                fields,
                field -> find(List.of(field)).map(stored -> readers.create(field.type(), stored)),
                readers::close);
        if (file.background().isPresent()) {
            file.prefetch(Damage.locating(file.location(), readers::wantedBytes));
        }
        return reader;
    }

    private ColumnChunkSource chunk(RowGroup rowGroup, ParquetField leaf) {
        return new ColumnChunkSource(file, leaf, footer.chunk(rowGroup, leaf), rowGroup.rowCount());
    }

    @Override
    public Optional<Executor> background() {
        return file.background();
    }

    @Override
    public void close() {
        file.close();
    }
}
