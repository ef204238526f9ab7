package io.lakehouse.sqllogic.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakehouse.sqllogic.TableVariant;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Shows that the runner can fail. */
class ScriptRunnerTest {
    @TempDir
    Path warehouse;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "query I\nSELECT 1\n----\n2",
                "query I\nSELECT 1\n----",
                "query II\nSELECT 1\n----\n1",
                "query I\nVALUES (2), (1)\n----\n1\n2",
                "query R\nSELECT 1.001\n----\n1.0",
                "statement ok\nSELEKT 1",
                "statement error\nSELECT 1",
                "statement error overflow\nSELECT 1 / 0",
                "statement count 1\nCREATE SCHEMA s"
            })
    void aWrongExpectationIsReportedWithItsLine(String script) throws SQLException {
        List<String> problems =
                ScriptRunner.run(ScriptParser.parse("# comment\n\n" + script), warehouse, TableVariant.ICEBERG_V1);
        assertThat(problems).singleElement().asString().startsWith("line 3:");
    }

    @Test
    void conditionsChooseStepsByFormatOrVariant() {
        List<Step> steps = ScriptParser.parse("onlyif iceberg\nskipif iceberg_v1\nstatement ok\nSELECT 1");
        assertThat(steps.get(0).appliesTo(TableVariant.ICEBERG_POSITION_DELETES))
                .isTrue();
        assertThat(steps.get(0).appliesTo(TableVariant.ICEBERG_V1)).isFalse();
    }

    @Test
    void anUnknownRecordIsRefused() {
        assertThatThrownBy(() -> ScriptParser.parse("\nstatment ok\nSELECT 1")).hasMessageContaining("Line 2");
    }
}
