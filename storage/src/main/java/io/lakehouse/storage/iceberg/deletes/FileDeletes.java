package io.lakehouse.storage.iceberg.deletes;

import static java.util.stream.Collectors.toSet;

import io.lakehouse.storage.bitmap.PositionSet;
import io.lakehouse.storage.iceberg.manifest.ContentFile;
import io.lakehouse.storage.snapshot.Deletes;
import io.lakehouse.storage.snapshot.RowFilter;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The deletes that apply to one data file.
 *
 * @param byPosition its deletion vector, or else any number of position delete files
 */
public record FileDeletes(DeleteReader reader, String dataFile, List<ContentFile> byPosition, List<ContentFile> byValue)
        implements Deletes {
    public Stream<ContentFile> files() {
        return Stream.concat(byPosition.stream(), byValue.stream());
    }

    @Override
    public Set<String> identity() {
        return files().map(ContentFile::identity).collect(toSet());
    }

    @Override
    public boolean isEmpty() {
        return byPosition.isEmpty() && byValue.isEmpty();
    }

    /** A position delete file may name a row twice, so only a vector's count is exact. */
    @Override
    public OptionalLong exactCount() {
        if (isEmpty()) {
            return OptionalLong.of(0);
        }
        boolean onlyVector = byValue.isEmpty() && byPosition.get(0).isDeletionVector();
        return onlyVector ? OptionalLong.of(byPosition.get(0).recordCount()) : OptionalLong.empty();
    }

    @Override
    public boolean areListed() {
        return byValue.isEmpty();
    }

    @Override
    public PositionSet positions() {
        if (byPosition.size() == 1) {
            return positionsIn(byPosition.get(0));
        }
        PositionSet all = new PositionSet();
        byPosition.forEach(file -> all.addAll(positionsIn(file)));
        return all;
    }

    private PositionSet positionsIn(ContentFile file) {
        return reader.positions(file).getOrDefault(dataFile, new PositionSet());
    }

    @Override
    public List<RowFilter> filters() {
        return byValue.stream().map(reader::equalityFilter).toList();
    }
}
