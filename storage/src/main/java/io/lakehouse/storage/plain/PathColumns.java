package io.lakehouse.storage.plain;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.StoredObject;
import io.lakehouse.storage.plain.cell.CellReader;
import io.lakehouse.storage.plain.cell.Spelling;
import io.lakehouse.storage.plain.cell.Typing;
import io.lakehouse.storage.plain.option.CopyTarget;
import io.lakehouse.storage.plain.option.FileOptions;
import io.lakehouse.storage.plain.option.ReadRequest;
import io.lakehouse.storage.text.TemporalText;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Names;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.VectorBuilder;
import java.net.URLDecoder;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns that files have by their paths: one for each {@code key=value} folder, and the name if it is asked for.
 */
final class PathColumns {
    private static final Pattern PARTITION = Pattern.compile("([^/=]+)=([^/]*)/");
    private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})++");
    private static final Pattern WHOLE_NUMBER = Pattern.compile("0|-?[1-9]\\d{0,17}");
    private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
    private static final String HIVE_NULL = "__HIVE_DEFAULT_PARTITION__";
    private static final Set<String> NULL_WORDS = Set.of("NULL", "null");
    private static final String FILE_NAME = "filename";

    /** The starts of paths whose folders give no columns. The longest that fits a path counts. */
    private final List<String> roots;

    private final Optional<CopyTarget> target;
    private final boolean partitioned;
    private final boolean named;
    private final List<Field> overrides;
    private final Function<DataType, CellReader> declaredReaders;

    /** A column with its value in each file. */
    record Column(Field field, List<@Nullable Object> values) {}

    private PathColumns(
            List<String> roots,
            Optional<CopyTarget> target,
            boolean partitioned,
            boolean named,
            List<Field> overrides,
            Function<DataType, CellReader> declaredReaders) {
        this.roots = roots;
        this.target = target;
        this.partitioned = partitioned;
        this.named = named;
        this.overrides = overrides;
        this.declaredReaders = declaredReaders;
    }

    /** Takes its options from the request, for the files that the patterns match. */
    static PathColumns of(ReadRequest request, List<String> patterns) {
        FileOptions options = request.options();
        Optional<Boolean> partitioned = options.flag("hive_partitioning");
        return new PathColumns(
                partitioned.isPresent() ? List.of() : rootsOf(patterns),
                request.target(),
                partitioned.orElse(true),
                request.target().isEmpty() && options.flag(FILE_NAME).orElse(false),
                request.declared("hive_types"),
                type -> CellReader.of(type, Spelling.plain(request.conversions()), Typing.DECLARED));
    }

    /** Each directory that the patterns may name, without the {@code key=value} folders in which it ends. */
    private static List<String> rootsOf(List<String> patterns) {
        List<String> roots = new ArrayList<>();
        for (String pattern : patterns) {
            for (String path : List.of(pattern, Locations.child(pattern, ""))) {
                String root = Globs.fixedDirectory(path);
                while (!root.isEmpty() && Locations.name(Locations.parent(root)).contains("=")) {
                    root = root.substring(0, Locations.parent(root).lastIndexOf('/') + 1);
                }
                roots.add(root);
            }
        }
        return roots.stream().filter(root -> root.contains("=")).distinct().toList();
    }

    /** With no options, and so with no declared types. */
    static PathColumns inferred() {
        return inferredBelow("");
    }

    /** As {@link #inferred}, for paths that all start with the root. */
    static PathColumns inferredBelow(String root) {
        return new PathColumns(List.of(root), Optional.empty(), true, false, List.of(), type -> {
            throw new IllegalStateException("No type was declared");
        });
    }

    /** The request for what lies inside the files, which need not hold the columns that their paths give. */
    ReadRequest leftToContent(ReadRequest request, List<StoredObject> files) {
        List<String> keys =
                keysOf(files.stream().map(file -> partitionOf(file.location())).toList());
        return new ReadRequest(
                request.options(),
                request.conversions(),
                target.map(table -> table.withSelfFilled(keys)),
                request.cancellation(),
                request.ignored());
    }

    /** The stored columns and then these, with fresh ids. */
    static Schema schema(List<Field> stored, List<Column> columns) {
        return new Schema(Stream.concat(stored.stream(), columns.stream().map(Column::field))
                        .toList())
                .withFreshIds();
    }

    /** By field id in the schema, the values that one file has. */
    static Map<Integer, @Nullable Object> valuesById(List<Column> columns, Schema schema, int file) {
        Map<Integer, @Nullable Object> values = new HashMap<>();
        for (Column column : columns) {
            values.put(
                    schema.field(schema.indexOf(column.field().name())).id(),
                    column.values().get(file));
        }
        return values;
    }

    /** The columns besides those that the files store, which win. COPY takes only those that its table has. */
    List<Column> besides(List<Field> stored, List<StoredObject> files) {
        Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (Field field : stored) {
            taken.add(target.flatMap(table -> table.find(field.name()))
                    .orElse(field)
                    .name());
        }
        List<Map<String, String>> partitions =
                files.stream().map(file -> partitionOf(file.location())).toList();
        List<Column> columns = new ArrayList<>();
        for (String key : keysOf(partitions)) {
            Optional<Field> field = declared(key);
            if ((field.isPresent() || target.isEmpty())
                    && taken.add(field.map(Field::name).orElse(key))) {
                List<Optional<String>> texts = valuesOf(partitions, key);
                columns.add(field.isPresent() ? declaredColumn(field.get(), texts) : inferredColumn(key, texts));
            }
        }
        if (named) {
            if (!taken.add(FILE_NAME)) {
                throw new LakehouseException(
                        ErrorCode.INVALID_ARGUMENT, "The files have a column filename. Select _file instead.");
            }
            List<@Nullable Object> locations = new ArrayList<>();
            files.forEach(file -> locations.add(file.location()));
            columns.add(new Column(Field.of(FILE_NAME, DataType.VARCHAR), locations));
        }
        return columns;
    }

    /** Fails if a file would read as null in a column that other files store, though its folder gives a value. */
    void requireStored(List<Field> united, List<String> own, String location) {
        partitionOf(location).forEach((key, value) -> {
            if (new Schema(united).indexOf(key) >= 0 && Names.indexOf(own, key) < 0 && !value.equals(HIVE_NULL)) {
                throw new LakehouseException(
                        ErrorCode.INVALID_ARGUMENT,
                        location + " has '" + key
                                + "' only in its folder's name, but other files store that column or the"
                                + " option columns lists it. Read the two kinds apart, or give hive_partitioning = false to have nulls here.");
            }
        });
    }

    Map<String, String> partitionOf(String location) {
        Map<String, String> values = new LinkedHashMap<>();
        int start = roots.stream()
                .filter(location::startsWith)
                .mapToInt(String::length)
                .max()
                .orElse(0);
        Matcher folder = PARTITION.matcher(location.substring(start));
        while (partitioned && folder.find()) {
            values.put(decode(folder.group(1)), decode(folder.group(2)));
        }
        return values;
    }

    private static String decode(String text) {
        return ESCAPES.matcher(text)
                .replaceAll(escapes -> Matcher.quoteReplacement(URLDecoder.decode(escapes.group(), UTF_8)));
    }

    private static List<String> keysOf(List<Map<String, String>> partitions) {
        return partitions.stream()
                .flatMap(partition -> partition.keySet().stream())
                .distinct()
                .toList();
    }

    /** A writer that uses Hive's marker means the text by the word NULL, unless that stands among numbers or dates. */
    private static List<Optional<String>> valuesOf(List<Map<String, String>> partitions, String key) {
        List<Optional<String>> texts = partitions.stream()
                .map(partition -> valueOf(partition, key).filter(text -> !text.equals(HIVE_NULL)))
                .toList();
        List<Optional<String>> withoutWords = texts.stream()
                .map(value -> value.filter(text -> !NULL_WORDS.contains(text)))
                .toList();
        boolean marked = partitions.stream().anyMatch(partition -> partition.containsValue(HIVE_NULL));
        return marked && inferredColumn(key, withoutWords).field().type().equals(DataType.VARCHAR)
                ? texts
                : withoutWords;
    }

    private static Optional<String> valueOf(Map<String, String> partition, String key) {
        return partition.entrySet().stream()
                .filter(entry -> entry.getKey().equalsIgnoreCase(key))
                .map(Map.Entry::getValue)
                .reduce((outer, inner) -> inner);
    }

    private Optional<Field> declared(String key) {
        int index = new Schema(overrides).indexOf(key);
        return index < 0
                ? target.flatMap(table -> table.find(key))
                : Optional.of(overrides.get(index).withName(key));
    }

    /** Whole numbers and dates in their usual spelling get those types; any other value stays text. */
    private static Column inferredColumn(String key, List<Optional<String>> texts) {
        List<String> present = texts.stream().flatMap(Optional::stream).toList();
        if (!present.isEmpty() && present.stream().allMatch(WHOLE_NUMBER.asMatchPredicate())) {
            return column(Field.of(key, DataType.BIGINT), texts, Long::valueOf);
        }
        if (!present.isEmpty() && present.stream().allMatch(PathColumns::isDate)) {
            return column(Field.of(key, DataType.DATE), texts, text ->
                    (int) LocalDate.parse(text).toEpochDay());
        }
        return column(Field.of(key, DataType.VARCHAR), texts, text -> text);
    }

    private static boolean isDate(String text) {
        return DATE.matcher(text).matches() && TemporalText.parseTimestamp(text) != null;
    }

    private Column declaredColumn(Field field, List<Optional<String>> texts) {
        if (field.type().kind().isNested()) {
            throw new LakehouseException(
                    ErrorCode.INVALID_ARGUMENT, "A folder's name cannot give a value of " + field.type());
        }
        CellReader reader = declaredReaders.apply(field.type());
        return column(field.withNullable(true), texts, text -> {
            VectorBuilder single = VectorBuilder.create(field.type(), 1);
            try {
                return reader.read(text.toCharArray(), 0, text.length(), single)
                        ? single.build().value(0)
                        : null;
            } catch (LakehouseException e) {
                throw e.at("The folder " + field.name() + "=" + text);
            }
        });
    }

    private static Column column(Field field, List<Optional<String>> texts, Function<String, @Nullable Object> parser) {
        List<@Nullable Object> values = new ArrayList<>();
        texts.forEach(text -> values.add(text.isEmpty() ? null : parser.apply(text.get())));
        return new Column(field, values);
    }
}
