package io.lakehouse.storage.avro;

import static java.util.Objects.requireNonNull;

import io.lakehouse.storage.bytes.ByteReader;
import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.file.ColumnReader;
import io.lakehouse.storage.file.FieldMatching;
import io.lakehouse.storage.file.convert.NullSpreading;
import io.lakehouse.storage.file.convert.Promotions;
import io.lakehouse.storage.file.convert.StoredVariants;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.Bits;
import io.lakehouse.storage.vector.BooleanVector;
import io.lakehouse.storage.vector.IntVector;
import io.lakehouse.storage.vector.ListVector;
import io.lakehouse.storage.vector.StructVector;
import io.lakehouse.storage.vector.Vector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds decoders by walking each wanted type beside the stored one. */
final class FieldDecoders {
    private FieldDecoders() {}

    /** A decoder of a record's stored fields that gives a struct of the wanted ones. */
    static FieldDecoder record(DataType wanted, AvroField stored, FieldMatching matching) {
        int[] sources = wanted.children().stream()
                .mapToInt(field -> matching.indexOf(field, stored.children()))
                .toArray();
        return new Members(wanted, stored, sources, matching);
    }

    private static FieldDecoder field(DataType wanted, AvroField stored, FieldMatching matching) {
        FieldDecoder value = value(wanted, stored, matching);
        return stored.branches().isEmpty() ? value : new Union(stored, value);
    }

    private static FieldDecoder value(DataType wanted, AvroField stored, FieldMatching matching) {
        if (!stored.isRecord() && !stored.isRepeated()) {
            return new PrimitiveDecoder(stored).andThen(Promotions.between(stored.type(), wanted));
        }
        TypeKind kind = wanted.kind();
        if (stored.isRecord() && kind == TypeKind.STRUCT) {
            return record(wanted, stored, matching);
        }
        if (stored.isRecord() && kind == TypeKind.VARIANT && StoredVariants.isVariant(stored.children())) {
            return record(StoredVariants.UNSHREDDED, stored, FieldMatching.byName())
                    .andThen(parts -> StoredVariants.join((StructVector) parts));
        }
        if (stored.isMap() && kind == TypeKind.MAP) {
            return new Items(wanted, new Members(wanted.elementType(), stored, new int[] {0, 1}, matching));
        }
        if (stored.isRepeated() && !stored.isMap() && kind == TypeKind.ARRAY) {
            return new Items(
                    wanted, field(wanted.childType(0), stored.children().get(0), matching));
        }
        throw Promotions.mismatch(stored.type().toString(), wanted);
    }

    /** A value or a null. */
    private static final class Union implements FieldDecoder {
        private final AvroField stored;
        private final FieldDecoder values;
        private BooleanVector.Builder presence = new BooleanVector.Builder(DataType.BOOLEAN, 0);

        Union(AvroField stored, FieldDecoder values) {
            this.stored = stored;
            this.values = values;
        }

        @Override
        public void read(ByteReader input) {
            boolean present = AvroEncoding.readPresence(stored, input);
            presence.append(present);
            if (present) {
                values.read(input);
            }
        }

        @Override
        public Vector take(int count) {
            long[] validity = presence.build().bits();
            presence = new BooleanVector.Builder(DataType.BOOLEAN, count);
            return NullSpreading.spread(values.take(Bits.count(validity, count)), validity, count);
        }
    }

    /** The fields of a record, or the key and value of a map's entry. */
    private static final class Members implements FieldDecoder {
        private final DataType wanted;
        private final List<AvroField> stored;
        private final int[] sources;

        /** By stored position; null for a field that is skipped. */
        private final List<@Nullable FieldDecoder> decoders = new ArrayList<>();

        /** {@code sources} has the stored position of each wanted field, or -1. */
        Members(DataType wanted, AvroField parent, int[] sources, FieldMatching matching) {
            this.wanted = wanted;
            this.stored = parent.children();
            this.sources = sources;
            decoders.addAll(Collections.nCopies(stored.size(), null));
            for (int i = 0; i < sources.length; i++) {
                if (sources[i] >= 0) {
                    Damage.check(decoders.get(sources[i]) == null, "one stored field matches two wanted ones");
                    decoders.set(sources[i], field(wanted.childType(i), stored.get(sources[i]), matching));
                }
            }
        }

        @Override
        public void read(ByteReader input) {
            for (int i = 0; i < stored.size(); i++) {
                FieldDecoder decoder = decoders.get(i);
                if (decoder == null) {
                    AvroEncoding.skip(stored.get(i), input);
                } else {
                    decoder.read(input);
                }
            }
        }

        @Override
        public Vector take(int count) {
            List<Vector> children = new ArrayList<>();
            for (int i = 0; i < sources.length; i++) {
                children.add(
                        sources[i] < 0
                                ? ColumnReader.absent(wanted.children().get(i)).read(count)
                                : requireNonNull(decoders.get(sources[i])).take(count));
            }
            return new StructVector(wanted, count, children, null);
        }
    }

    /** An array or a map. */
    private static final class Items implements FieldDecoder {
        private final DataType type;
        private final FieldDecoder items;
        private IntVector.Builder offsets = newOffsets();
        private int itemCount;

        Items(DataType type, FieldDecoder items) {
            this.type = type;
            this.items = items;
        }

        private static IntVector.Builder newOffsets() {
            IntVector.Builder offsets = new IntVector.Builder(DataType.INTEGER, 1);
            offsets.append(0);
            return offsets;
        }

        @Override
        public void read(ByteReader input) {
            for (int count = AvroEncoding.readItemCount(input); count > 0; count = AvroEncoding.readItemCount(input)) {
                Damage.check(count <= AvroCodec.MAX_BLOCK_BYTES - itemCount, "a block has more items than bytes");
                for (int i = 0; i < count; i++) {
                    items.read(input);
                }
                itemCount += count;
            }
            offsets.append(itemCount);
        }

        @Override
        public Vector take(int count) {
            Vector lists = new ListVector(type, count, offsets.build().values(), items.take(itemCount), null);
            offsets = newOffsets();
            itemCount = 0;
            return lists;
        }
    }
}
