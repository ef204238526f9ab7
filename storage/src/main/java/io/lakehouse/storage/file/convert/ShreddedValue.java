package io.lakehouse.storage.file.convert;

import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.variant.Variant;
import io.lakehouse.storage.variant.VariantBuilder;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.ListVector;
import io.lakehouse.storage.vector.StructVector;
import io.lakehouse.storage.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One level of a shredded variant. A row has its value encoded or typed; an object may have some fields in each form;
 * and a row with neither is a field that its object lacks.
 *
 * @param members a typed array's element, or each field of a typed object
 */
record ShreddedValue(
        @Nullable BytesVector encoded, @Nullable Vector typed, List<ShreddedValue> members) {
    static ShreddedValue of(Vector group) {
        if (!(group instanceof StructVector struct)) {
            throw Damage.of("a part of a shredded variant is not a group");
        }
        Vector typed = StoredVariants.field(struct, StoredVariants.TYPED_VALUE);
        List<ShreddedValue> members = new ArrayList<>();
        if (typed instanceof ListVector array) {
            members.add(of(array.elements()));
        } else if (typed instanceof StructVector object) {
            for (int i = 0; i < object.children().size(); i++) {
                members.add(of(object.field(i)));
            }
        }
        return new ShreddedValue(StoredVariants.binaryField(struct, StoredVariants.VALUE), typed, members);
    }

    boolean isTyped(int row) {
        return typed != null && !typed.isNull(row);
    }

    private boolean isEncoded(int row) {
        return encoded != null && !encoded.isNull(row);
    }

    void appendTo(VariantBuilder builder, byte[] metadata, int row) {
        Variant rest = encoded == null || encoded.isNull(row) ? null : Variant.of(metadata, encoded.bytes(row));
        if (typed == null || typed.isNull(row)) {
            if (rest == null) {
                builder.appendNull();
            } else {
                builder.append(rest);
            }
        } else if (typed instanceof StructVector) {
            appendObject(builder, typed.type().children(), rest, metadata, row);
        } else if (rest != null) {
            throw Damage.of("a variant has both an encoded and a typed value");
        } else if (typed instanceof ListVector array) {
            builder.startArray();
            for (int element = array.offsets()[row]; element < array.offsets()[row + 1]; element++) {
                members.get(0).appendTo(builder, metadata, element);
            }
            builder.end();
        } else {
            builder.append(typed.type(), typed.value(row));
        }
    }

    private void appendObject(
            VariantBuilder builder, List<Field> fields, @Nullable Variant rest, byte[] metadata, int row) {
        builder.startObject();
        for (int i = 0; i < fields.size(); i++) {
            String name = fields.get(i).name();
            Damage.check(rest == null || rest.field(name) == null, "a variant's field is both shredded and not");
            if (members.get(i).isTyped(row) || members.get(i).isEncoded(row)) {
                members.get(i).appendTo(builder.key(name), metadata, row);
            }
        }
        if (rest != null) {
            Damage.check(rest.shape() == Variant.Shape.OBJECT, "the rest of a shredded object is not an object");
            for (int i = 0; i < rest.size(); i++) {
                builder.key(rest.fieldName(i)).append(rest.child(i));
            }
        }
        builder.end();
    }
}
