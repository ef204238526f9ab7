package io.lakehouse.interop.s3;

import io.lakehouse.sqllogic.TableVariant;
import io.lakehouse.sqllogic.script.Scripts;
import io.lakehouse.sqllogic.write.ProcessRace;
import io.lakehouse.testing.S3Server;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What holds in a local warehouse holds in a bucket. */
class S3ScriptsInteropTest {
    private static final int COMMITS_PER_WRITER = Integer.getInteger("lakehouse.s3.commits", 5);

    @AutoClose
    private static final S3Server SERVER = S3Server.start();

    @TestFactory
    List<DynamicTest> scripts() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        for (TableVariant variant : Bucket.variants()) {
            tests.addAll(Scripts.in("dml", variant, S3ScriptsInteropTest::newWarehouse));
            tests.addAll(Scripts.in("transaction", variant, S3ScriptsInteropTest::newWarehouse));
        }
        return tests;
    }

    @ParameterizedTest
    @MethodSource("io.lakehouse.interop.s3.Bucket#variants")
    void racingProcessesLoseAndDoubleNothing(TableVariant variant, @TempDir Path logs) throws Exception {
        new ProcessRace(COMMITS_PER_WRITER, logs)
                .run(variant, "jdbc:lakehouse:" + newWarehouse() + "&" + variant.urlOptions());
    }

    private static String newWarehouse() {
        return "s3://" + SERVER.newBucket() + "/warehouse?" + SERVER.urlOptions();
    }
}
