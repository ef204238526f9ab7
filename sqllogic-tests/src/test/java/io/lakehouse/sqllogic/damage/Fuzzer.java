package io.lakehouse.sqllogic.damage;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.sqllogic.TestFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Damages the files of a warehouse one at a time, and judges what queries then give. */
final class Fuzzer {
    /** What a reading may allocate beyond four times that of the sound files. */
    private static final long SPARE_BYTES = 48 << 20;

    /** The errors that name a file by a relative path, or by one that was itself damaged. */
    private static final Pattern FILE_NAME =
            Pattern.compile("needs the file |is not a valid path|is not on the local disk|hoodie.properties");

    private final Path warehouse;
    private final List<String> queries;
    private final Random random;
    private final Mutations mutations;
    private final Reading sound;

    /** One example of each kind of fault. */
    private final Map<String, String> faults = new TreeMap<>();

    /** The simple names of the classes that were at work when damage was found. */
    private final Set<String> reached = new TreeSet<>();

    private int refusals;

    Fuzzer(Path warehouse, List<String> queries, long seed) throws Exception {
        this.warehouse = warehouse;
        this.queries = queries;
        this.random = new Random(seed);
        this.mutations = new Mutations(random);
        this.sound = Reading.of(warehouse, queries);
        assertThat(sound.failure()).isEmpty();
    }

    /** Each kind of file gets the same share of the mutations, however many files of it there are. */
    void run(int count) throws Exception {
        Map<String, List<Path>> byKind = TestFiles.find(warehouse, "").stream()
                .filter(file -> Files.isRegularFile(file) && file.toFile().length() > 1)
                .filter(file -> !file.toString().matches(".*(/\\.[^/]*\\.crc|/expected.json|/\\.hoodie/metadata/.*)"))
                .collect(Collectors.groupingBy(this::kindOf, TreeMap::new, Collectors.toList()));
        List<List<Path>> kinds = List.copyOf(byKind.values());
        for (int i = 0; i < count; i++) {
            damage(mutations.pick(kinds.get(i % kinds.size())), i);
        }
        assertThat(faults.values()).isEmpty();
    }

    int refusals() {
        return refusals;
    }

    Set<String> reached() {
        return reached;
    }

    private void noteClasses(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            Arrays.stream(cause.getStackTrace())
                    .forEach(frame -> reached.add(frame.getClassName().replaceAll(".*\\.|\\$.*", "")));
        }
    }

    private String kindOf(Path file) {
        String name = file.getFileName().toString();
        String prefix = name.startsWith("snap-") || name.contains(".checkpoint") ? "+" : "";
        return prefix + name.replaceAll("\\.log\\..*", ".log").replaceAll(".*\\.", "");
    }

    private void damage(Path file, int round) throws Exception {
        byte[] original = Files.readAllBytes(file);
        FileTime modified = Files.getLastModifiedTime(file);
        Anatomy anatomy = Anatomy.of(original);
        boolean checked = !anatomy.checked().isEmpty() && random.nextInt(5) == 0;
        byte[] damaged;
        if (checked) {
            Anatomy.Range range = mutations.pick(anatomy.checked());
            damaged = mutations.overwrite(original, random.nextInt(range.from(), range.to()), range.to());
        } else if (random.nextInt(5) == 0) {
            damaged = mutations.any(original, 0);
        } else {
            damaged = anatomy.resealed(mutations.any(anatomy.exposed(), anatomy.focus()));
        }
        Files.setLastModifiedTime(Files.write(file, damaged), modified);
        Reading reading = Reading.of(warehouse, queries);
        Files.setLastModifiedTime(Files.write(file, original), modified);
        refusals += reading.failure().isPresent() ? 1 : 0;
        reading.failure().ifPresent(this::noteClasses);
        judge(reading, checked)
                .ifPresent(fault -> faults.putIfAbsent(
                        kindOf(file) + fault.replaceAll("[0-9]+|'.*?'", ""),
                        "\nRound " + round + ", " + warehouse.relativize(file) + ": " + fault));
    }

    private Optional<String> judge(Reading reading, boolean checked) {
        if (reading.allocatedBytes() > 4 * sound.allocatedBytes() + SPARE_BYTES) {
            return Optional.of("allocated " + reading.allocatedBytes() + " bytes; "
                    + reading.failure().map(Fuzzer::describe).orElse(""));
        }
        if (reading.failure().isEmpty()) {
            return checked && !reading.rows().equals(sound.rows())
                    ? Optional.of("wrong rows in spite of a checksum")
                    : Optional.empty();
        }
        return reading.failure().filter(failure -> !isClear(failure)).map(Fuzzer::describe);
    }

    /**
     * The file that is named need not be the damaged one: a changed path, length or type makes the file that it
     * describes look wrong. A changed name or type leaves a sound table, which the query no longer fits.
     */
    private boolean isClear(SQLException failure) {
        String state = failure.getSQLState();
        if (state.equals("XX000") || state.equals("53200")) {
            return false;
        }
        return state.startsWith("42")
                || String.valueOf(failure.getMessage()).contains(warehouse.toString())
                || FILE_NAME.matcher(String.valueOf(failure.getMessage())).find();
    }

    private static String describe(SQLException failure) {
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        return failure.getSQLState() + " " + failure.getMessage() + " at "
                + Arrays.stream(cause.getStackTrace())
                        .filter(frame -> frame.getClassName().startsWith("io.lakehouse"))
                        .limit(4)
                        .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
                        .toList();
    }
}
