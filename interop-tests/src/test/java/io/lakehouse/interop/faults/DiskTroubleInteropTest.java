package io.lakehouse.interop.faults;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A full disk, a read-only mount and a folder without permission to write, each for real. */
@DisabledOnOs(OS.WINDOWS)
class DiskTroubleInteropTest {
    @TempDir
    Path folder;

    /** The mount lies in a namespace of the child's own, so nobody else sees it and it ends with the child. */
    @Test
    void aFullOrReadOnlyDiskRefusesWritesAndLosesNothing() throws IOException, InterruptedException {
        String script = "mount -t tmpfs -o size=4m tmpfs \"$0\" && exec \"$@\"";
        runUnder(
                List.of("unshare", "--map-root-user", "--mount", "sh", "-c", script, folder.toString()),
                DiskTrouble.Kind.SMALL_DISK);
    }

    /** Permissions do not bind root, until it gives up its privileges in a new user namespace. */
    @Test
    void aFolderWithoutPermissionRefusesWritesAndCanBeRead() throws IOException, InterruptedException {
        boolean isRoot = System.getProperty("user.name").equals("root");
        runUnder(isRoot ? List.of("unshare", "--user") : List.of("env"), DiskTrouble.Kind.PERMISSIONS);
    }

    private void runUnder(List<String> launcher, DiskTrouble.Kind kind) throws IOException, InterruptedException {
        assumeTrue(works(launcher), () -> "This system cannot run " + launcher);
        List<String> command = new ArrayList<>(launcher);
        command.addAll(List.of("env", "LC_ALL=C.UTF-8"));
        command.addAll(ChildJvm.command(ChildJvm.QUICK_START, DiskTrouble.class, kind, folder));
        ChildJvm.run(command);
    }

    private static boolean works(List<String> launcher) throws InterruptedException {
        List<String> command = new ArrayList<>(launcher);
        command.add("true");
        try {
            return ChildJvm.start(command).waitFor() == 0;
        } catch (IOException e) {
            return false;
        }
    }
}
