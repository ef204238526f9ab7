package io.lakehouse.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.testing.FaultProxy;
import io.lakehouse.testing.HttpMessage;
import io.lakehouse.testing.S3Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Reaches a bucket from the single jar, whose SDK is relocated and finds its credential providers by name. One proxy
 * stands in for STS and the sign-on portal, and the child JVMs can resolve no host name.
 */
class SingleJarS3IT {
    private static final String JAR = "../jdbc-driver/target/lakehouse-jdbc.jar";
    private static final String ROLE = "arn:aws:iam::123456789012:role/dummy";
    private static final String FAR_FUTURE = "2200-01-01T00:00:00Z";

    @AutoClose
    private static final S3Server SERVER = S3Server.start();

    @AutoClose
    private final FaultProxy proxy = FaultProxy.before(SERVER.endpoint());

    private final Set<String> tokensUsed = ConcurrentHashMap.newKeySet();

    @TempDir
    Path home;

    @Test
    void theSdkIsLoadedOnlyForABucket() throws Exception {
        String script = script("CREATE TABLE t AS SELECT 42 AS id; SELECT * FROM t");
        String output = run(
                Map.of(),
                "-verbose:class",
                IsolatedScript.class.getName(),
                JAR,
                "jdbc:lakehouse:" + home + "/wh",
                script);
        assertThat(output.lines()).contains("42").anyMatch(line -> line.contains("LocalObjectStore"));
        assertThat(output.lines()).noneMatch(line -> line.contains("software.amazon") || line.contains("apache.hc."));
    }

    @Test
    void everySourceOfCredentialsWorksAndLeavesNothing() throws Exception {
        writeConfiguration();
        proxy.setHandler(this::answer);
        String bucket = "s3://" + SERVER.newBucket() + "/wh?s3.path-style-access=true&s3.endpoint=" + proxy.endpoint();
        String script = """
                CREATE TABLE i AS SELECT 1 AS id;
                CREATE TABLE d USING delta AS SELECT 2 AS id;
                CREATE TABLE h USING hudi AS SELECT 3 AS id;
                DROP TABLE i PURGE;
                CREATE TABLE a AS SELECT 1 AS id, 'one' AS name;
                ATTACH '%1$s&client.profile-name=role' AS by_role;
                ATTACH '%1$s&client.profile-name=portal' AS by_portal;
                ATTACH '%1$s&client.profile-name=keys&client.assume-role.arn=%2$s-option' AS by_option;
                SELECT a.id + b.id + c.id FROM by_role.main.d a, by_portal.main.h b, by_option.main.d c
                """.formatted(bucket, ROLE);
        Map<String, String> webIdentity = Map.of(
                "AWS_ROLE_ARN",
                ROLE + "-web",
                "AWS_WEB_IDENTITY_TOKEN_FILE",
                Files.writeString(home.resolve("token"), "dummy").toString());

        String output = run(
                webIdentity,
                Unloading.class.getName(),
                JAR,
                home.toString(),
                "jdbc:lakehouse:" + bucket,
                script(script));
        assertThat(output.lines()).containsExactly("7", "unloaded");
        assertThat(tokensUsed).containsExactlyInAnyOrder("web", "profile", "portal", "option");
    }

    private void writeConfiguration() throws Exception {
        Path cache = Files.createDirectories(home.resolve(".aws/sso/cache"));
        Files.writeString(home.resolve(".aws/config"), """
                [profile keys]
                aws_access_key_id = dummy
                aws_secret_access_key = dummy
                [profile role]
                source_profile = keys
                role_arn = %s-profile
                [profile portal]
                sso_session = work
                sso_account_id = 123456789012
                sso_role_name = dummy
                [sso-session work]
                sso_region = us-east-1
                sso_start_url = %s
                """.formatted(ROLE, proxy.endpoint()));
        String session =
                HexFormat.of().formatHex(MessageDigest.getInstance("SHA-1").digest("work".getBytes(UTF_8)));
        Files.writeString(
                cache.resolve(session + ".json"),
                "{\"accessToken\": \"dummy\", \"expiresAt\": \"" + FAR_FUTURE + "\"}");
    }

    /** Each source gets the server's keys, with a session token that names the source. */
    private HttpMessage answer(HttpMessage request, FaultProxy.Server server) throws IOException {
        if (request.target().startsWith("/federation/credentials")) {
            return HttpMessage.reply(200, "application/json", """
                    {"roleCredentials": {"accessKeyId": "%s", "secretAccessKey": "%s", "sessionToken": "portal",
                     "expiration": 7000000000000}}
                    """.formatted(S3Server.ACCESS_KEY, S3Server.SECRET_KEY));
        }
        if (request.target().equals("/")) {
            String form = new String(request.body(), UTF_8);
            String action = form.replaceFirst(".*Action=(\\w+).*", "$1");
            String source = form.replaceFirst(".*RoleArn=[^&]*dummy-(\\w+).*", "$1");
            return HttpMessage.reply(200, "text/xml", """
                    <%1$sResponse><%1$sResult><Credentials>
                    <AccessKeyId>%2$s</AccessKeyId><SecretAccessKey>%3$s</SecretAccessKey>
                    <SessionToken>%4$s</SessionToken><Expiration>%5$s</Expiration>
                    </Credentials><AssumedRoleUser><Arn>%6$s</Arn></AssumedRoleUser></%1$sResult></%1$sResponse>
                    """.formatted(
                            action, S3Server.ACCESS_KEY, S3Server.SECRET_KEY, source, FAR_FUTURE, ROLE));
        }
        tokensUsed.add(request.header("X-Amz-Security-Token").orElse("none"));
        return server.send(request);
    }

    private String script(String sql) throws IOException {
        return Files.writeString(home.resolve("script.sql"), sql).toString();
    }

    private String run(Map<String, String> environment, String... arguments) throws Exception {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.add("-XX:TieredStopAtLevel=1");
        command.add("-Djdk.net.hosts.file=" + Files.writeString(home.resolve("hosts"), ""));
        command.addAll(List.of("-cp", "target/test-classes"));
        command.addAll(List.of(arguments));

        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().clear();
        builder.environment().putAll(environment);
        builder.environment()
                .putAll(Map.of(
                        "HOME",
                        home.toString(),
                        "AWS_EC2_METADATA_DISABLED",
                        "true",
                        "AWS_REGION",
                        S3Server.REGION,
                        "AWS_ENDPOINT_URL",
                        proxy.endpoint().toString()));
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
