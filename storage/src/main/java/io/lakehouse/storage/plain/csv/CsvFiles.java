package io.lakehouse.storage.plain.csv;

import static java.util.Objects.requireNonNull;

import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.StoredObject;
import io.lakehouse.storage.plain.cell.ColumnGuess;
import io.lakehouse.storage.plain.cell.Typing;
import io.lakehouse.storage.plain.option.CopyTarget;
import io.lakehouse.storage.plain.option.FileOptions;
import io.lakehouse.storage.plain.option.ReadRequest;
import io.lakehouse.storage.plain.stream.MappedBatches;
import io.lakehouse.storage.plain.stream.TextFile;
import io.lakehouse.storage.plain.stream.TextTable;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Names;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.BatchReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** CSV files as one table. Each file has its own dialect and spellings, and their columns are united by name. */
public final class CsvFiles {
    private final ReadRequest request;
    private final CsvOptions options;
    private final List<Field> overrides;
    private final List<String> names;
    private final boolean allText;
    private final boolean unionByName;
    /** Every column, if the statement gives them all. */
    private final List<Field> declared;

    /**
     * A file that has rows.
     *
     * @param names for each field of a row, the column that it fills, or nothing
     */
    private record Source(TextFile file, Layout layout, List<String> names, Sample sample) {}

    /** Takes its options from the request. */
    public CsvFiles(ReadRequest request) {
        FileOptions given = request.options();
        boolean copies = request.target().isPresent();
        this.request = request;
        this.options = new CsvOptions(given, request.conversions());
        this.overrides = request.declared("types");
        this.names = copies ? List.of() : given.list("names");
        this.allText = !copies && given.flag("all_varchar").orElse(false);
        this.unionByName = given.flag("union_by_name").orElse(true);
        this.declared = request.target().map(CopyTarget::columns).orElseGet(() -> request.declared("columns"));
    }

    /** Samples the files. */
    public TextTable open(ObjectStore store, List<StoredObject> objects, long sampleRows) {
        LayoutFinder finder = new LayoutFinder(options, declared);
        List<Optional<Source>> files = new ArrayList<>();
        for (StoredObject object : objects) {
            request.cancellation().run();
            TextFile file = new TextFile(store, object, options.encoding);
            files.add(finder.find(file).map(layout -> sample(file, withoutFooter(file, layout), sampleRows)));
        }
        List<Source> sources = files.stream().flatMap(Optional::stream).toList();
        if (sources.isEmpty() && declared.isEmpty()) {
            throw CsvRecords.invalid(objects.get(0).location()
                    + " is empty, so its columns are unknown. Name them with the option columns.");
        }
        List<Field> columns = columns(sources);
        return new TextTable(
                columns,
                files.stream()
                        .map(file -> file.map(source -> parts(source, columns)).orElse(List.of()))
                        .toList(),
                files.stream()
                        .map(file -> file.map(Source::names).orElse(new Schema(columns).names()))
                        .toList());
    }

    private Layout withoutFooter(TextFile file, Layout layout) {
        int count = options.skipFooter.orElse(0);
        if (count == 0) {
            return layout;
        }
        Deque<Long> lastLines = new ArrayDeque<>();
        try (DataRows rows = new DataRows(file, file.whole(), layout, options)) {
            while (rows.next()) {
                request.cancellation().run();
                lastLines.addLast(rows.fields().line());
                if (lastLines.size() > count) {
                    lastLines.removeFirst();
                }
            }
        }
        return lastLines.isEmpty() ? layout : layout.endingAt(lastLines.getFirst());
    }

    private Source sample(TextFile file, Layout layout, long sampleRows) {
        List<String> own;
        if (declared.isEmpty()) {
            own = ownNames(layout);
        } else if (layout.header().isEmpty()) {
            own = new Schema(declared).names();
        } else {
            own = matchedNames(file, layout);
        }
        Sample sample = new Sample(
                file, layout, options, own.stream().map(this::givenType).toList());
        sample.read(sampleRows, request.cancellation());
        return new Source(file, layout, own, sample);
    }

    private List<String> matchedNames(TextFile file, Layout layout) {
        CopyTarget target = request.target().orElseGet(() -> CopyTarget.ofOption(declared));
        List<String> header = layout.header().stream().map(this::unguarded).toList();
        // Row numbers and spacers are left out, unless the table has room for them.
        List<Integer> kept = IntStream.range(0, header.size())
                .filter(i -> header.size() == declared.size() || !layout.holdsNoData(i))
                .boxed()
                .toList();
        try {
            List<Optional<Field>> filled =
                    target.match(kept.stream().map(header::get).toList());
            List<String> matched = new ArrayList<>(Collections.nCopies(header.size(), ""));
            for (int i = 0; i < kept.size(); i++) {
                matched.set(kept.get(i), filled.get(i).map(Field::name).orElse(""));
            }
            return matched;
        } catch (LakehouseException e) {
            throw e.at(file.place(layout.firstLine()));
        }
    }

    /** A column with no name is called by its position from 0, and a repeated name gets a number. */
    private List<String> ownNames(Layout layout) {
        if (names.size() > layout.width()) {
            throw request.options().invalid("names", "has more names than the " + layout.width() + " columns");
        }
        Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        List<String> own = new ArrayList<>();
        for (int i = 0; i < layout.width(); i++) {
            String written =
                    layout.header().isEmpty() ? "" : unguarded(layout.header().get(i));
            String stem = i < names.size() ? names.get(i) : written;
            stem = stem.isEmpty() ? "column" + i : stem;
            String name = stem;
            for (int number = 1; !taken.add(name); number++) {
                name = stem + "_" + number;
            }
            own.add(name);
        }
        return own;
    }

    private String unguarded(String name) {
        return options.escapedFormulas
                ? name.substring(Formulas.skipGuard(name.toCharArray(), 0, name.length()))
                : name;
    }

    /** A field that fills no column is text, so that nothing is asked of it. */
    private Optional<DataType> givenType(String name) {
        List<Field> known = declared.isEmpty() ? overrides : declared;
        int index = new Schema(known).indexOf(name);
        if (index >= 0) {
            return Optional.of(known.get(index).type());
        }
        return allText || name.isEmpty() ? Optional.of(DataType.VARCHAR) : Optional.empty();
    }

    private List<Field> columns(List<Source> sources) {
        if (!declared.isEmpty()) {
            return declared.stream()
                    .filter(column -> sources.isEmpty()
                            || request.target().isEmpty()
                            || sources.stream()
                                    .anyMatch(source -> source.names().contains(column.name())))
                    .toList();
        }
        Map<String, List<ColumnGuess>> guesses = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        List<String> order = new ArrayList<>();
        for (Source source : sources) {
            for (int i = 0; i < source.names().size(); i++) {
                String name = source.names().get(i);
                if (!guesses.containsKey(name)) {
                    order.add(name);
                }
                guesses.computeIfAbsent(name, unused -> new ArrayList<>())
                        .add(source.sample().guess(i));
            }
        }
        for (Source source : sources) {
            if (!unionByName && source.names().size() < order.size()) {
                throw CsvRecords.invalid(
                        source.file().location() + " lacks columns that another file has, and union_by_name is false");
            }
        }
        List<Field> inferred = order.stream()
                .map(name -> Field.of(name, ColumnGuess.type(requireNonNull(guesses.get(name)))))
                .toList();
        return request.retyped(inferred, overrides);
    }

    private List<TextTable.Part> parts(Source source, List<Field> all) {
        TextFile file = source.file();
        Layout layout = source.layout();
        List<Supplier<TextFile.Piece>> pieces = layout.dialect()
                .recordStarts()
                .map(starts -> file.pieces(starts, layout.firstLine()))
                .orElse(List.of(file::whole));
        return pieces.stream()
                .map(piece -> new TextTable.Part(
                        source.sample().estimatedRows() / pieces.size(), wanted -> read(source, piece, wanted, all)))
                .toList();
    }

    /** Which rows are bad must not depend on what a query selects, so ignoring errors takes every column. */
    private BatchReader read(Source source, Supplier<TextFile.Piece> piece, List<Field> wanted, List<Field> all) {
        List<Field> fields = options.ignoreErrors ? all : wanted;
        List<CsvBatches.Column> columns =
                fields.stream().map(field -> column(source, field)).toList();
        List<Integer> positions = wanted.stream()
                .map(field -> new Schema(fields).indexOf(field.name()))
                .toList();
        TextFile.Piece text = piece.get();
        DataRows rows = new DataRows(source.file(), text, source.layout(), options);
        return new MappedBatches(
                new CsvBatches(rows, options, columns, request.ignored(), watch(source, text)),
                batch -> batch.project(positions));
    }

    private CsvBatches.Watch watch(Source source, TextFile.Piece piece) {
        Footer footer = new Footer(source.layout(), options.spelling);
        boolean watchesEnd = piece.last() && !source.sample().sawAllRows();
        boolean wantsAll = request.target()
                .filter(target -> !target.listed() && !target.ignoresExtras())
                .isPresent();
        int[] spacers = source.layout().spacers().stream()
                .filter(i -> wantsAll && source.names().get(i).isEmpty())
                .mapToInt(Integer::intValue)
                .toArray();
        return new CsvBatches.Watch() {
            @Override
            public void row(DataRows row) {
                for (int spacer : spacers) {
                    row.requireEmpty(spacer);
                }
                if (watchesEnd) {
                    footer.observe(row);
                }
            }

            @Override
            public void end() {
                source.sample().refuse(footer, request.cancellation());
            }
        };
    }

    private CsvBatches.Column column(Source source, Field field) {
        int position = declared.isEmpty()
                ? Names.indexOf(source.names(), field.name())
                : source.names().indexOf(field.name());
        Typing typing = givenType(field.name()).isPresent() ? Typing.DECLARED : Typing.INFERRED;
        return position < 0
                ? new CsvBatches.Column(field, CsvBatches.ABSENT, options.spelling, typing, Set.of())
                : new CsvBatches.Column(
                        field,
                        position,
                        source.sample().guess(position).spelling(),
                        typing,
                        source.sample().nulls(position));
    }
}
