package io.lakehouse.storage.orc;

import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.file.DataFileReader;
import io.lakehouse.storage.file.FieldMatching;
import io.lakehouse.storage.file.RowGroup;
import io.lakehouse.storage.file.RowGroupReader;
import io.lakehouse.storage.file.RowRanges;
import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.filter.StatisticsEvaluator;
import io.lakehouse.storage.io.InputFile;
import io.lakehouse.storage.orc.FileTail.StripeLocation;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** An ORC file behind the {@link DataFileReader} seam. Its stripes are the row groups. */
public final class OrcReader implements DataFileReader {
    private final InputFile file;
    private final FieldMatching matching;
    private final FileTail tail;

    public OrcReader(InputFile file, FieldMatching matching) {
        this.file = file;
        this.matching = matching;
        this.tail = new FileTail(file);
        matching.checkApplies(tail.root().children());
    }

    @Override
    public Schema schema() {
        return located(() -> new Schema(
                tail.root().children().stream().map(OrcField::toField).toList()));
    }

    @Override
    public Map<String, String> metadata() {
        return located(tail::metadata);
    }

    @Override
    public List<RowGroup> rowGroups() {
        return tail.stripes().stream().map(StripeLocation::rowGroup).toList();
    }

    @Override
    public boolean contains(List<Field> path) {
        return located(() -> find(path).isPresent());
    }

    private Optional<OrcField> find(List<Field> path) {
        return matching.find(
                path,
                tail.root().children(),
                field -> field.kind() == OrcField.Kind.STRUCT ? field.children() : List.of());
    }

    @Override
    public RowRanges prune(RowGroup rowGroup, Schema schema, Filter filter) {
        boolean mightMatch = filter.equals(Filter.TRUE) || located(() -> mightMatch(rowGroup, schema, filter));
        return mightMatch ? RowRanges.all(rowGroup.rowCount()) : RowRanges.none();
    }

    private boolean mightMatch(RowGroup rowGroup, Schema schema, Filter filter) {
        StripeStatistics statistics = new StripeStatistics(tail, tail.stripes().get(rowGroup.index()));
        return StatisticsEvaluator.mightMatch(
                filter,
                field -> find(schema.pathTo(field.id()))
                        .map(stored -> statistics.of(stored, field.type()))
                        .orElse(ColumnStatistics.UNKNOWN));
    }

    @Override
    public RowGroupReader read(RowGroup rowGroup, List<Field> fields, RowRanges rows) {
        Stripe stripe = located(() -> new Stripe(tail, tail.stripes().get(rowGroup.index())));
        return RowGroupReader.of(
                file.location(),
                fields,
                field -> find(List.of(field)).map(stored -> new StripeColumn(stripe, field.type(), stored, matching)),
                stripe::close);
    }

    private <T> T located(Supplier<T> action) {
        return Damage.locating(file.location(), action);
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
