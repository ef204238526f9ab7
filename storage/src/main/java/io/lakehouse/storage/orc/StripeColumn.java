package io.lakehouse.storage.orc;

import io.lakehouse.storage.file.ColumnReader;
import io.lakehouse.storage.file.FieldMatching;
import io.lakehouse.storage.file.convert.NullSpreading;
import io.lakehouse.storage.file.convert.Promotions;
import io.lakehouse.storage.file.convert.StoredVariants;
import io.lakehouse.storage.orc.OrcField.Kind;
import io.lakehouse.storage.orc.Stripe.StreamKind;
import io.lakehouse.storage.orc.stream.ByteRuns;
import io.lakehouse.storage.orc.stream.IntegerRuns;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.Bits;
import io.lakehouse.storage.vector.ListVector;
import io.lakehouse.storage.vector.StructVector;
import io.lakehouse.storage.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/** A top-level column of a stripe. Skipped rows are decoded and dropped, but only once a later row is read. */
final class StripeColumn implements ColumnReader {
    private final Stripe stripe;
    private final ValueSource rows;
    private int pendingSkip;

    StripeColumn(Stripe stripe, DataType wanted, OrcField stored, FieldMatching matching) {
        this.stripe = stripe;
        this.rows = field(wanted, stored, matching);
    }

    @Override
    public Vector read(int rowCount) {
        while (pendingSkip > 0) {
            pendingSkip -= rows.read(Math.min(pendingSkip, Batch.TARGET_SIZE)).size();
        }
        return rows.read(rowCount);
    }

    @Override
    public void skip(int rowCount) {
        pendingSkip += rowCount;
    }

    private ValueSource field(DataType wanted, OrcField stored, FieldMatching matching) {
        ValueSource values = values(wanted, stored, matching);
        if (!stripe.has(stored, StreamKind.PRESENT)) {
            return values;
        }
        ByteRuns presence = new ByteRuns(stripe.open(stored, StreamKind.PRESENT));
        return count -> {
            long[] validity = presence.readBits(count);
            return NullSpreading.spread(values.read(Bits.count(validity, count)), validity, count);
        };
    }

    private ValueSource values(DataType wanted, OrcField stored, FieldMatching matching) {
        TypeKind kind = wanted.kind();
        if (stored.kind() == Kind.STRUCT && kind == TypeKind.STRUCT) {
            return struct(wanted, stored, matching);
        }
        if (stored.kind() == Kind.STRUCT && kind == TypeKind.VARIANT && StoredVariants.isVariant(stored.children())) {
            return struct(StoredVariants.UNSHREDDED, stored, FieldMatching.byName())
                    .andThen(parts -> StoredVariants.join((StructVector) parts));
        }
        if (stored.kind() == Kind.LIST && kind == TypeKind.ARRAY) {
            return lists(
                    wanted, stored, field(wanted.childType(0), stored.children().get(0), matching));
        }
        if (stored.kind() == Kind.MAP && kind == TypeKind.MAP) {
            ValueSource keys = field(wanted.childType(0), stored.children().get(0), matching);
            ValueSource values = field(wanted.childType(1), stored.children().get(1), matching);
            return lists(wanted, stored, members(wanted.elementType(), List.of(keys, values)));
        }
        if (stored.kind() == Kind.STRUCT || !stored.children().isEmpty()) {
            throw Promotions.mismatch(stored.type().toString(), wanted);
        }
        return PrimitiveSources.open(stripe, stored, wanted);
    }

    private ValueSource struct(DataType wanted, OrcField stored, FieldMatching matching) {
        List<ValueSource> sources = new ArrayList<>();
        for (Field member : wanted.children()) {
            int index = matching.indexOf(member, stored.children());
            sources.add(
                    index < 0
                            ? ColumnReader.absent(member)::read
                            : field(member.type(), stored.children().get(index), matching));
        }
        return members(wanted, sources);
    }

    private static ValueSource members(DataType type, List<ValueSource> sources) {
        return count -> new StructVector(
                type, count, sources.stream().map(source -> source.read(count)).toList(), null);
    }

    private ValueSource lists(DataType type, OrcField stored, ValueSource elements) {
        IntegerRuns lengths = stripe.unsigned(stored, StreamKind.LENGTH);
        return count -> {
            int[] offsets = ValueSource.readOffsets(lengths, count);
            return new ListVector(type, count, offsets, elements.readInSteps(type.elementType(), offsets[count]), null);
        };
    }
}
