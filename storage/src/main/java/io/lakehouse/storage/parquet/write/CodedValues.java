package io.lakehouse.storage.parquet.write;

import io.lakehouse.storage.bytes.ByteWriter;
import io.lakehouse.storage.key.KeyTable;
import io.lakehouse.storage.parquet.schema.ParquetField;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.DictionaryVector;
import io.lakehouse.storage.vector.Vector;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;

/** Strings that came as constants or dictionaries, and are compared by their codes. */
final class CodedValues implements PhysicalValues {
    private static final int UNSEEN = -1;

    /** All distinct. */
    private final BinaryValues entries;

    private final int[] codes;

    /** Takes what {@link #unify} gave. */
    CodedValues(DictionaryVector unified, ParquetField stored) {
        this.entries = BinaryValues.of(unified.dictionary(), stored);
        this.codes = unified.codes();
    }

    /** All the rows over one dictionary of distinct values; empty unless every vector is encoded text without nulls. */
    static Optional<DictionaryVector> unify(List<Vector> vectors) {
        boolean encoded = vectors.stream()
                .allMatch(vector -> vector.type().kind() == TypeKind.VARCHAR
                        && vector.nullCount() == 0
                        && (vector instanceof ConstantVector || vector instanceof DictionaryVector));
        if (!encoded || vectors.isEmpty()) {
            return Optional.empty();
        }
        KeyTable distinct = new KeyTable();
        IdentityHashMap<Vector, int[]> translations = new IdentityHashMap<>();
        int[] codes = new int[vectors.stream().mapToInt(Vector::size).sum()];
        long entryCount = 0;
        int start = 0;
        for (Vector vector : vectors) {
            if (vector instanceof DictionaryVector coded) {
                BytesVector source = (BytesVector) coded.dictionary();
                entryCount += translations.containsKey(source) ? 0 : source.size();
                if (entryCount > codes.length) {
                    return Optional.empty();
                }
                translate(coded, translations.computeIfAbsent(source, CodedValues::unseen), distinct, codes, start);
            } else {
                int code = distinct.add((BytesVector) ((ConstantVector) vector).single(), 0);
                Arrays.fill(codes, start, start + vector.size(), code);
            }
            start += vector.size();
        }
        BytesVector keys = distinct.keys();
        BytesVector text = new BytesVector(vectors.get(0).type(), keys.size(), keys.offsets(), keys.data(), null);
        return Optional.of(DictionaryVector.of(codes.length, codes, text, null));
    }

    private static int[] unseen(Vector dictionary) {
        int[] translation = new int[dictionary.size()];
        Arrays.fill(translation, UNSEEN);
        return translation;
    }

    private static void translate(
            DictionaryVector vector, int[] translation, KeyTable distinct, int[] codes, int start) {
        BytesVector source = (BytesVector) vector.dictionary();
        int[] own = vector.codes();
        for (int row = 0; row < vector.size(); row++) {
            if (translation[own[row]] == UNSEEN) {
                translation[own[row]] = distinct.add(source, own[row]);
            }
            codes[start + row] = translation[own[row]];
        }
    }

    @Override
    public int size() {
        return codes.length;
    }

    @Override
    public long plainSize(int from, int to) {
        long bytes = 0;
        for (int i = from; i < to; i++) {
            bytes += entries.plainSize(codes[i], codes[i] + 1);
        }
        return bytes;
    }

    @Override
    public void writePlain(int from, int to, ByteWriter output) {
        entries.gather(Arrays.copyOfRange(codes, from, to), to - from).writePlain(0, to - from, output);
    }

    @Override
    public PhysicalValues gather(int[] positions, int count) {
        int[] chosen = new int[count];
        Arrays.setAll(chosen, i -> codes[positions[i]]);
        return entries.gather(chosen, count);
    }

    @Override
    public long quickHash(int position) {
        return codes[position] * BinaryValues.GOLDEN_RATIO;
    }

    @Override
    public long bloomHash(int position) {
        return entries.bloomHash(codes[position]);
    }

    @Override
    public boolean same(int left, int right) {
        return codes[left] == codes[right];
    }

    @Override
    public int compare(int left, int right) {
        return entries.compare(codes[left], codes[right]);
    }

    @Override
    public Extremes extremes(int from, int to) {
        if (from == to) {
            return Extremes.NONE;
        }
        int least = from;
        int greatest = from;
        for (int i = from + 1; i < to; i++) {
            least = compare(i, least) < 0 ? i : least;
            greatest = compare(i, greatest) > 0 ? i : greatest;
        }
        return new Extremes(least, greatest, 0);
    }

    @Override
    public byte[] bound(int position) {
        return entries.bound(codes[position]);
    }
}
