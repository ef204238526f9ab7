package io.lakehouse.storage.write;

import io.lakehouse.storage.bitmap.PositionSet;
import io.lakehouse.storage.file.DataFileReader;
import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.snapshot.ColumnSource;
import io.lakehouse.storage.snapshot.Deletes;
import io.lakehouse.storage.snapshot.FileTask;
import io.lakehouse.storage.snapshot.RowFilter;
import io.lakehouse.storage.type.Field;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;

/** A file with more rows hidden than its metadata says. None of the positions is hidden already. */
record MaskedTask(FileTask file, PositionSet positions) implements FileTask {
    /** The format's own task for a file, without any mask. */
    static FileTask unmasked(FileTask task) {
        return task instanceof MaskedTask masked ? unmasked(masked.file()) : task;
    }

    @Override
    public Deletes deletes() {
        return new MaskedDeletes(file.deletes(), positions);
    }

    @Override
    public String location() {
        return file.location();
    }

    @Override
    public long length() {
        return file.length();
    }

    @Override
    public long rowCount() {
        return file.rowCount();
    }

    @Override
    public int rowGroupCount() {
        return file.rowGroupCount();
    }

    @Override
    public Object partition() {
        return file.partition();
    }

    @Override
    public ColumnStatistics statistics(Field field) {
        return file.statistics(field);
    }

    @Override
    public ColumnSource source(Field column) {
        return file.source(column);
    }

    @Override
    public DataFileReader open() {
        return file.open();
    }

    @Override
    public boolean followsLayout() {
        return file.followsLayout();
    }

    @Override
    public Filter residual(Filter filter) {
        return file.residual(filter);
    }

    private record MaskedDeletes(Deletes earlier, PositionSet added) implements Deletes {
        @Override
        public Set<String> identity() {
            Set<String> identity = new HashSet<>(earlier.identity());
            identity.add("pending:" + added.cardinality());
            return identity;
        }

        @Override
        public OptionalLong exactCount() {
            OptionalLong count = earlier.exactCount();
            return count.isPresent() ? OptionalLong.of(count.getAsLong() + added.cardinality()) : count;
        }

        @Override
        public PositionSet positions() {
            return earlier.positions().union(added);
        }

        @Override
        public List<RowFilter> filters() {
            return earlier.filters();
        }
    }
}
