package io.lakehouse.sqllogic.corpus;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;

/** Brings a result and the corpus's expected rows to one text form, sorted so that they compare as multisets. */
final class CorpusRows {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH:mm:ss.SSSSSS");
    private static final DateTimeFormatter MICROS = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS");
    private static final DateTimeFormatter NANOS = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSSSSS");

    private final ResultSetMetaData columns;

    CorpusRows(ResultSetMetaData columns) {
        this.columns = columns;
    }

    List<List<String>> expected(JsonNode rows) throws SQLException {
        List<List<String>> result = new ArrayList<>();
        for (JsonNode row : rows) {
            List<String> cells = new ArrayList<>();
            for (JsonNode cell : row) {
                cells.add(cell.isNull() ? null : normalize(cells.size() + 1, cell.asText()));
            }
            result.add(cells);
        }
        return sorted(result);
    }

    List<List<String>> actual(ResultSet rows) throws SQLException {
        List<List<String>> result = new ArrayList<>();
        while (rows.next()) {
            List<String> cells = new ArrayList<>();
            for (int column = 1; column <= columns.getColumnCount(); column++) {
                cells.add(rows.getObject(column) == null ? null : normalize(column, text(rows, column)));
            }
            result.add(cells);
        }
        return sorted(result);
    }

    private String text(ResultSet row, int column) throws SQLException {
        return switch (columns.getColumnType(column)) {
            case Types.VARBINARY -> HexFormat.of().formatHex(row.getBytes(column));
            case Types.TIME -> TIME.format(row.getObject(column, LocalTime.class));
            case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE ->
                (columns.getScale(column) > 6 ? NANOS : MICROS).format(row.getObject(column, LocalDateTime.class));
            default -> row.getString(column);
        };
    }

    /** Adding zero makes the two zeros one. */
    private String normalize(int column, String text) throws SQLException {
        return switch (columns.getColumnType(column)) {
            case Types.REAL -> Float.toString(Float.parseFloat(text) + 0f);
            case Types.DOUBLE -> Double.toString(Double.parseDouble(text) + 0d);
            case Types.DECIMAL -> new BigDecimal(text).stripTrailingZeros().toPlainString();
            default -> text;
        };
    }

    private static List<List<String>> sorted(List<List<String>> rows) {
        rows.sort(Comparator.comparing(Object::toString));
        return rows;
    }
}
