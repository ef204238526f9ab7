package io.lakehouse.storage.iceberg.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.http.Reply;
import io.lakehouse.storage.http.Request;
import io.lakehouse.storage.http.Secrets;
import io.lakehouse.storage.http.Service;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The token that requests carry: a fixed one, or one from OAuth2's client-credentials flow. That is renewed by the
 * first request to find it near its end, so no thread is needed. Thread-safe.
 */
final class BearerTokens {
    private static final Duration MAX_RENEWAL_MARGIN = Duration.ofMinutes(5);
    private static final Duration MAX_LIFE = Duration.ofDays(365);

    private final Service service;
    private final Secrets secrets;
    private final Environment environment;
    private final @Nullable Request tokenRequest;
    private @Nullable String token;
    private Instant renewAt = Instant.MAX;

    BearerTokens(
            String address, Map<String, String> options, Service service, Secrets secrets, Environment environment) {
        this.service = service;
        this.secrets = secrets;
        this.environment = environment;
        token = options.get("token");
        secrets.add(token);
        String credential = options.get("credential");
        tokenRequest = credential == null ? null : tokenRequest(address, credential, options, secrets);
    }

    private static Request tokenRequest(
            String address, String credential, Map<String, String> options, Secrets secrets) {
        Map<String, String> form = new LinkedHashMap<>();
        form.put("grant_type", "client_credentials");
        int colon = credential.indexOf(':');
        if (colon >= 0) {
            form.put("client_id", credential.substring(0, colon));
        }
        form.put("client_secret", credential.substring(colon + 1));
        secrets.keep(credential.substring(colon + 1));
        form.put("scope", options.getOrDefault("scope", "catalog"));
        Stream.of("audience", "resource")
                .filter(options::containsKey)
                .forEach(name -> form.put(name, options.get(name)));
        String server = options.getOrDefault("oauth2-server-uri", "v1/oauth/tokens");
        return new Request(
                "POST",
                Request.address(
                        server.contains("://") ? server : address + "/" + server.replaceFirst("^/", ""),
                        "Option 'oauth2-server-uri'"),
                Map.of("Content-Type", "application/x-www-form-urlencoded", "Accept", "application/json"),
                Request.encode(form).getBytes(UTF_8));
    }

    synchronized Optional<String> current() {
        if (tokenRequest != null && (token == null || !environment.now().isBefore(renewAt))) {
            fetch(tokenRequest);
        }
        return Optional.ofNullable(token);
    }

    /** Notes that the server refused a token, and tells whether the next one will be another. */
    synchronized boolean replace(Optional<String> refused) {
        if (tokenRequest != null && refused.equals(Optional.ofNullable(token))) {
            token = null;
        }
        return tokenRequest != null;
    }

    private void fetch(Request request) {
        Instant asked = environment.now();
        Reply reply = service.read(() -> request);
        JsonNode json = reply.json();
        if (!reply.isSuccess() || !json.path("access_token").isTextual()) {
            throw refusal(request, reply);
        }
        token = json.path("access_token").asText();
        secrets.add(token);
        Duration life =
                Duration.ofSeconds(Math.min(json.path("expires_in").asLong(Long.MAX_VALUE), MAX_LIFE.toSeconds()));
        renewAt = asked.plus(life).minus(Collections.min(List.of(life.dividedBy(10), MAX_RENEWAL_MARGIN)));
    }

    private LakehouseException refusal(Request request, Reply reply) {
        JsonNode json = reply.json();
        String reason = secrets.hideIn(json.path("error").asText() + " "
                + json.path("error_description").asText()
                + json.path("error").path("message").asText());
        String server = "The OAuth2 server at " + request.uri().getAuthority()
                + request.uri().getRawPath();
        String details = " (status " + reply.status() + ")" + (reason.isEmpty() ? "" : ": " + reason);
        return Set.of(400, 401, 403).contains(reply.status())
                ? new LakehouseException(ErrorCode.UNAUTHENTICATED, server + " rejected the credential" + details)
                : new LakehouseException(ErrorCode.IO, server + " gave no token" + details);
    }
}
