package io.lakehouse.storage.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakehouse.storage.error.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalObjectStoreTest extends ObjectStoreContract {
    @TempDir
    Path root;

    @Override
    protected ObjectStore newStore() {
        return new LocalObjectStore();
    }

    @Test
    void everySpellingNamesTheSameFileAndNoneIsDecoded() {
        String location = at("k=a%20b+c/東京");
        store.replace(location, "x".getBytes(UTF_8));
        for (String prefix : List.of("", "file:", "file://", "file://localhost")) {
            assertThat(store.readAll(prefix + location)).asString(UTF_8).isEqualTo("x");
            assertThat(store.canonical(prefix + location)).isEqualTo(store.canonical(location));
        }
        assertThat(root.resolve("k=a%20b+c")).isDirectory();
    }

    @Test
    void replacingAFileRemovesHadoopsStaleChecksum() throws IOException {
        Files.writeString(root.resolve("hint"), "1");
        Files.writeString(root.resolve(".hint.crc"), "stale");
        store.replace(at("hint"), "2".getBytes(UTF_8));
        assertThat(store.list(at("")).files()).extracting(StoredObject::name).containsExactly("hint");
        assertThat(root.resolve("hint")).hasContent("2");
    }

    @Test
    void symbolicLinksAreResolvedButNeverFollowedByListingOrDeleting() throws IOException {
        store.replace(at("outside/keep"), new byte[1]);
        store.createDirectory(at("table"));
        Files.createSymbolicLink(root.resolve("table/link"), root.resolve("outside"));

        assertThat(store.canonical(at("table/link/new/file"))).isEqualTo(store.canonical(at("outside/new/file")));
        assertThat(store.listRecursively(at("table"))).isEmpty();
        store.deleteDirectory(at("table"));
        assertThat(root.resolve("table")).doesNotExist();
        assertThat(root.resolve("outside/keep")).exists();
    }

    @Test
    void aFileThatIsBeingDeletedStillHasItsCanonicalName() throws InterruptedException, ExecutionException {
        String expected = store.canonical(at("flickering"));
        FutureTask<Boolean> flicker = new FutureTask<>(() -> {
            for (int round = 0; round < 3000; round++) {
                Files.delete(Files.createFile(root.resolve("flickering")));
            }
            return true;
        });
        new Thread(flicker).start();
        do {
            assertThat(store.canonical(at("flickering"))).isEqualTo(expected);
        } while (!flicker.isDone());
        assertThat(flicker.get()).isTrue();
    }

    @Test
    void failuresNameTheFile() {
        store.replace(at("short"), new byte[3]);
        store.createDirectory(at("taken"));
        store.createDirectory(at("source"));

        assertThat(store.stat(at("short/below"))).isEmpty();
        assertThatThrownBy(() -> store.readAll(at("absent")))
                .hasMessageContaining(at("absent"))
                .hasFieldOrPropertyWithValue("code", ErrorCode.FILE_NOT_FOUND);
        try (InputFile file = store.open(at("short"))) {
            assertThatThrownBy(() -> file.readFully(1, new byte[3], 0, 3))
                    .hasMessageContaining(at("short"))
                    .hasFieldOrPropertyWithValue("code", ErrorCode.CORRUPT_DATA);
        }
        assertThatThrownBy(() -> store.putIfAbsent(at("short/below"), new byte[1]))
                .hasMessageContaining("is not a directory");
        assertThatThrownBy(() -> store.moveDirectory(at("source"), at("taken")))
                .hasFieldOrPropertyWithValue("code", ErrorCode.ALREADY_EXISTS);
    }

    @Override
    protected String at(String name) {
        return Locations.child(Locations.of(root), name);
    }
}
