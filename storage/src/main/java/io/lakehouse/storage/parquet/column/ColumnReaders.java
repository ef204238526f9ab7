package io.lakehouse.storage.parquet.column;

import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.file.ColumnReader;
import io.lakehouse.storage.file.FieldMatching;
import io.lakehouse.storage.file.convert.Conversion;
import io.lakehouse.storage.file.convert.Promotions;
import io.lakehouse.storage.file.convert.StoredVariants;
import io.lakehouse.storage.io.ByteRange;
import io.lakehouse.storage.parquet.page.PageReader;
import io.lakehouse.storage.parquet.schema.Levels;
import io.lakehouse.storage.parquet.schema.ParquetField;
import io.lakehouse.storage.parquet.schema.ParquetField.Shape;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Builds the readers of a row group's columns by walking each wanted type beside the stored one. */
public final class ColumnReaders implements AutoCloseable {
    private final Function<ParquetField, PageReader> openChunk;
    private final FieldMatching matching;
    private final LeafConversions conversions;
    private final List<PageReader> opened = new ArrayList<>();

    public ColumnReaders(
            Function<ParquetField, PageReader> openChunk, FieldMatching matching, LeafConversions conversions) {
        this.openChunk = openChunk;
        this.matching = matching;
        this.conversions = conversions;
    }

    public ColumnReader create(DataType wanted, ParquetField stored) {
        if (isAlwaysNull(wanted, stored)) {
            return nulls(wanted);
        }
        if (stored.shape() == Shape.PRIMITIVE) {
            PageReader pages = open(stored);
            return new FlatColumnReader(
                    pages, new ValueCollector(stored, wanted, conversions.to(wanted, stored), pages));
        }
        List<LeafReader> leaves = new ArrayList<>();
        Assembler root = assembler(wanted, stored, matching, leaves);
        return new NestedColumnReader(leaves, root);
    }

    /** The parts of the file that the readers made so far may read. */
    public List<ByteRange> wantedBytes() {
        return opened.stream().flatMap(pages -> pages.wantedBytes().stream()).toList();
    }

    private static boolean isAlwaysNull(DataType wanted, ParquetField stored) {
        return wanted.kind() == TypeKind.NULL || stored.leaves().findAny().isEmpty();
    }

    private static ColumnReader nulls(DataType type) {
        return ColumnReader.absent(Field.of("", type));
    }

    /** Adds at least one leaf. */
    private Assembler assembler(DataType wanted, ParquetField stored, FieldMatching members, List<LeafReader> leaves) {
        if (stored.shape() == Shape.PRIMITIVE) {
            return primitive(wanted, stored, leaves);
        }
        int firstLeaf = leaves.size();
        TypeKind kind = wanted.kind();
        if (kind == TypeKind.STRUCT && stored.shape() == Shape.STRUCT) {
            return struct(wanted, stored, members, leaves);
        }
        if (kind == TypeKind.VARIANT && StoredVariants.isVariant(stored.children())) {
            // Only the variant itself has an id, and older writers leave its annotation out.
            DataType layout = DataType.struct(
                    stored.children().stream().map(ParquetField::toField).toList());
            return new Assembler.Variant(struct(layout, stored, FieldMatching.byName(), leaves));
        }
        if (!(kind == TypeKind.ARRAY && stored.shape() == Shape.LIST)
                && !(kind == TypeKind.MAP && stored.shape() == Shape.MAP)) {
            throw Promotions.mismatch("a " + stored.shape().name().toLowerCase(Locale.ROOT), wanted);
        }
        List<Assembler> parts = new ArrayList<>();
        for (int i = 0; i < stored.children().size(); i++) {
            parts.add(assembler(wanted.childType(i), stored.children().get(i), members, leaves));
        }
        Levels entry = stored.levels().repeated();
        LeafReader leaf = leaves.get(firstLeaf);
        Assembler element =
                kind == TypeKind.MAP ? new Assembler.Struct(wanted.elementType(), entry, leaf, parts) : parts.get(0);
        return new Assembler.Repeated(wanted, stored.levels(), entry, leaf, element);
    }

    private Assembler struct(DataType wanted, ParquetField stored, FieldMatching members, List<LeafReader> leaves) {
        int firstLeaf = leaves.size();
        List<Assembler> fields = new ArrayList<>();
        for (Field field : wanted.children()) {
            int index = members.indexOf(field, stored.children());
            if (index < 0) {
                fields.add(new Assembler.Absent(ColumnReader.absent(field)));
            } else if (isAlwaysNull(field.type(), stored.children().get(index))) {
                fields.add(new Assembler.Absent(nulls(field.type())));
            } else {
                fields.add(assembler(field.type(), stored.children().get(index), members, leaves));
            }
        }
        if (leaves.size() == firstLeaf) {
            fields.add(new Assembler.LevelsOnly(levelsOnly(stored, leaves)));
        }
        return new Assembler.Struct(wanted, stored.levels(), leaves.get(firstLeaf), fields);
    }

    /** With none of its fields wanted, some leaf must still tell where a struct is null. */
    private LeafReader levelsOnly(ParquetField struct, List<LeafReader> leaves) {
        ParquetField leaf = struct.leaves().findFirst().orElseThrow(() -> Damage.of("a group has no columns"));
        return addLeaf(DataType.NULL, Promotions.between(DataType.INTEGER, DataType.NULL), leaf, leaves);
    }

    private Assembler primitive(DataType wanted, ParquetField stored, List<LeafReader> leaves) {
        return new Assembler.Primitive(addLeaf(wanted, conversions.to(wanted, stored), stored, leaves));
    }

    private LeafReader addLeaf(DataType type, Conversion conversion, ParquetField stored, List<LeafReader> leaves) {
        PageReader pages = open(stored);
        LeafReader leaf = new LeafReader(pages, new ValueCollector(stored, type, conversion, pages), stored.levels());
        leaves.add(leaf);
        return leaf;
    }

    private PageReader open(ParquetField leaf) {
        PageReader pages = openChunk.apply(leaf);
        opened.add(pages);
        return pages;
    }

    @Override
    public void close() {
        opened.forEach(PageReader::close);
    }
}
