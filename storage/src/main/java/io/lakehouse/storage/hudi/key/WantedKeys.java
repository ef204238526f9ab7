package io.lakehouse.storage.hudi.key;

import io.lakehouse.storage.file.DataFileReader;
import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.hudi.config.MetaColumns;
import io.lakehouse.storage.key.KeyEncoder;
import io.lakehouse.storage.key.KeyTable;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/** Record keys to look for, and what a base file's footer rules out of them. Thread-safe. */
public final class WantedKeys {
    /** Up to this many keys prune row groups and pages one by one; more do so by their range. */
    private static final int MAX_LISTED_KEYS = 256;

    private final KeyTable table;
    private final BytesVector keys;
    private final int lowest;
    private final int highest;

    /** The table must not change afterwards. */
    public WantedKeys(KeyTable table) {
        this.table = table;
        this.keys = table.keys();
        int low = 0;
        int high = 0;
        for (int key = 1; key < keys.size(); key++) {
            if (KeyEncoder.compare(keys, key, keys, high) > 0) {
                high = key;
            } else if (KeyEncoder.compare(keys, key, keys, low) < 0) {
                low = key;
            }
        }
        this.lowest = low;
        this.highest = high;
    }

    /** By their numbers. */
    public BytesVector keys() {
        return keys;
    }

    /** The number of a row's key, or a negative one if it is not wanted. */
    public int find(BytesVector source, int row) {
        return table.find(source, row);
    }

    /** A filter on {@code _hoodie_record_key} that passes every wanted key in the file; false if it has none. */
    public Filter narrowTo(DataFileReader file) {
        if (keys.size() == 0) {
            return Filter.FALSE;
        }
        ColumnStatistics range = file.statistics(List.of(MetaColumns.RECORD_KEY));
        BytesVector bounds = range.lower() instanceof String lower && range.upper() instanceof String upper
                ? (BytesVector) Vector.of(DataType.VARCHAR, List.of(lower, upper))
                : null;
        if (bounds != null && !overlaps(lowest, highest, bounds)) {
            return Filter.FALSE;
        }
        List<KeyFilter> filters = KeyFilter.in(file.metadata());
        List<String> candidates = new ArrayList<>();
        for (int key = 0; key < keys.size() && candidates.size() <= MAX_LISTED_KEYS; key++) {
            if ((bounds == null || overlaps(key, key, bounds)) && passes(filters, key)) {
                candidates.add(keys.string(key));
            }
        }
        if (candidates.size() <= MAX_LISTED_KEYS) {
            return Filter.in(MetaColumns.RECORD_KEY, candidates);
        }
        return Filter.and(
                new Filter.Comparison(MetaColumns.RECORD_KEY, Filter.Operator.GREATER_OR_EQUAL, keys.string(lowest)),
                new Filter.Comparison(MetaColumns.RECORD_KEY, Filter.Operator.LESS_OR_EQUAL, keys.string(highest)));
    }

    private boolean overlaps(int from, int to, BytesVector bounds) {
        return KeyEncoder.compare(keys, to, bounds, 0) >= 0 && KeyEncoder.compare(keys, from, bounds, 1) <= 0;
    }

    private boolean passes(List<KeyFilter> filters, int key) {
        for (int i = 0; i < filters.size(); i++) {
            if (filters.get(i).mightHold(keys, key)) {
                return true;
            }
        }
        return filters.isEmpty();
    }
}
