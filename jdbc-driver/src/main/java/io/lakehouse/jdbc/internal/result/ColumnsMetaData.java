package io.lakehouse.jdbc.internal.result;

import io.lakehouse.jdbc.internal.SelfWrapper;
import io.lakehouse.jdbc.internal.SqlErrors;
import io.lakehouse.jdbc.internal.type.JdbcType;
import io.lakehouse.jdbc.internal.type.Presentation;
import io.lakehouse.planner.api.ResultColumn;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;

/** Describes the columns of a result. */
public final class ColumnsMetaData extends SelfWrapper implements ResultSetMetaData {
    private final List<ResultColumn> columns;
    private final Presentation presentation;

    public ColumnsMetaData(List<ResultColumn> columns, Presentation presentation) {
        this.columns = columns;
        this.presentation = presentation;
    }

    @Override
    public int getColumnCount() {
        return columns.size();
    }

    @Override
    public String getColumnLabel(int index) throws SQLException {
        return column(index).label();
    }

    @Override
    public String getColumnName(int index) throws SQLException {
        return column(index).origin().map(ResultColumn.Origin::column).orElse(getColumnLabel(index));
    }

    @Override
    public String getTableName(int index) throws SQLException {
        return column(index).origin().map(ResultColumn.Origin::table).orElse("");
    }

    @Override
    public String getSchemaName(int index) throws SQLException {
        return column(index).origin().map(ResultColumn.Origin::schema).orElse("");
    }

    @Override
    public String getCatalogName(int index) throws SQLException {
        return column(index).origin().map(ResultColumn.Origin::catalog).orElse("");
    }

    @Override
    public int getColumnType(int index) throws SQLException {
        return type(index).code();
    }

    @Override
    public String getColumnTypeName(int index) throws SQLException {
        return type(index).name();
    }

    @Override
    public String getColumnClassName(int index) throws SQLException {
        return type(index).javaClass().getName();
    }

    @Override
    public int getPrecision(int index) throws SQLException {
        return type(index).precision();
    }

    @Override
    public int getScale(int index) throws SQLException {
        return type(index).scale();
    }

    @Override
    public int getColumnDisplaySize(int index) throws SQLException {
        return type(index).displaySize();
    }

    @Override
    public int isNullable(int index) throws SQLException {
        return column(index).nullable() ? columnNullable : columnNoNulls;
    }

    @Override
    public boolean isSigned(int index) throws SQLException {
        return type(index).isNumeric();
    }

    @Override
    public boolean isCaseSensitive(int index) throws SQLException {
        return type(index).javaClass() == String.class;
    }

    @Override
    public boolean isWritable(int index) throws SQLException {
        return column(index).origin().isPresent();
    }

    @Override
    public boolean isReadOnly(int index) throws SQLException {
        return !isWritable(index);
    }

    @Override
    public boolean isDefinitelyWritable(int index) throws SQLException {
        column(index);
        return false;
    }

    @Override
    public boolean isAutoIncrement(int index) throws SQLException {
        column(index);
        return false;
    }

    @Override
    public boolean isCurrency(int index) throws SQLException {
        column(index);
        return false;
    }

    @Override
    public boolean isSearchable(int index) throws SQLException {
        column(index);
        return true;
    }

    List<ResultColumn> columns() {
        return columns;
    }

    Presentation presentation() {
        return presentation;
    }

    private JdbcType type(int index) throws SQLException {
        return presentation.describe(column(index).type());
    }

    private ResultColumn column(int index) throws SQLException {
        if (index < 1 || index > columns.size()) {
            throw SqlErrors.badIndex("column", index, columns.size());
        }
        return columns.get(index - 1);
    }
}
