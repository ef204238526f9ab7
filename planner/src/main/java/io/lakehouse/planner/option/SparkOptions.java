package io.lakehouse.planner.option;

import static io.lakehouse.planner.option.Option.Scope.SESSION;

import java.util.List;
import java.util.Optional;

/** The options that send statements to a Spark cluster. */
public final class SparkOptions {
    public static final Option<Engine> ENGINE = new Option<>(
            "engine",
            SESSION,
            OptionType.enumeration(Engine.class),
            "embedded",
            "Where queries and changes of rows run. Spark needs its module on the class path, and spark.remote.");

    public static final Option<Optional<String>> REMOTE = new Option<>(
            "spark.remote",
            SESSION,
            OptionType.secret(),
            "",
            "The Spark Connect server, as sc://host:port. It is kept secret because it may hold a token.");

    public static final Option<Optional<String>> CATALOG = new Option<>(
            "spark.catalog",
            SESSION,
            OptionType.text("a catalog's name").optional(),
            "",
            "The name under which the cluster knows this connection's Iceberg catalog. A directory needs none.");

    static final List<Option<?>> ALL = List.of(ENGINE, REMOTE, CATALOG);

    private SparkOptions() {}
}
