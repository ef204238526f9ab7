package io.lakehouse.planner.option;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.table.Table;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** A value for every option. Immutable, so a statement runs to its end under the settings that it began with. */
public final class Settings {
    private static final Settings DEFAULTS = new Settings(Map.of());

    private final Map<String, String> given;

    private Settings(Map<String, String> given) {
        this.given = given;
    }

    public static Settings defaults() {
        return DEFAULTS;
    }

    /**
     * The settings of a new connection. The URL wins over the properties. An unknown name is an error in the URL, and
     * is ignored among the properties, where pools and tools put their own.
     */
    public static Settings of(Map<String, String> urlOptions, Map<String, String> properties) {
        Settings settings = DEFAULTS;
        for (Map.Entry<String, String> entry : properties.entrySet()) {
            Optional<Option<?>> option = Options.find(entry.getKey());
            if (option.isPresent() && !entry.getValue().isEmpty()) {
                settings = settings.with(option.get(), entry.getValue());
            }
        }
        for (Map.Entry<String, String> entry : urlOptions.entrySet()) {
            settings = settings.with(Options.named(entry.getKey()), entry.getValue());
        }
        return settings;
    }

    public <T> T get(Option<T> option) {
        return option.parse(text(option));
    }

    /** The value as it was written; empty if the option has none. */
    public String text(Option<?> option) {
        return given.getOrDefault(option.name(), option.defaultText());
    }

    /** The connection options that were given, secrets among them, for stores and catalogs. */
    public Map<String, String> properties() {
        Map<String, String> properties = new HashMap<>(given);
        properties.keySet().removeIf(name -> Options.named(name).scope() != Option.Scope.CONNECTION);
        return properties;
    }

    /** These settings with one changed. Fails with {@code INVALID_OPTION} if the option does not take the value. */
    public Settings with(Option<?> option, String text) {
        option.parse(text);
        Map<String, String> changed = new HashMap<>(given);
        changed.put(option.name(), text);
        Settings settings = new Settings(Map.copyOf(changed));
        boolean offMain =
                !settings.get(Options.BRANCH).orElse(Table.MAIN_BRANCH).equals(Table.MAIN_BRANCH);
        if (offMain && settings.get(Options.AS_OF).isPresent()) {
            throw new LakehouseException(
                    ErrorCode.INVALID_OPTION,
                    "The options branch and as_of cannot be combined: only the main branch keeps a history by time");
        }
        return settings;
    }

    public ZoneId zone() {
        return get(Options.TIMEZONE).orElseGet(ZoneId::systemDefault);
    }
}
