package io.lakehouse.storage.plain.option;

import static java.util.stream.Collectors.joining;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Names;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The columns that COPY fills, and how those of a file find them.
 *
 * @param listed whether the statement names the columns, so that it wants all of them and no others
 * @param ignoresExtras whether a file may have columns that these lack
 * @param selfFilled the names of the columns that get a value other than null where the files lack them
 */
public record CopyTarget(
        String table, List<Field> columns, boolean listed, boolean ignoresExtras, Set<String> selfFilled) {
    private static final Pattern WORD_GAP = Pattern.compile("[\\s\\u00a0_-]+");

    /** The columns that a file function is told to read. */
    public static CopyTarget ofOption(List<Field> columns) {
        return new CopyTarget("the option columns", columns, true, true, Set.of());
    }

    /** Whether two names differ only in case and in what they put between words. */
    public static boolean areAlike(String left, String right) {
        return letters(left).equalsIgnoreCase(letters(right));
    }

    public Optional<Field> find(String name) {
        return find(columns, name);
    }

    /** The column that a file means by this name. */
    public static Optional<Field> find(List<Field> columns, String name) {
        int index = Names.indexOf(columns.stream().map(Field::name).toList(), name);
        if (index >= 0) {
            return Optional.of(columns.get(index));
        }
        List<Field> alike =
                columns.stream().filter(column -> areAlike(column.name(), name)).toList();
        return alike.size() == 1 ? Optional.of(alike.get(0)) : Optional.empty();
    }

    /** With more columns that the files may lack, since their paths give them. */
    public CopyTarget withSelfFilled(List<String> keys) {
        Set<String> names = new HashSet<>(selfFilled);
        keys.forEach(key -> find(key).ifPresent(column -> names.add(column.name())));
        return new CopyTarget(table, columns, listed, ignoresExtras, names);
    }

    /**
     * For each column of a file, the column that it fills. They are matched by name, or else by position if the counts
     * agree and no name says otherwise.
     */
    public List<Optional<Field>> match(List<String> names) {
        List<Optional<Field>> found = names.stream().map(this::find).toList();
        long distinct = found.stream().flatMap(Optional::stream).distinct().count();
        if (distinct < found.stream().filter(Optional::isPresent).count()) {
            throw mismatch(names, "Two of them name the same column.");
        }
        boolean fillsAll = distinct > 0
                && columns.stream()
                        .allMatch(column -> found.contains(Optional.of(column)) || selfFilled.contains(column.name()));
        boolean usesAll = distinct == names.size();
        boolean complete = distinct == columns.size() || (usesAll && fillsAll);
        if (listed ? complete : (usesAll || (ignoresExtras && distinct > 0))) {
            return found;
        }
        boolean inPlace = names.size() == columns.size()
                && IntStream.range(0, names.size())
                        .allMatch(i -> found.get(i).map(columns.get(i)::equals).orElse(true));
        if (inPlace) {
            return columns.stream().map(Optional::of).toList();
        }
        throw mismatch(
                names,
                listed || distinct == 0
                        ? "List the table's columns in the file's order, or use INSERT INTO .. SELECT."
                        : extraColumnAdvice(names.get(found.indexOf(Optional.<Field>empty()))));
    }

    public String extraColumnAdvice(String name) {
        if (name.isEmpty()) {
            return "A column has no name. Name it, or leave it out with the option ignore_extra_columns.";
        }
        return "There is no column '" + name + "' in " + table
                + ". Add it, or leave it out with the option ignore_extra_columns.";
    }

    private LakehouseException mismatch(List<String> names, String advice) {
        String wanted = columns.stream().map(Field::name).collect(joining(", "));
        return new LakehouseException(
                ErrorCode.INVALID_ARGUMENT,
                "Its columns (" + String.join(", ", names) + ") do not match those to fill (" + wanted + "). "
                        + advice);
    }

    private static String letters(String name) {
        return WORD_GAP.matcher(name).replaceAll("");
    }
}
