package io.lakehouse.storage.plain.csv;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.plain.cell.CellReader;
import io.lakehouse.storage.plain.cell.Spelling;
import io.lakehouse.storage.plain.cell.Typing;
import io.lakehouse.storage.plain.json.JsonValues;
import io.lakehouse.storage.plain.option.IgnoredRows;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.vector.VectorBuilder;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the rows of a piece of a file into batches. */
final class CsvBatches implements BatchReader {
    static final int ABSENT = -1;

    private static final long BATCH_CHARACTERS = 4 << 20;

    private final DataRows rows;
    private final CsvOptions options;
    private final List<Column> columns;
    private final Cells[] cells;
    private final IgnoredRows ignored;
    private final Watch watch;

    /**
     * A column to read.
     *
     * @param position among the fields of a row, or {@link #ABSENT}
     * @param nulls the words that are null in it, besides those of the options
     */
    record Column(Field field, int position, Spelling spelling, Typing typing, Set<NullWords.Word> nulls) {}

    /** Looks at the rows for what the sample could only assume, and fails if that is untrue. */
    interface Watch {
        void row(DataRows row);

        void end();
    }

    /** As {@link CellReader#read}. */
    private interface Cells {
        boolean read(char[] chars, int from, int to, VectorBuilder column);
    }

    CsvBatches(DataRows rows, CsvOptions options, List<Column> columns, IgnoredRows ignored, Watch watch) {
        this.watch = watch;
        this.ignored = ignored;
        this.rows = rows;
        this.options = options;
        this.columns = columns;
        this.cells = columns.stream().map(this::cells).toArray(Cells[]::new);
    }

    private Cells cells(Column column) {
        DataType type = column.field().type();
        if (type.kind().isNested() || type.kind() == TypeKind.VARIANT) {
            return nestedCells(column);
        }
        CellReader reader = CellReader.of(type, column.spelling(), column.typing());
        boolean guarded =
                options.escapedFormulas && (type.kind() == TypeKind.VARCHAR || type.kind() == TypeKind.VARBINARY);
        if (!guarded) {
            return reader::read;
        }
        return (chars, from, to, values) -> Formulas.wrapsDigits(chars, from, to)
                ? reader.read(chars, from + 2, to - 1, values)
                : reader.read(chars, Formulas.skipGuard(chars, from, to), to, values);
    }

    /** JSON, or for an array also PostgreSQL's text in braces. */
    private static Cells nestedCells(Column column) {
        DataType type = column.field().type();
        JsonValues json = JsonValues.ofCells(column.field(), column.spelling());
        return (chars, from, to, values) -> {
            String text = new String(chars, from, to - from).strip();
            if (text.isEmpty()) {
                return false;
            }
            boolean braced = type.kind() == TypeKind.ARRAY && text.startsWith("{");
            Object cast = braced ? column.spelling().conversions().cast(text, type) : null;
            values.appendValue(cast == null ? json.parse(text) : cast);
            return true;
        };
    }

    @Override
    public @Nullable Batch next() {
        VectorBuilder[] builders = columns.stream()
                .map(column -> VectorBuilder.create(column.field().type(), Batch.TARGET_SIZE))
                .toArray(VectorBuilder[]::new);
        long limit = rows.fields().charactersRead() + BATCH_CHARACTERS;
        int[] kept = new int[Batch.TARGET_SIZE];
        int keptCount = 0;
        int size = 0;
        while (size < Batch.TARGET_SIZE && rows.fields().charactersRead() < limit && rows.next()) {
            if (append(builders, size)) {
                kept[keptCount++] = size;
            }
            size++;
        }
        if (size == 0 && rows.fields().charactersRead() < limit) {
            watch.end();
            return null;
        }
        Batch batch = new Batch(Stream.of(builders).map(VectorBuilder::build).toList(), size);
        return keptCount == size ? batch : batch.gather(kept, keptCount);
    }

    /** False for a bad row that is to be ignored, which is completed with nulls. */
    private boolean append(VectorBuilder[] builders, int row) {
        try {
            if (!rows.hasRightWidth()) {
                throw rows.wrongWidth();
            }
            watch.row(rows);
            for (int i = 0; i < builders.length; i++) {
                appendCell(columns.get(i), cells[i], builders[i]);
            }
            return true;
        } catch (LakehouseException e) {
            if (!options.ignoreErrors) {
                throw e;
            }
            ignored.add(e);
            Stream.of(builders).filter(builder -> builder.size() == row).forEach(VectorBuilder::appendNull);
            return false;
        }
    }

    private void appendCell(Column column, Cells reader, VectorBuilder values) {
        CsvRecords fields = rows.fields();
        int position = column.position();
        try {
            if (position == ABSENT
                    || rows.isNull(position)
                    || isNullWord(column, fields)
                    || !reader.read(fields.chars(), fields.start(position), fields.end(position), values)) {
                if (!column.field().nullable()) {
                    throw CellReader.missing(column.field());
                }
                values.appendNull();
            }
        } catch (LakehouseException e) {
            String place = fields.place(position == ABSENT ? fields.size() : position);
            boolean word = e.code() == ErrorCode.INVALID_CAST
                    && fields.text(position).chars().noneMatch(Character::isDigit);
            String advice = word ? " If it stands for no value, give it as the option nullstr." : "";
            throw new LakehouseException(e.code(), e.getMessage() + advice, e)
                    .at(place + " (" + column.field().name() + ")");
        }
    }

    private static boolean isNullWord(Column column, CsvRecords fields) {
        NullWords.Word word = NullWords.Word.of(fields, column.position());
        return word != null && column.nulls().contains(word);
    }

    @Override
    public void close() {
        rows.close();
    }
}
