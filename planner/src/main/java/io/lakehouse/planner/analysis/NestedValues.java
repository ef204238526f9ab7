package io.lakehouse.planner.analysis;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.function.OperatorNames;
import io.lakehouse.planner.algebra.RexTranslator;
import io.lakehouse.planner.algebra.TypeFactory;
import io.lakehouse.planner.syntax.Places;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.error.Suggestions;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Names;
import io.lakehouse.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlNode;

/** Makes rows, and reaches into rows, arrays, maps and variants. */
final class NestedValues {
    private NestedValues() {}

    /** {@code value.name}: a row's field, or the entry of a map or variant. */
    static RexNode member(Scalars scalars, RexNode value, String name, SqlNode place) {
        DataType type = TypeFactory.typeOf(value);
        if (type.kind() == TypeKind.MAP || type.kind() == TypeKind.VARIANT) {
            return scalars.call(OperatorNames.SUBSCRIPT, place, value, Scalars.constant(DataType.VARCHAR, name));
        }
        int index = Places.at(place, () -> Names.indexOf(fieldNames(type), name));
        if (index < 0) {
            throw noSuchField(type, name, place);
        }
        return scalars.field(value, index, place);
    }

    static LakehouseException noSuchField(DataType type, String name, SqlNode place) {
        return Places.error(
                ErrorCode.COLUMN_NOT_FOUND,
                place,
                "Field '" + name + "' does not exist in " + type + "."
                        + Suggestions.didYouMean(name, fieldNames(type)));
    }

    private static List<String> fieldNames(DataType type) {
        return type.kind() == TypeKind.STRUCT
                ? type.children().stream().map(Field::name).toList()
                : List.of();
    }

    /** {@code value[index]}. On a row the index is a constant: a field's name, or its position from 1. */
    static RexNode subscript(Scalars scalars, RexNode value, RexNode index, SqlNode place) {
        DataType type = TypeFactory.typeOf(value);
        if (type.kind() != TypeKind.STRUCT) {
            return scalars.call(OperatorNames.SUBSCRIPT, place, value, index);
        }
        Expression.Literal constant = RexTranslator.constantOf(index);
        Object key = constant == null ? null : constant.value();
        if (key instanceof String name) {
            return member(scalars, value, name, place);
        }
        if (key instanceof Integer position
                && position >= 1
                && position <= type.children().size()) {
            return scalars.field(value, position - 1, place);
        }
        throw Places.error(
                ErrorCode.INVALID_STATEMENT,
                place,
                "The subscript of " + type + " must be the name or position of one of its fields");
    }

    /** A row whose fields take the names that are given and not empty. */
    static RexNode row(Scalars scalars, List<RexNode> values, List<String> names, SqlNode place) {
        RexNode row = scalars.call(OperatorNames.ROW, place, values);
        List<Field> fields = new ArrayList<>(TypeFactory.typeOf(row).children());
        for (int i = 0; i < names.size(); i++) {
            if (!names.get(i).isEmpty()) {
                fields.set(i, fields.get(i).withName(names.get(i)));
            }
        }
        if (fields.stream().map(Field::name).distinct().count() < fields.size()) {
            throw Places.error(ErrorCode.INVALID_STATEMENT, place, "Two fields of this row have the same name");
        }
        return scalars.cast(row, DataType.struct(fields), place);
    }
}
