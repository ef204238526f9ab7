package io.lakehouse.storage.iceberg.rest;

import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.http.Reply;
import io.lakehouse.storage.http.Request;
import io.lakehouse.storage.http.Secrets;
import io.lakehouse.storage.http.Service;
import io.lakehouse.storage.http.SigV4;
import io.lakehouse.storage.stores.ObjectStores;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Sends requests to a REST catalog with their headers, token and signature. Thread-safe. */
final class RestTransport implements AutoCloseable {
    private static final String HEADER_PREFIX = "header.";
    private static final int TOO_MANY_REQUESTS = 429;

    private final Service service;
    private final Secrets secrets = new Secrets();
    private final BearerTokens tokens;
    private final ObjectStores stores;
    private volatile Map<String, String> headers = Map.of();
    private volatile UnaryOperator<Request> signer = UnaryOperator.identity();

    RestTransport(String address, Map<String, String> options, ObjectStores stores, Environment environment) {
        this.stores = stores;
        service = new Service("The catalog", options, reply -> reply.status() == TOO_MANY_REQUESTS, environment);
        try {
            tokens = new BearerTokens(address, options, service, secrets, environment);
            configure(options);
        } catch (RuntimeException e) {
            service.close();
            throw e;
        }
    }

    /** Takes headers and the way of signing from options, which the server's configuration may add to. */
    void configure(Map<String, String> options) {
        Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        all.put("Accept", "application/json");
        all.put("Content-Type", "application/json");
        all.put("X-Iceberg-Access-Delegation", "vended-credentials");
        options.forEach((name, value) -> {
            if (name.startsWith(HEADER_PREFIX)) {
                all.put(name.substring(HEADER_PREFIX.length()), value);
                secrets.keep(value);
            }
        });
        headers = all;
        if (Boolean.parseBoolean(options.get("rest.sigv4-enabled"))
                || "sigv4".equalsIgnoreCase(options.get("rest.auth.type"))) {
            signer = new SigV4(
                    stores.aws(),
                    options.getOrDefault("rest.signing-name", "execute-api"),
                    Optional.ofNullable(options.get("rest.signing-region")),
                    secrets)::sign;
        }
    }

    Secrets secrets() {
        return secrets;
    }

    /** A refused token was not acted on, so the request goes once more with a new one. */
    Reply send(String method, URI uri, byte[] body, boolean isRead) {
        for (int tries = 1; ; tries++) {
            Optional<String> token = tokens.current();
            Request plain = new Request(method, uri, headers, body);
            Request request = token.map(value -> plain.withHeader("Authorization", "Bearer " + value))
                    .orElse(plain);
            Supplier<Request> signed = () -> signer.apply(request);
            Reply reply = isRead ? service.read(signed) : service.write(signed);
            if (!RestErrors.isUnauthenticated(reply) || !tokens.replace(token) || tries == 2) {
                return reply;
            }
        }
    }

    @Override
    public void close() {
        service.close();
    }
}
