package io.lakehouse.planner.option;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.ZoneId;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
    @Test
    void everyDefaultIsAValueThatItsOptionTakes() {
        assertThat(Options.all())
                .allSatisfy(
                        option -> assertThat(Settings.defaults().get(option)).isNotNull());
    }

    @Test
    void theUrlWinsOverPropertiesAndOnlyItMustBeSpeltRight() {
        Settings settings = Settings.of(Map.of("Threads", "2"), Map.of("threads", "3", "schema", "shop", "user", "sa"));
        assertThat(settings.get(Options.THREADS)).contains(2);
        assertThat(settings.get(Options.SCHEMA)).isEqualTo("shop");
        assertThatThrownBy(() -> Settings.of(Map.of("readonly", "true"), Map.of()))
                .hasMessageContaining("Did you mean 'read_only'?");
    }

    @Test
    void aPropertyIsFoundInAnyCase() {
        assertThat(Settings.of(Map.of(), Map.of("READ_ONLY", "TRUE")).get(Options.READ_ONLY))
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource({"4096, 4096", "1kb, 1024", "1.5 GiB, 1610612736", "512M, 536870912"})
    void sizesCountInPowersOfTwo(String text, long bytes) {
        assertThat(Settings.defaults().with(Options.MEMORY_LIMIT, text).get(Options.MEMORY_LIMIT))
                .contains(bytes);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "-1GB", "GB", "1 parsec", "99999999999TB"})
    void badSizesAreRefused(String text) {
        assertThatThrownBy(() -> Settings.defaults().with(Options.MEMORY_LIMIT, text))
                .hasMessageContainingAll("memory_limit", text);
    }

    @Test
    void aPointInTimeWithNoZoneIsInTheSessions() {
        ZoneId tokyo = Settings.defaults().with(Options.TIMEZONE, "asia/tokyo").zone();
        assertThat(asOf("2026-06-20 09:00:00").toInstant(tokyo)).isEqualTo("2026-06-20T00:00:00Z");
        assertThat(asOf("2026-06-20T09:00:00Z").toInstant(tokyo)).isEqualTo("2026-06-20T09:00:00Z");
    }

    @Test
    void aBranchHasNoHistoryByTime() {
        assertThatThrownBy(() -> Settings.of(Map.of("branch", "audit", "as_of", "2026-06-20"), Map.of()))
                .hasMessageContaining("cannot be combined");
    }

    private static PointInTime asOf(String text) {
        return Settings.defaults().with(Options.AS_OF, text).get(Options.AS_OF).orElseThrow();
    }
}
