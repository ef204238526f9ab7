package io.lakehouse.storage.variant;

import static java.util.Objects.requireNonNull;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.type.Values;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Builds one variant from calls in document order: a value is one {@code append}, or a start, its members and an
 * {@link #end}. In an object, each value follows its {@link #key}.
 *
 * <p>The bytes do not depend on the order of the fields. Of two fields with one name, the later is kept.
 */
public final class VariantBuilder {
    /** What each value counts toward the size limit besides its bytes, so that the limit also bounds the heap. */
    private static final int BYTES_PER_VALUE = 16;

    /** A value that waits for the dictionary of names, which is complete only at the end. */
    private sealed interface Node {}

    private record Scalar(byte[] encoded) implements Node {}

    private record ArrayNode(List<Node> elements) implements Node {}

    private record ObjectNode(Map<String, Node> fields) implements Node {}

    private final Deque<Node> open = new ArrayDeque<>();
    private final Map<String, Integer> ids = new TreeMap<>(Values::compareStrings);
    private @Nullable String key;
    private @Nullable Node root;
    private long size;

    public VariantBuilder appendNull() {
        return append(DataType.NULL, null);
    }

    /** Appends a boxed value. Rows, and maps with text keys, become objects; null becomes the variant null. */
    public VariantBuilder append(DataType type, @Nullable Object value) {
        if (value == null || !(type.kind().isNested() || type.kind() == TypeKind.VARIANT)) {
            byte[] encoded = VariantEncoder.scalar(type, value);
            return add(new Scalar(encoded), encoded.length);
        }
        if (type.kind() == TypeKind.VARIANT) {
            return append(Variant.of((Bytes) value));
        }
        List<?> members = (List<?>) value;
        if (type.kind() == TypeKind.ARRAY) {
            startArray();
            members.forEach(element -> append(type.childType(0), element));
            return end();
        }
        startObject();
        for (int i = 0; i < members.size(); i++) {
            if (type.kind() == TypeKind.MAP) {
                List<?> entry = (List<?>) members.get(i);
                key((String) entry.get(0)).append(type.childType(1), entry.get(1));
            } else {
                key(type.children().get(i).name()).append(type.childType(i), members.get(i));
            }
        }
        return end();
    }

    /** Copies a value from another variant. */
    public VariantBuilder append(Variant value) {
        Variant.Shape shape = value.shape();
        if (shape == Variant.Shape.NULL || shape == Variant.Shape.SCALAR) {
            return append(value.scalarType(), value.scalar());
        }
        start(shape == Variant.Shape.OBJECT ? newObject() : new ArrayNode(new ArrayList<>()));
        for (int i = 0; i < value.size(); i++) {
            if (shape == Variant.Shape.OBJECT) {
                key(value.fieldName(i));
            }
            append(value.child(i));
        }
        return end();
    }

    public VariantBuilder startObject() {
        return start(newObject());
    }

    public VariantBuilder startArray() {
        return start(new ArrayNode(new ArrayList<>()));
    }

    /** Names the next value of the open object. */
    public VariantBuilder key(String name) {
        key = name;
        if (ids.putIfAbsent(name, 0) == null) {
            size += name.length();
        }
        return this;
    }

    /** Ends the innermost open object or array. */
    public VariantBuilder end() {
        open.pop();
        return this;
    }

    /** The boxed VARIANT: its metadata, directly followed by its value. */
    public Bytes build() {
        if (root == null || !open.isEmpty()) {
            throw new IllegalStateException("The variant is not complete");
        }
        int nextId = 0;
        for (Map.Entry<String, Integer> name : ids.entrySet()) {
            name.setValue(nextId++);
        }
        return new Bytes(VariantEncoder.withMetadata(ids.keySet(), encode(root)));
    }

    private static ObjectNode newObject() {
        return new ObjectNode(new TreeMap<>(Values::compareStrings));
    }

    private VariantBuilder start(Node container) {
        if (open.size() >= Variant.MAX_DEPTH) {
            throw Variant.tooDeep();
        }
        add(container, 0);
        open.push(container);
        return this;
    }

    private VariantBuilder add(Node node, int bytes) {
        size += bytes + BYTES_PER_VALUE;
        if (size > Variant.MAX_BYTES) {
            throw new LakehouseException(ErrorCode.LIMIT_EXCEEDED, "A VARIANT value would be larger than 64 MB");
        }
        if (open.peek() instanceof ArrayNode array) {
            array.elements().add(node);
        } else if (open.peek() instanceof ObjectNode object) {
            object.fields().put(requireNonNull(key, "a field needs a key"), node);
            key = null;
        } else {
            root = node;
        }
        return this;
    }

    private byte[] encode(Node node) {
        if (node instanceof ArrayNode array) {
            return VariantEncoder.array(encodeAll(array.elements()));
        }
        if (node instanceof ObjectNode object) {
            List<Integer> fieldIds =
                    object.fields().keySet().stream().map(ids::get).toList();
            return VariantEncoder.object(fieldIds, encodeAll(object.fields().values()));
        }
        return ((Scalar) node).encoded();
    }

    private List<byte[]> encodeAll(Collection<Node> nodes) {
        List<byte[]> encoded = new ArrayList<>(nodes.size());
        for (Node node : nodes) {
            encoded.add(encode(node));
        }
        return encoded;
    }
}
