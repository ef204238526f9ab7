package io.lakehouse.planner.algebra;

import static java.util.Objects.requireNonNull;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rel.type.RelDataTypeSystemImpl;
import org.apache.calcite.rel.type.StructKind;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.sql.type.SqlTypeName;

/** Makes Calcite's types, and maps them to and from ours without loss. Nested values may always hold nulls. */
public final class TypeFactory extends SqlTypeFactoryImpl {
    public static final TypeFactory INSTANCE = new TypeFactory();

    private static final int MICROSECOND_DIGITS = 6;
    private static final int NANOSECOND_DIGITS = 9;

    /** Sets a struct value's type apart from a relation's row type, which is also a struct to Calcite. */
    private static final StructKind VALUE_STRUCT = StructKind.PEEK_FIELDS_NO_EXPAND;

    private final Map<DataType, RelDataType> nullableTypes = new ConcurrentHashMap<>();
    private final Map<DataType, RelDataType> requiredTypes = new ConcurrentHashMap<>();

    private TypeFactory() {
        super(new Limits());
    }

    /** The type of an expression's values. */
    public static DataType typeOf(RexNode expression) {
        return toDataType(expression.getType());
    }

    /** The types of a relation's columns. */
    public static List<DataType> columnTypes(RelNode relation) {
        return relation.getRowType().getFieldList().stream()
                .map(field -> toDataType(field.getType()))
                .toList();
    }

    public static DataType toDataType(RelDataType type) {
        boolean nanoseconds = type.getPrecision() == NANOSECOND_DIGITS;
        return switch (type.getSqlTypeName()) {
            case NULL -> DataType.NULL;
            case BOOLEAN -> DataType.BOOLEAN;
            case TINYINT -> DataType.TINYINT;
            case SMALLINT -> DataType.SMALLINT;
            case INTEGER -> DataType.INTEGER;
            case BIGINT -> DataType.BIGINT;
            case REAL -> DataType.REAL;
            case DOUBLE -> DataType.DOUBLE;
            case DECIMAL -> DataType.decimal(type.getPrecision(), type.getScale());
            case VARCHAR -> DataType.VARCHAR;
            case VARBINARY -> DataType.VARBINARY;
            case UUID -> DataType.UUID;
            case VARIANT -> DataType.VARIANT;
            case DATE -> DataType.DATE;
            case TIME -> DataType.TIME;
            case TIMESTAMP -> nanoseconds ? DataType.TIMESTAMP_NANOS : DataType.TIMESTAMP;
            case TIMESTAMP_WITH_LOCAL_TIME_ZONE -> nanoseconds ? DataType.TIMESTAMP_TZ_NANOS : DataType.TIMESTAMP_TZ;
            case INTERVAL_YEAR_MONTH -> DataType.INTERVAL_YEAR_MONTH;
            case INTERVAL_DAY_SECOND -> DataType.INTERVAL_DAY_TIME;
            case ARRAY -> DataType.array(toDataType(requireNonNull(type.getComponentType())));
            case MAP ->
                DataType.map(
                        toDataType(requireNonNull(type.getKeyType())), toDataType(requireNonNull(type.getValueType())));
            case ROW ->
                DataType.struct(type.getFieldList().stream()
                        .map(field -> Field.of(field.getName(), toDataType(field.getType())))
                        .toList());
            default -> throw new IllegalArgumentException("Not one of our types: " + type);
        };
    }

    public RelDataType nullable(DataType type) {
        return remembered(nullableTypes, type, absent -> enforceTypeWithNullability(required(absent), true));
    }

    public RelDataType required(DataType type) {
        return remembered(requiredTypes, type, this::create);
    }

    /** Calcite interns each type by its text, which is too slow to do for every literal. Flat types are few. */
    private static RelDataType remembered(
            Map<DataType, RelDataType> known, DataType type, Function<DataType, RelDataType> creator) {
        return type.kind().isNested() ? creator.apply(type) : known.computeIfAbsent(type.plain(), creator);
    }

    private RelDataType create(DataType type) {
        return switch (type.kind()) {
            case NULL -> createSqlType(SqlTypeName.NULL);
            case BOOLEAN -> createSqlType(SqlTypeName.BOOLEAN);
            case TINYINT -> createSqlType(SqlTypeName.TINYINT);
            case SMALLINT -> createSqlType(SqlTypeName.SMALLINT);
            case INTEGER -> createSqlType(SqlTypeName.INTEGER);
            case BIGINT -> createSqlType(SqlTypeName.BIGINT);
            case REAL -> createSqlType(SqlTypeName.REAL);
            case DOUBLE -> createSqlType(SqlTypeName.DOUBLE);
            case DECIMAL -> createSqlType(SqlTypeName.DECIMAL, type.precision(), type.scale());
            case VARCHAR -> createSqlType(SqlTypeName.VARCHAR);
            case VARBINARY -> createSqlType(SqlTypeName.VARBINARY);
            case UUID -> createSqlType(SqlTypeName.UUID);
            case VARIANT -> createSqlType(SqlTypeName.VARIANT);
            case DATE -> createSqlType(SqlTypeName.DATE);
            case TIME -> createSqlType(SqlTypeName.TIME, MICROSECOND_DIGITS);
            case TIMESTAMP -> createSqlType(SqlTypeName.TIMESTAMP, MICROSECOND_DIGITS);
            case TIMESTAMP_NANOS -> createSqlType(SqlTypeName.TIMESTAMP, NANOSECOND_DIGITS);
            case TIMESTAMP_TZ -> createSqlType(SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE, MICROSECOND_DIGITS);
            case TIMESTAMP_TZ_NANOS -> createSqlType(SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE, NANOSECOND_DIGITS);
            case INTERVAL_YEAR_MONTH -> interval(TimeUnit.YEAR, TimeUnit.MONTH);
            case INTERVAL_DAY_TIME -> interval(TimeUnit.DAY, TimeUnit.SECOND);
            case ARRAY -> createArrayType(nullable(type.childType(0)), -1);
            case MAP -> createMapType(nullable(type.childType(0)), nullable(type.childType(1)));
            case STRUCT ->
                createStructType(
                        VALUE_STRUCT,
                        type.children().stream()
                                .map(field -> nullable(field.type()))
                                .toList(),
                        type.children().stream().map(Field::name).toList());
        };
    }

    /** The row type of a relation with these columns. */
    public RelDataType row(List<Field> columns) {
        return rowOfTypes(columns.stream()
                .map(column -> column.nullable() ? nullable(column.type()) : required(column.type()))
                .toList());
    }

    /** A row type whose columns are named by position, since Calcite wants distinct names and SQL does not. */
    public RelDataType rowOfTypes(List<RelDataType> types) {
        return createStructType(
                types, IntStream.range(0, types.size()).mapToObj(i -> "$" + i).toList());
    }

    /** Changes each column of a row type, as an outer join needs, but leaves the parts of a nested value alone. */
    @Override
    public RelDataType createTypeWithNullability(RelDataType type, boolean nullable) {
        if (isRowType(type)) {
            return super.createTypeWithNullability(type, nullable);
        }
        return type.isNullable() == nullable ? type : enforceTypeWithNullability(type, nullable);
    }

    /** Calcite asks this of the inputs of a set operation, which the analyzer has already cast to one row type. */
    @Override
    public RelDataType leastRestrictive(List<RelDataType> rowTypes) {
        if (!isRowType(rowTypes.get(0))) {
            return requireNonNull(super.leastRestrictive(rowTypes));
        }
        List<RelDataType> columns = new ArrayList<>(RelOptUtil.getFieldTypeList(rowTypes.get(0)));
        for (RelDataType rowType : rowTypes) {
            for (RelDataTypeField field : rowType.getFieldList()) {
                if (field.getType().isNullable()) {
                    columns.set(field.getIndex(), field.getType());
                }
            }
        }
        return rowOfTypes(columns);
    }

    @Override
    public Charset getDefaultCharset() {
        return StandardCharsets.UTF_8;
    }

    private static boolean isRowType(RelDataType type) {
        return type.isStruct() && type.getStructKind() != VALUE_STRUCT;
    }

    private RelDataType interval(TimeUnit start, TimeUnit end) {
        return createSqlIntervalType(new SqlIntervalQualifier(start, end, SqlParserPos.ZERO));
    }

    /** Calcite's own limits are 19 decimal digits and milliseconds. */
    private static final class Limits extends RelDataTypeSystemImpl {
        @Override
        public int getMaxPrecision(SqlTypeName name) {
            return switch (name) {
                case DECIMAL -> DataType.MAX_PRECISION;
                case TIME, TIMESTAMP, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> NANOSECOND_DIGITS;
                default -> super.getMaxPrecision(name);
            };
        }

        @Override
        public int getMaxScale(SqlTypeName name) {
            return name == SqlTypeName.DECIMAL ? DataType.MAX_PRECISION : super.getMaxScale(name);
        }
    }
}
