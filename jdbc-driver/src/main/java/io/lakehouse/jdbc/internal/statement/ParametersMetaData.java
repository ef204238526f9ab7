package io.lakehouse.jdbc.internal.statement;

import io.lakehouse.jdbc.internal.SelfWrapper;
import io.lakehouse.jdbc.internal.type.JdbcType;
import java.sql.ParameterMetaData;
import java.sql.SQLException;

/** Describes the parameters of a prepared statement. Only asking for a type plans the statement. */
final class ParametersMetaData extends SelfWrapper implements ParameterMetaData {
    private final BoundStatement statement;
    private final int count;

    ParametersMetaData(BoundStatement statement, int count) {
        this.statement = statement;
        this.count = count;
    }

    @Override
    public int getParameterCount() {
        return count;
    }

    @Override
    public int isNullable(int index) throws SQLException {
        statement.checkIndex(index);
        return parameterNullable;
    }

    @Override
    public int getParameterMode(int index) throws SQLException {
        statement.checkIndex(index);
        return parameterModeIn;
    }

    @Override
    public boolean isSigned(int index) throws SQLException {
        return JdbcType.of(statement.expectedType(index)).isNumeric();
    }

    @Override
    public int getPrecision(int index) throws SQLException {
        return JdbcType.of(statement.expectedType(index)).precision();
    }

    @Override
    public int getScale(int index) throws SQLException {
        return JdbcType.of(statement.expectedType(index)).scale();
    }

    @Override
    public int getParameterType(int index) throws SQLException {
        return JdbcType.of(statement.expectedType(index)).code();
    }

    @Override
    public String getParameterTypeName(int index) throws SQLException {
        return JdbcType.of(statement.expectedType(index)).name();
    }

    @Override
    public String getParameterClassName(int index) throws SQLException {
        return JdbcType.of(statement.expectedType(index)).javaClass().getName();
    }
}
