package io.lakehouse.storage.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.io.InputFile;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.OutputFile;
import io.lakehouse.storage.io.VendedAccess;
import io.lakehouse.storage.stores.ObjectStores;
import io.lakehouse.testing.FaultProxy;
import io.lakehouse.testing.FaultProxy.Handler;
import io.lakehouse.testing.HttpMessage;
import io.lakehouse.testing.S3Server;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Each fault of the network or the service, at the request where it does most harm. */
class S3FaultsTest {
    private static final byte[] OURS = {1};
    private static final byte[] THEIRS = {2};
    private static final int ALWAYS = Integer.MAX_VALUE;

    @AutoClose
    private static final S3Server SERVER = S3Server.start();

    @AutoClose
    private final FaultProxy proxy = FaultProxy.before(SERVER.endpoint());

    @AutoClose
    private final ObjectStores stores = new ObjectStores(options());

    private final ObjectStore store = stores.store();
    private final String bucket = SERVER.newBucket();

    @Test
    void aCommitGetsThroughEachFaultExactlyOnce() {
        List<Handler> faults = List.of(
                answer(500, "InternalError"),
                answer(503, "SlowDown"),
                answer(409, "ConditionalRequestConflict"),
                Handler.answerAfterwards(HttpMessage.s3Error(500, "InternalError")),
                Handler.answerAfterwards(HttpMessage.s3Error(412, "PreconditionFailed")),
                Handler.LOSE_REQUEST,
                Handler.LOSE_REPLY);
        for (int i = 0; i < faults.size(); i++) {
            proxy.inject(1, S3FaultsTest::isCommit, faults.get(i));
            assertThat(store.putIfAbsent(at("commit" + i), new byte[0]))
                    .as("fault %d", i)
                    .isTrue();
        }
    }

    @Test
    void aRivalsCommitIsNotTakenForOursEvenIfItsBytesAreTheSame() {
        assertThat(store.putIfAbsent(at("commit"), OURS)).isTrue();
        proxy.inject(1, S3FaultsTest::isCommit, Handler.LOSE_REPLY);
        assertThat(store.putIfAbsent(at("commit"), OURS)).isFalse();
    }

    @Test
    void theBytesDecideInAStoreThatDropsMetadata() {
        store.replace(at("commit-theirs"), THEIRS);
        proxy.setHandler((request, server) -> (isCommit(request) ? Handler.LOSE_REPLY : Handler.PASS)
                .handle(request, server)
                .withoutHeader("x-amz-meta-" + S3Uploads.TOKEN));
        assertThat(store.putIfAbsent(at("commit"), OURS)).isTrue();
        assertThat(store.putIfAbsent(at("commit-theirs"), OURS)).isFalse();
    }

    @Test
    void anOutcomeIsUnknownOnlyIfARequestMayHaveArrived() {
        proxy.inject(ALWAYS, S3FaultsTest::isCommit, Handler.LOSE_REQUEST);
        assertThatThrownBy(() -> store.putIfAbsent(at("commit"), OURS))
                .hasFieldOrPropertyWithValue("code", ErrorCode.COMMIT_UNKNOWN);

        proxy.inject(ALWAYS, S3FaultsTest::isCommit, answer(409, "ConditionalRequestConflict"));
        assertThatThrownBy(() -> store.putIfAbsent(at("commit"), OURS))
                .hasFieldOrPropertyWithValue("code", ErrorCode.IO);

        proxy.inject(ALWAYS, request -> request.target().contains("/commit"), Handler.LOSE_REPLY);
        assertThatThrownBy(() -> store.putIfAbsent(at("commit"), OURS))
                .hasFieldOrPropertyWithValue("code", ErrorCode.COMMIT_UNKNOWN);
    }

    @Test
    void aStoreThatIgnoresOrRefusesTheConditionGetsNoCommit() {
        Handler ignoring = (request, server) -> server.send(request).status() == 412
                ? HttpMessage.reply(200, "text/plain", "")
                : HttpMessage.reply(500, "text/plain", "");
        for (Handler handler : List.of(ignoring, answer(501, "NotImplemented"))) {
            proxy.inject(ALWAYS, request -> request.header("If-None-Match").isPresent(), handler);
            assertThatThrownBy(() -> store.putIfAbsent(at("commit"), OURS))
                    .hasMessageContaining("does not honour If-None-Match")
                    .hasFieldOrPropertyWithValue("code", ErrorCode.UNSUPPORTED);
            assertThat(store.listRecursively(at(""))).isEmpty();
        }
    }

    @Test
    void aCutDownloadGoesOnFromWhereItWas() {
        byte[] content = randomBytes(2 << 20);
        store.replace(at("file"), content);
        proxy.inject(1, request -> true, Handler.CUT_REPLY);
        try (InputFile file = store.open(at("file"))) {
            proxy.inject(1, request -> true, Handler.CUT_REPLY);
            proxy.takeRequests();
            byte[] read = new byte[1 << 20];
            file.readFully(0, read, 0, read.length);
            assertThat(content).startsWith(read);
            assertThat(proxy.takeRequests())
                    .map(request -> request.replaceFirst(".* ", ""))
                    .containsExactly("bytes=0-1048575", "bytes=524288-1048575");
        }
        proxy.inject(1, request -> true, Handler.CUT_REPLY);
        assertThat(store.readAll(at("file"))).isEqualTo(content);
        proxy.inject(1, request -> true, Handler.CUT_REPLY);
        assertThat(store.stat(at("absent"))).isEmpty();
    }

    @Test
    void aFileThatIsReplacedWhileOpenIsNeverPiecedTogether() {
        store.replace(at("file"), new byte[1 << 20]);
        try (InputFile file = store.open(at("file"), "version")) {
            store.replace(at("file"), randomBytes(1 << 20));
            assertThatThrownBy(() -> file.readFully(0, new byte[8], 0, 8)).hasMessageContaining("was replaced");
        }
        try (InputFile file = store.open(at("file"), "version")) {
            byte[] read = new byte[8];
            file.readFully(0, read, 0, 8);
            assertThat(read).isEqualTo(randomBytes(8));
        }
    }

    @Test
    void anUploadInPartsSurvivesALostReplyAndIsAbortedOnFailure() {
        byte[] content = randomBytes(9 << 20);
        proxy.inject(
                1,
                request -> request.method().equals("POST") && request.target().contains("uploadId"),
                Handler.LOSE_REPLY);
        upload("whole", content);
        assertThat(store.stat(at("whole")).orElseThrow().length()).isEqualTo(content.length);

        proxy.inject(ALWAYS, request -> request.target().contains("partNumber=2"), answer(403, "AccessDenied"));
        assertThatThrownBy(() -> upload("failed", content))
                .hasFieldOrPropertyWithValue("code", ErrorCode.ACCESS_DENIED);
        assertThat(store.stat(at("failed"))).isEmpty();
        assertThat(SERVER.unfinishedUploads(bucket)).isZero();
    }

    @Test
    void listingsAndDeletesGoPastAThousandKeys() {
        List<String> files =
                IntStream.range(1000, 2010).mapToObj(i -> "many/" + i).toList();
        files.forEach(key -> SERVER.put(bucket, key, OURS));
        proxy.inject(1, request -> request.target().contains("continuation-token"), Handler.CUT_REPLY);
        assertThat(store.list(at("many")).files()).hasSameSizeAs(files);
        assertThat(store.listRecursively(at("many"))).hasSameSizeAs(files);

        String oneFailed = "<DeleteResult><Error><Key>many/1000</Key><Code>AccessDenied</Code></Error></DeleteResult>";
        proxy.setHandler((request, server) -> request.method().equals("POST")
                ? HttpMessage.reply(200, "application/xml", oneFailed)
                : HttpMessage.s3Error(403, "AccessDenied"));
        assertThatThrownBy(() -> store.deleteAll(List.of(at("many/1000")))).hasMessageContaining("many/1000: access");
        proxy.setHandler(Handler.PASS);
        store.deleteDirectory(at("many"));
        assertThat(store.listRecursively(at(""))).isEmpty();
    }

    @Test
    void vendedCredentialsAreRenewedWhenTheyExpireOrSoonWill() {
        AtomicInteger generation = new AtomicInteger();
        Map<String, String> vended = new HashMap<>(Map.of(
                "s3.access-key-id",
                S3Server.ACCESS_KEY,
                "s3.secret-access-key",
                S3Server.SECRET_KEY,
                "s3.session-token",
                "token-0"));
        ObjectStore table = stores.store(new VendedAccess() {
            @Override
            public Map<String, String> properties(String location) {
                return vended;
            }

            @Override
            public void renew() {
                vended.put("s3.session-token", "token-" + generation.incrementAndGet());
                vended.remove("s3.session-token-expires-at-ms");
            }
        });
        proxy.inject(
                ALWAYS,
                request -> request.header("X-Amz-Security-Token").orElse("").equals("token-0"),
                answer(400, "ExpiredToken"));
        table.replace(at("file"), OURS);
        assertThat(generation).hasValue(1);

        vended.put("s3.session-token-expires-at-ms", String.valueOf(System.currentTimeMillis() + 1000));
        assertThat(table.readAll(at("file"))).isEqualTo(OURS);
        assertThat(generation).hasValue(2);

        proxy.setHandler((request, server) -> HttpMessage.reply(
                400,
                "application/xml",
                "<Error><Code>ExpiredToken</Code><Message>"
                        + request.header("X-Amz-Security-Token").orElseThrow() + "</Message></Error>"));
        assertThatThrownBy(() -> table.readAll(at("file")))
                .hasMessageContaining("the credentials have expired")
                .hasMessageNotContaining("token-")
                .hasNoCause();
    }

    private void upload(String name, byte[] content) {
        try (OutputFile file = store.create(at(name))) {
            file.write(content, 0, content.length);
            file.finish();
        }
    }

    private Map<String, String> options() {
        Map<String, String> options = S3Server.optionsFor(proxy.endpoint());
        options.put("s3.retry.num-retries", "1");
        return options;
    }

    private static boolean isCommit(HttpMessage request) {
        return request.method().equals("PUT") && request.target().contains("/commit");
    }

    private static Handler answer(int status, String code) {
        return Handler.answer(HttpMessage.s3Error(status, code));
    }

    private static byte[] randomBytes(int length) {
        byte[] bytes = new byte[length];
        new Random(1).nextBytes(bytes);
        return bytes;
    }

    private String at(String name) {
        return "s3://" + bucket + "/" + name;
    }
}
