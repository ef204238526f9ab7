package io.lakehouse.storage.hudi.config;

import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.filter.StatisticsEvaluator;
import io.lakehouse.storage.snapshot.ColumnSource;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the path of a partition's directory tells of the rows in it. */
public final class PartitionPath {
    /** Stands for null and for the empty string. */
    public static final String DEFAULT = "__HIVE_DEFAULT_PARTITION__";

    /** What Hudi wrote in its place before version 0.12. */
    private static final String OLD_DEFAULT = "default";

    private static final Pattern ESCAPE = Pattern.compile("%(\\p{XDigit}{2})");

    private final TableShape shape;
    private final String path;
    /** The text of each partition column by its id, where the path gives it beyond doubt. */
    private final Map<Integer, String> texts = new HashMap<>();

    public PartitionPath(TableShape shape, String path) {
        this.shape = shape;
        this.path = path;
        TableConfig config = shape.config();
        List<String> names = config.partitionFields();
        String[] segments = path.split("/", -1);
        if (!config.hasPlainKeyGenerator() || segments.length != names.size() || path.isEmpty()) {
            return;
        }
        for (int i = 0; i < segments.length; i++) {
            String prefix = names.get(i) + "=";
            boolean prefixed = segments[i].startsWith(prefix);
            int column = shape.schema().indexOf(names.get(i));
            if (column >= 0 && prefixed == config.isSet(TableConfig.HIVE_STYLE)) {
                String text = segments[i].substring(prefixed ? prefix.length() : 0);
                texts.put(
                        shape.schema().field(column).id(),
                        config.isSet(TableConfig.URL_ENCODED) ? unescape(text) : text);
            }
        }
    }

    private static String unescape(String text) {
        return ESCAPE.matcher(text)
                .replaceAll(escape ->
                        Matcher.quoteReplacement(Character.toString(HexFormat.fromHexDigits(escape.group(1)))));
    }

    public boolean mightMatch(Filter filter) {
        return StatisticsEvaluator.mightMatch(filter, this::statistics);
    }

    public boolean allMatch(Filter filter) {
        return StatisticsEvaluator.allMatch(filter, this::statistics);
    }

    private ColumnStatistics statistics(Field field) {
        String text = texts.get(field.id());
        if (text == null || text.equals(DEFAULT) || text.equals(OLD_DEFAULT)) {
            return ColumnStatistics.UNKNOWN;
        }
        return parse(field.type(), text)
                .map(value -> ColumnStatistics.ofConstant(value, 1))
                .orElse(ColumnStatistics.UNKNOWN);
    }

    /** The files, unless the table leaves partition columns out of them and this is one. */
    public ColumnSource source(Field column) {
        TableConfig config = shape.config();
        if (!config.isSet(TableConfig.DROPS_PARTITION_COLUMNS)
                || !config.partitionFields().contains(column.name())
                || !shape.schema().fields().contains(column)) {
            return ColumnSource.STORED;
        }
        Optional<String> text = Optional.ofNullable(texts.get(column.id()));
        if (text.equals(Optional.of(DEFAULT))) {
            return new ColumnSource.Constant(null);
        }
        return new ColumnSource.Constant(text.flatMap(value -> parse(column.type(), value))
                .orElseThrow(() -> TableConfig.unreadableSetting(
                        shape.name(),
                        "does not store the column " + column.name() + ", and the path '" + path
                                + "' does not give it")));
    }

    private static Optional<Object> parse(DataType type, String text) {
        try {
            return switch (type.kind()) {
                case VARCHAR -> Optional.of(text);
                case INTEGER -> Optional.of(Integer.valueOf(text));
                case BIGINT -> Optional.of(Long.valueOf(text));
                case DATE -> Optional.of(Math.toIntExact(LocalDate.parse(text).toEpochDay()));
                case BOOLEAN ->
                    text.equals("true") || text.equals("false") ? Optional.of(Boolean.valueOf(text)) : Optional.empty();
                default -> Optional.empty();
            };
        } catch (NumberFormatException | DateTimeException | ArithmeticException e) {
            return Optional.empty();
        }
    }
}
