package io.lakehouse.execution.function;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.error.Suggestions;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;

/** An immutable set of functions, found by name or alias without regard to case. */
public final class FunctionRegistry {
    private final List<FunctionDefinition> definitions;
    private final Map<String, FunctionDefinition> byName = new HashMap<>();
    private final Map<String, FunctionDefinition> byJdbcName = new HashMap<>();

    public FunctionRegistry(List<FunctionDefinition> definitions) {
        this.definitions = List.copyOf(definitions);
        for (FunctionDefinition definition : definitions) {
            index(byName, definition.name(), definition);
            definition.aliases().forEach(alias -> index(byName, alias, definition));
            definition.jdbcNames().forEach(name -> index(byJdbcName, name, definition));
        }
    }

    private static void index(Map<String, FunctionDefinition> index, String name, FunctionDefinition definition) {
        if (index.put(key(name), definition) != null) {
            throw new IllegalArgumentException("Two functions are named " + name);
        }
    }

    private static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    public List<FunctionDefinition> definitions() {
        return definitions;
    }

    public Optional<FunctionDefinition> find(String name) {
        return Optional.ofNullable(byName.get(key(name)));
    }

    /** The function that {@code {fn name(..)}} calls. */
    public Optional<FunctionDefinition> findJdbc(String name) {
        return Optional.ofNullable(byJdbcName.get(key(name))).or(() -> find(name));
    }

    /** The function, or an error that suggests the nearest name. */
    public FunctionDefinition get(String name) {
        return find(name)
                .orElseThrow(() -> new LakehouseException(
                        ErrorCode.FUNCTION_NOT_FOUND,
                        "Function '" + name + "' does not exist."
                                + Suggestions.didYouMean(name, new TreeSet<>(byName.keySet()))));
    }

    public BoundFunction resolve(String name, Arguments arguments) {
        return get(name).resolve(arguments);
    }
}
