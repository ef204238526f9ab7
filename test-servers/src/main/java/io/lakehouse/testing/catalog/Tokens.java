package io.lakehouse.testing.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** An OAuth2 server for one client, and the tokens that a catalog accepts. Thread-safe. */
public final class Tokens {
    public static final String CLIENT = "test-client";
    public static final String SECRET = "s3cr3t+&=/";

    private final Set<String> valid = ConcurrentHashMap.newKeySet();
    private volatile long lifeSeconds = 3600;

    public String issue() {
        String token = "token-" + UUID.randomUUID();
        valid.add(token);
        return token;
    }

    public void expireAll() {
        valid.clear();
    }

    /** What clients are told of the tokens issued from now on. */
    public void announceLife(Duration life) {
        lifeSeconds = life.toSeconds();
    }

    boolean accepts(String authorization) {
        return authorization.startsWith("Bearer ") && valid.contains(authorization.substring("Bearer ".length()));
    }

    /** A careless server, which quotes the secret that it rejects. */
    Answer answer(Received request) {
        Map<String, String> form = new HashMap<>();
        for (String pair : request.body().split("&", -1)) {
            String[] sides = pair.split("=", 2);
            form.put(sides[0], URLDecoder.decode(sides[1], UTF_8));
        }
        ObjectNode reply = new ObjectMapper().createObjectNode();
        if ("client_credentials".equals(form.get("grant_type"))
                && CLIENT.equals(form.get("client_id"))
                && SECRET.equals(form.get("client_secret"))) {
            reply.put("access_token", issue()).put("token_type", "bearer").put("expires_in", lifeSeconds);
            return new Answer(200, reply.toString());
        }
        reply.put("error", "invalid_client").put("error_description", "Unknown secret " + form.get("client_secret"));
        return new Answer(401, reply.toString());
    }
}
