package io.lakehouse.storage.parquet.schema;

import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.parquet.schema.ParquetField.Shape;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/** Turns the footer's flat list of elements into fields, by the format's rules for present and legacy layouts. */
public final class SchemaParser {
    private static final int MAX_DEPTH = 250;

    private final Iterator<SchemaElement> elements;
    private int nextColumn;

    private record Node(SchemaElement element, List<String> path, int column, List<Node> children) {
        boolean isRepeated() {
            return element.getRepetition_type() == FieldRepetitionType.REPEATED;
        }

        boolean isPrimitive() {
            return column >= 0;
        }
    }

    private SchemaParser(List<SchemaElement> elements) {
        this.elements = elements.iterator();
    }

    /** The top-level columns. */
    public static List<ParquetField> parse(List<SchemaElement> elements) {
        Damage.check(!elements.isEmpty(), "the schema is empty");
        SchemaParser parser = new SchemaParser(elements);
        List<Node> columns = parser.readChildren(parser.elements.next(), List.of());
        Damage.check(!parser.elements.hasNext(), "the schema has fields outside its root");
        return fields(columns, Levels.ROOT);
    }

    private List<Node> readChildren(SchemaElement group, List<String> groupPath) {
        if (groupPath.size() > MAX_DEPTH) {
            throw new LakehouseException(
                    ErrorCode.LIMIT_EXCEEDED, "its schema is nested more than " + MAX_DEPTH + " levels deep");
        }
        List<Node> children = new ArrayList<>();
        for (int i = 0; i < group.getNum_children(); i++) {
            Damage.check(elements.hasNext(), "the schema lacks some of its fields");
            SchemaElement element = elements.next();
            List<String> path = Stream.concat(groupPath.stream(), Stream.of(element.getName()))
                    .toList();
            if (element.isSetType() && element.getNum_children() == 0) {
                boolean fixed = element.getType() == Type.FIXED_LEN_BYTE_ARRAY;
                Damage.check(!fixed || element.getType_length() > 0, "a fixed-length type has no length");
                children.add(new Node(element, path, nextColumn++, List.of()));
            } else {
                children.add(new Node(element, path, -1, readChildren(element, path)));
            }
        }
        return children;
    }

    private static List<ParquetField> fields(List<Node> nodes, Levels parent) {
        return nodes.stream().map(node -> field(node, parent)).toList();
    }

    private static ParquetField field(Node node, Levels parent) {
        if (node.isRepeated()) {
            // Outside a LIST or MAP, a repeated field is a required list of required elements.
            return create(Shape.LIST, node, false, parent, List.of(value(node, false, parent.repeated())));
        }
        boolean nullable = node.element().getRepetition_type() == FieldRepetitionType.OPTIONAL;
        return value(node, nullable, nullable ? parent.optional() : parent);
    }

    /** The node as one value, whatever its own repetition. */
    private static ParquetField value(Node node, boolean nullable, Levels levels) {
        if (node.isPrimitive()) {
            return new ParquetField(
                    Shape.PRIMITIVE, node.element(), nullable, levels, node.column(), node.path(), List.of());
        }
        Shape shape = annotatedShape(node.element());
        boolean wrapsRepeated =
                node.children().size() == 1 && node.children().get(0).isRepeated();
        if (shape == Shape.LIST && wrapsRepeated) {
            return create(shape, node, nullable, levels, List.of(element(node, levels.repeated())));
        }
        if (shape == Shape.MAP && wrapsRepeated) {
            List<ParquetField> entry = fields(node.children().get(0).children(), levels.repeated());
            Damage.check(entry.size() == 1 || entry.size() == 2, "a map's entries are not keys and values");
            return create(entry.size() == 1 ? Shape.LIST : Shape.MAP, node, nullable, levels, entry);
        }
        Shape group = shape == Shape.VARIANT ? shape : Shape.STRUCT;
        return create(group, node, nullable, levels, fields(node.children(), levels));
    }

    /** In the two-level layouts the repeated field is itself the element; in the standard one it wraps it. */
    private static ParquetField element(Node list, Levels levels) {
        Node repeated = list.children().get(0);
        String name = repeated.element().getName();
        boolean twoLevel = repeated.children().size() != 1
                || repeated.children().get(0).isRepeated()
                || name.equals("array")
                || name.equals(list.element().getName() + "_tuple");
        return twoLevel
                ? value(repeated, false, levels)
                : field(repeated.children().get(0), levels);
    }

    private static Shape annotatedShape(SchemaElement element) {
        LogicalType logical = element.isSetLogicalType() ? element.getLogicalType() : new LogicalType();
        ConvertedType converted = element.getConverted_type();
        if (logical.isSetLIST() || converted == ConvertedType.LIST) {
            return Shape.LIST;
        }
        if (logical.isSetMAP() || converted == ConvertedType.MAP || converted == ConvertedType.MAP_KEY_VALUE) {
            return Shape.MAP;
        }
        return logical.isSetVARIANT() ? Shape.VARIANT : Shape.STRUCT;
    }

    private static ParquetField create(
            Shape shape, Node node, boolean nullable, Levels levels, List<ParquetField> children) {
        return new ParquetField(shape, node.element(), nullable, levels, -1, node.path(), children);
    }
}
