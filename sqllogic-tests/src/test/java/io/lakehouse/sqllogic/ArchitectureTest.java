package io.lakehouse.sqllogic;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Holds the arrows of docs/architecture.md. */
class ArchitectureTest {
    private static final String STORAGE = "io.lakehouse.storage..";
    private static final String EXECUTION = "io.lakehouse.execution..";
    private static final String PLANNER = "io.lakehouse.planner..";
    private static final String DRIVER = "io.lakehouse.jdbc..";
    private static final String SHELL = "io.lakehouse.cli..";
    private static final String CALCITE = "org.apache.calcite..";
    private static final String JDBC = "java.sql..";
    private static final String[] FORMATS = {"..storage.iceberg..", "..storage.delta..", "..storage.hudi.."};

    private static JavaClasses product;

    @BeforeAll
    static void importClasses() {
        product = new ClassFileImporter()
                .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                .importPackages(
                        "io.lakehouse.storage",
                        "io.lakehouse.execution",
                        "io.lakehouse.planner",
                        "io.lakehouse.jdbc",
                        "io.lakehouse.cli");
    }

    @Test
    void eachModuleKnowsOnlyWhatIsBelowIt() {
        forbid(STORAGE, EXECUTION, PLANNER, DRIVER, SHELL, CALCITE);
        noClasses()
                .that()
                .resideInAPackage(STORAGE)
                .and()
                .resideOutsideOfPackage("..storage.iceberg.jdbc")
                .should()
                .dependOnClassesThat()
                .resideInAPackage(JDBC)
                .check(product);
        forbid(EXECUTION, PLANNER, DRIVER, SHELL, CALCITE, JDBC);
        forbid(PLANNER, DRIVER, SHELL, JDBC);
        forbid(DRIVER, SHELL, CALCITE);
    }

    @Test
    void theShellUsesOnlyThePublicDriver() {
        forbid(SHELL, STORAGE, EXECUTION, PLANNER, CALCITE, "io.lakehouse.jdbc.internal..");
    }

    @Test
    void onlyTheWarehouseNamesATableFormat() {
        noClasses()
                .that()
                .resideOutsideOfPackages(FORMATS)
                .and()
                .resideOutsideOfPackage("..storage.warehouse..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(FORMATS)
                .check(product);
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("io.lakehouse.(**)").should().beFreeOfCycles().check(product);
    }

    @Test
    void theEngineUsesNeitherItsJudgesNorUnsafe() {
        forbid(
                "io.lakehouse..",
                "org.apache.hadoop..",
                "org.apache.iceberg..",
                "org.apache.spark..",
                "org.apache.hudi..",
                "io.delta..",
                "org.duckdb..",
                "sun..");
    }

    @Test
    void calcitePlansButNeverExecutes() {
        forbid("io.lakehouse..", "org.apache.calcite.adapter.enumerable..", "org.apache.calcite.interpreter..");
    }

    private static void forbid(String from, String... targets) {
        noClasses()
                .that()
                .resideInAPackage(from)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(targets)
                .check(product);
    }
}
