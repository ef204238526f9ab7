package io.lakehouse.interop.faults;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** 32 connections of mixed work on every format, in a JVM with a heap of 1 GB. A flag gives the time. */
class SoakInteropTest {
    private static final int SECONDS = Integer.getInteger("lakehouse.soak.seconds", 6);

    @Test
    void nothingFailsButConflictsAndNothingLeaks(@TempDir Path warehouse) throws IOException, InterruptedException {
        ChildJvm.run(ChildJvm.command(List.of("-Xmx1g"), Soak.class, warehouse, SECONDS));
    }
}
