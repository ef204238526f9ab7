package io.lakehouse.storage.filter;

import io.lakehouse.storage.filter.Filter.Predicate;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.DictionaryVector;
import io.lakehouse.storage.vector.Rows;
import io.lakehouse.storage.vector.Vector;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Applies predicates on one field to its vectors, once for each entry of a dictionary. For one thread. */
public final class FilterKernel {
    private final boolean passesNulls;
    private final @Nullable ValueMatcher test;
    private @Nullable Vector lastDictionary;
    private byte[] entryPasses = new byte[0];

    private FilterKernel(boolean passesNulls, @Nullable ValueMatcher test) {
        this.passesNulls = passesNulls;
        this.test = test;
    }

    public static FilterKernel compile(Predicate predicate) {
        if (predicate instanceof Filter.IsNull || predicate instanceof Filter.IsNotNull) {
            return new FilterKernel(predicate instanceof Filter.IsNull, null);
        }
        ValueMatcher test = switch (predicate.field().type().layout()) {
            case INT, LONG, DOUBLE ->
                predicate instanceof Filter.Comparison comparison
                        ? NumberRange.of(comparison)
                        : new NumberSet(predicate);
            case BOOLEAN -> new BooleanMatcher(predicate);
            case WIDE_DECIMAL -> new WideDecimalMatcher(predicate);
            case BYTES -> new BytesMatcher(predicate);
            case LIST, STRUCT -> throw new IllegalArgumentException("Not a primitive field: " + predicate);
        };
        return new FilterKernel(false, test);
    }

    /** One kernel for the conjunction of two on the same field, if that is a single range. */
    Optional<FilterKernel> intersect(FilterKernel other) {
        if (test instanceof NumberRange left && other.test instanceof NumberRange right) {
            return left.intersect(right).map(range -> new FilterKernel(false, range));
        }
        return Optional.empty();
    }

    /**
     * Writes those of the first {@code count} strictly ascending row numbers that pass to {@code selected}, and returns
     * their number. The two arrays may be the same.
     */
    public int select(Vector vector, int[] rows, int count, int[] selected) {
        if (test == null) {
            return selectByValidity(vector.validity(), rows, count, selected);
        }
        int passed;
        if (vector instanceof DictionaryVector encoded) {
            passed = selectCodes(encoded, entryPasses(test, encoded.dictionary()), rows, count, selected);
        } else if (vector instanceof ConstantVector constant) {
            passed = test.select(constant.single(), new int[1], 1, new int[1]) * count;
            System.arraycopy(rows, 0, selected, 0, passed);
        } else {
            passed = test.select(vector, rows, count, selected);
        }
        return vector.validity() == null ? passed : selectByValidity(vector.validity(), selected, passed, selected);
    }

    private int selectByValidity(long @Nullable [] validity, int[] rows, int count, int[] selected) {
        if (validity == null) {
            int passed = passesNulls ? 0 : count;
            System.arraycopy(rows, 0, selected, 0, passed);
            return passed;
        }
        int flip = passesNulls ? 1 : 0;
        int passed = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            selected[passed] = row;
            passed += ((int) (validity[row >>> 6] >>> row) & 1) ^ flip;
        }
        return passed;
    }

    @SuppressWarnings("ReferenceEquality") // The batches of a column chunk share one dictionary object.
    private byte[] entryPasses(ValueMatcher valueTest, Vector dictionary) {
        if (dictionary != lastDictionary) {
            int[] entries = Rows.range(0, dictionary.size());
            int passed = valueTest.select(dictionary, entries, entries.length, entries);
            entryPasses = new byte[entries.length];
            for (int i = 0; i < passed; i++) {
                entryPasses[entries[i]] = 1;
            }
            lastDictionary = dictionary;
        }
        return entryPasses;
    }

    private static int selectCodes(DictionaryVector vector, byte[] passes, int[] rows, int count, int[] selected) {
        int[] codes = vector.codes();
        int passed = 0;
        if (count == vector.size()) {
            for (int row = 0; row < count; row++) {
                selected[passed] = row;
                passed += passes[codes[row]];
            }
            return passed;
        }
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            selected[passed] = row;
            passed += passes[codes[row]];
        }
        return passed;
    }
}
