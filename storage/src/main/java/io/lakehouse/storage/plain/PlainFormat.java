package io.lakehouse.storage.plain;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.OutputFile;
import io.lakehouse.storage.io.StoredObject;
import io.lakehouse.storage.plain.csv.CsvExport;
import io.lakehouse.storage.plain.csv.CsvFiles;
import io.lakehouse.storage.plain.json.JsonExport;
import io.lakehouse.storage.plain.json.JsonFiles;
import io.lakehouse.storage.plain.option.FileOptions;
import io.lakehouse.storage.plain.option.ReadRequest;
import io.lakehouse.storage.plain.stream.Export;
import io.lakehouse.storage.plain.stream.StreamCompression;
import io.lakehouse.storage.plain.stream.TextOutput;
import io.lakehouse.storage.plain.stream.TextTable;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.type.Schema;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The kinds of file that are read and written outside tables. */
public enum PlainFormat {
    CSV,
    JSON,
    PARQUET;

    private static final Set<String> OTHER_EXTENSIONS =
            Set.of("xlsx", "xls", "ods", "xml", "orc", "avro", "arrow", "feather", "zip", "bz2", "xz");

    private List<String> extensions() {
        return switch (this) {
            case CSV -> List.of("csv", "tsv", "tab", "psv");
            case JSON -> List.of("json", "jsonl", "ndjson");
            case PARQUET -> List.of("parquet", "parq", "pq");
        };
    }

    /** What COPY's option says, or else the file's name, or else CSV. */
    public static PlainFormat of(FileOptions options, String location) {
        String extension = options.choice("format", "csv", "json", "jsonl", "ndjson", "parquet")
                .orElseGet(() -> extensionOf(location));
        if (OTHER_EXTENSIONS.contains(extension)) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED,
                    "COPY reads and writes CSV, JSON and Parquet, but not ." + extension + " files such as " + location
                            + ". If it is one of the three, give the option format.");
        }
        return Stream.of(values())
                .filter(format -> format.extensions().contains(extension))
                .findFirst()
                .orElse(CSV);
    }

    private static String extensionOf(String location) {
        String name = StreamCompression.withoutSuffix(Locations.name(location));
        return name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    }

    /**
     * The files that match now, as one relation. For a COPY into a table, each column has the name of the one it fills.
     *
     * @param patterns each a file, a pattern as {@link Globs} describes, or a directory, which stands for every file
     *     below it whose extension is this format's
     */
    public Snapshot read(ObjectStore store, List<String> patterns, ReadRequest request) {
        FileOptions options = request.options();
        String name = String.join(", ", patterns);
        PathColumns paths = PathColumns.of(request, patterns);
        boolean unionByName = options.flag("union_by_name").orElse(true);
        List<StoredObject> files = find(store, patterns);
        if (this == PARQUET) {
            options.refuseUnknown();
            return ParquetFiles.open(name, store, files, paths, unionByName);
        }
        // The content tells both, so these are taken only because other engines' users type them.
        StreamCompression.of(options);
        options.flag("auto_detect");
        long sampleRows = request.sampleRows(files.size());
        ReadRequest ofContent = paths.leftToContent(request, files);
        TextTable table;
        if (this == CSV) {
            CsvFiles csv = new CsvFiles(ofContent);
            options.refuseUnknown();
            table = csv.open(store, files, sampleRows);
        } else {
            JsonFiles json = new JsonFiles(ofContent);
            options.refuseUnknown();
            table = json.open(store, files, sampleRows);
        }
        return new TextFiles(name, files, table, paths);
    }

    List<StoredObject> find(ObjectStore store, List<String> patterns) {
        List<StoredObject> objects = new ArrayList<>();
        for (String pattern : patterns) {
            List<StoredObject> below = store.isDirectory(pattern) ? Globs.under(store, pattern, "**/*") : List.of();
            List<StoredObject> ours = below.stream()
                    .filter(file -> extensions().contains(extensionOf(file.location())))
                    .toList();
            objects.addAll(ours.isEmpty() ? Globs.expand(store, pattern) : ours);
        }
        return objects;
    }

    /** Starts a file, which replaces any other of its name only when it is finished. */
    public Export export(ObjectStore store, String location, Schema schema, FileOptions options, ZoneId zone) {
        if (this != CSV && Set.copyOf(schema.names()).size() < schema.size()) {
            throw new LakehouseException(
                    ErrorCode.INVALID_STATEMENT,
                    "Two columns have the same name, which a " + this + " file cannot hold. Rename one with AS.");
        }
        Supplier<OutputFile> file = () -> {
            options.refuseUnknown();
            return store.createReplacing(location);
        };
        if (this == PARQUET) {
            return new ParquetExport(file, schema, options);
        }
        StreamCompression compression = StreamCompression.of(options).orElse(StreamCompression.ofName(location));
        Supplier<TextOutput> text = () -> new TextOutput(file.get(), compression);
        return this == CSV
                ? new CsvExport(
                        text, schema, options, zone, extensionOf(location).equals("tsv") ? '\t' : ',')
                : new JsonExport(text, schema, options, zone);
    }
}
