package io.lakehouse.planner.option;

import static io.lakehouse.planner.option.Option.Scope.CONNECTION;
import static io.lakehouse.planner.option.Option.Scope.SESSION;

import io.lakehouse.planner.optimizer.Pass;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.error.Suggestions;
import io.lakehouse.storage.write.Isolation;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The table of options. It feeds the URL, {@code SET}, {@code SHOW}, JDBC's property list and the manual. */
public final class Options {
    private static final int MAX_THREADS = 1024;

    public static final Option<String> SCHEMA = new Option<>(
            "schema", SESSION, OptionType.text("a schema's name"), "main", "The schema of names that give none.");

    public static final Option<Optional<ZoneId>> TIMEZONE = new Option<>(
            "timezone",
            SESSION,
            OptionType.zone().optional(),
            "",
            "The zone in which instants are read and shown. By default, the JVM's.");

    public static final Option<Optional<Integer>> THREADS = new Option<>(
            "threads",
            SESSION,
            OptionType.integer(1, MAX_THREADS).optional(),
            "",
            "The most threads that one statement uses. By default, one for each processor.");

    public static final Option<Optional<Long>> MEMORY_LIMIT = new Option<>(
            "memory_limit",
            SESSION,
            OptionType.size().optional(),
            "",
            "The memory that statements may hold before they spill to disk. By default, a share of the heap.");

    public static final Option<Optional<Path>> TEMP_DIRECTORY = new Option<>(
            "temp_directory",
            SESSION,
            OptionType.directory().optional(),
            "",
            "Where statements spill. By default, the JVM's temporary directory.");

    public static final Option<Boolean> READ_ONLY = new Option<>(
            "read_only", CONNECTION, OptionType.bool(), "false", "Refuses every statement that would write.");

    public static final Option<Boolean> EXTERNAL_ACCESS = new Option<>(
            "external_access",
            CONNECTION,
            OptionType.bool(),
            "true",
            "Whether SQL and table metadata may name files outside the warehouse.");

    public static final Option<Optional<String>> BRANCH = new Option<>(
            "branch",
            SESSION,
            OptionType.text("a branch's name").optional(),
            "",
            "The branch that statements read and write. A table without it is read at its main branch, and cannot"
                    + " be written.");

    public static final Option<Optional<PointInTime>> AS_OF = new Option<>(
            "as_of",
            SESSION,
            OptionType.timestamp().optional(),
            "",
            "Reads every table as it was at this time, and refuses writes.");

    public static final Option<Isolation> ISOLATION = new Option<>(
            "isolation",
            SESSION,
            OptionType.enumeration(Isolation.class),
            "serializable",
            "Whether a write conflicts with concurrent changes to the rows that it read, or only to those that it"
                    + " changed. It does not reach the tables that an open transaction has already used.");

    public static final Option<MultiTableCommit> MULTI_TABLE_COMMIT = new Option<>(
            "multi_table_commit",
            SESSION,
            OptionType.enumeration(MultiTableCommit.class),
            "atomic",
            "Whether a transaction must commit in one step, or may write several tables and commit them in turn.");

    public static final Option<String> DEFAULT_FORMAT = new Option<>(
            "default_format",
            SESSION,
            OptionType.text("a table format's name"),
            "iceberg",
            "The format of a new table that has no USING clause.");

    public static final Option<Map<String, String>> DEFAULT_TABLE_PROPERTIES = new Option<>(
            "default_table_properties",
            SESSION,
            OptionType.pairs(),
            "",
            "Properties of new tables of the default format. TBLPROPERTIES overrides them.");

    public static final Option<Boolean> VACUUM_RETENTION_CHECK = new Option<>(
            "vacuum_retention_check",
            SESSION,
            OptionType.bool(),
            "true",
            "Whether VACUUM refuses a retention so short that it could delete files still in use.");

    public static final Option<Boolean> HUDI_DROP_INDEXES = new Option<>(
            "hudi.drop-indexes",
            CONNECTION,
            OptionType.bool(),
            "false",
            "Allows changing a Hudi table that has a record, secondary, expression or Bloom filter index. The change"
                    + " drops those indexes.");

    public static final Option<Set<Pass>> DISABLED_OPTIMIZER_PASSES = new Option<>(
            "disabled_optimizer_passes",
            SESSION,
            new OptionType<>("names of passes separated by commas, or all", List.of(), Pass::parse),
            "",
            "Switches off parts of the optimizer, to find the cause of a slow or wrong answer. Without"
                    + " scan_predicates, no scan skips anything.");

    public static final Option<Boolean> FORCE_SPILLING = new Option<>(
            "force_spilling",
            SESSION,
            OptionType.bool(),
            "false",
            "Makes every join, aggregate, sort and window spill to disk however small it is, to test those paths.");

    public static final Option<Boolean> SIMPLE_TYPES = new Option<>(
            "simple_types",
            CONNECTION,
            OptionType.bool(),
            "false",
            "Makes JDBC report nested, variant and UUID columns as VARCHAR and zoned timestamps as TIMESTAMP, for"
                    + " clients that know no other types.");

    private static final List<Option<?>> GENERAL = List.of(
            SCHEMA,
            TIMEZONE,
            THREADS,
            MEMORY_LIMIT,
            TEMP_DIRECTORY,
            READ_ONLY,
            EXTERNAL_ACCESS,
            BRANCH,
            AS_OF,
            ISOLATION,
            MULTI_TABLE_COMMIT,
            DEFAULT_FORMAT,
            DEFAULT_TABLE_PROPERTIES,
            VACUUM_RETENTION_CHECK,
            HUDI_DROP_INDEXES,
            DISABLED_OPTIMIZER_PASSES,
            FORCE_SPILLING,
            SIMPLE_TYPES);

    private static final List<Option<?>> ALL = Stream.of(GENERAL, S3Options.ALL, CatalogOptions.ALL, SparkOptions.ALL)
            .flatMap(List::stream)
            .toList();

    private Options() {}

    public static List<Option<?>> all() {
        return ALL;
    }

    /** The option of this name, in any case. */
    public static Optional<Option<?>> find(String name) {
        return ALL.stream()
                .filter(option -> option.name().equalsIgnoreCase(name))
                .findFirst()
                .or(() -> CatalogOptions.ofFamily(name));
    }

    /** The option of this name, or an error that suggests the nearest. */
    public static Option<?> named(String name) {
        return find(name).orElseThrow(() -> unknown(name));
    }

    private static LakehouseException unknown(String name) {
        List<String> names = ALL.stream().map(Option::name).toList();
        return new LakehouseException(
                ErrorCode.INVALID_OPTION, "There is no option '" + name + "'." + Suggestions.didYouMean(name, names));
    }
}
