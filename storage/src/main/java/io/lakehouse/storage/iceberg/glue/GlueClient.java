package io.lakehouse.storage.iceberg.glue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.http.Reply;
import io.lakehouse.storage.http.Request;
import io.lakehouse.storage.http.Secrets;
import io.lakehouse.storage.http.Service;
import io.lakehouse.storage.http.SigV4;
import io.lakehouse.storage.json.Json;
import io.lakehouse.storage.stores.ObjectStores;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Calls Glue's JSON protocol. The SDK's client for it has hundreds of operations, of which nine are needed here, and
 * would crowd the jar. Thread-safe.
 */
final class GlueClient implements AutoCloseable {
    private static final Set<String> THROTTLED = Set.of("ThrottlingException", "TooManyRequestsException");

    private final Secrets secrets = new Secrets();
    private final SigV4 signer;
    private final URI endpoint;
    private final @Nullable String catalogId;
    private final Service service;

    GlueClient(Map<String, String> options, ObjectStores stores, Environment environment) {
        signer = new SigV4(stores.aws(), "glue", Optional.empty(), secrets);
        endpoint =
                Request.address(address(options, signer.region()).replaceFirst("/*$", "/"), "Option 'glue.endpoint'");
        catalogId = options.get("glue.id");
        service = new Service(
                "Glue", options, reply -> reply.status() == 429 || THROTTLED.contains(typeOf(reply)), environment);
    }

    private static String address(Map<String, String> options, String region) {
        return Stream.of(
                        options.get("glue.endpoint"),
                        System.getenv("AWS_ENDPOINT_URL_GLUE"),
                        System.getenv("AWS_ENDPOINT_URL"))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse("https://glue." + region + ".amazonaws.com" + (region.startsWith("cn-") ? ".cn" : ""));
    }

    /** The answer to a {@code Get} operation; empty if there is no such database or table. */
    Optional<JsonNode> find(String operation, ObjectNode input) {
        Reply reply = service.read(() -> request(operation, input));
        if (typeOf(reply).equals("EntityNotFoundException")) {
            return Optional.empty();
        }
        if (!reply.isSuccess() || !reply.json().isObject()) {
            throw error(operation, reply);
        }
        return Optional.of(reply.json());
    }

    /** The items of every page of a listing. */
    List<JsonNode> list(String operation, ObjectNode input, String member) {
        List<JsonNode> items = new ArrayList<>();
        Set<String> tokens = new HashSet<>();
        while (true) {
            JsonNode page = find(operation, input).orElse(MissingNode.getInstance());
            page.path(member).forEach(items::add);
            String token = page.path("NextToken").asText("");
            if (token.isEmpty()) {
                return items;
            }
            if (!tokens.add(token)) {
                throw new LakehouseException(ErrorCode.IO, "Glue repeats a page of " + operation);
            }
            input.put("NextToken", token);
        }
    }

    /**
     * Sends a change once. A lost race is {@code COMMIT_CONFLICT}, {@code ALREADY_EXISTS} or {@code TABLE_NOT_FOUND}.
     */
    void change(String operation, ObjectNode input) {
        Reply reply = service.write(() -> request(operation, input));
        if (!reply.isSuccess()) {
            boolean undecided = Set.of("OperationTimeoutException", "InternalServiceException")
                    .contains(typeOf(reply));
            LakehouseException error = error(operation, reply);
            throw undecided ? new LakehouseException(ErrorCode.COMMIT_UNKNOWN, error.getMessage()) : error;
        }
    }

    private Request request(String operation, ObjectNode input) {
        if (catalogId != null) {
            input.put("CatalogId", catalogId);
        }
        Map<String, String> headers =
                Map.of("Content-Type", "application/x-amz-json-1.1", "X-Amz-Target", "AWSGlue." + operation);
        return signer.sign(new Request("POST", endpoint, headers, Json.toBytes(input)));
    }

    /** The type of an error may come with a namespace before it and a URI after it. */
    private static String typeOf(Reply reply) {
        return reply.isSuccess() ? "" : reply.json().path("__type").asText().replaceAll(":.*|.*#", "");
    }

    private LakehouseException error(String operation, Reply reply) {
        String type = typeOf(reply);
        ErrorCode code = switch (type) {
            case "UnrecognizedClientException",
                    "InvalidSignatureException",
                    "IncompleteSignatureException",
                    "MissingAuthenticationTokenException",
                    "ExpiredTokenException" -> ErrorCode.UNAUTHENTICATED;
            case "AccessDeniedException" -> ErrorCode.ACCESS_DENIED;
            case "EntityNotFoundException" -> ErrorCode.TABLE_NOT_FOUND;
            case "AlreadyExistsException" -> ErrorCode.ALREADY_EXISTS;
            case "ConcurrentModificationException", "VersionMismatchException" -> ErrorCode.COMMIT_CONFLICT;
            case "InvalidInputException", "ValidationException" -> ErrorCode.INVALID_STATEMENT;
            case "ResourceNumberLimitExceededException" -> ErrorCode.LIMIT_EXCEEDED;
            default -> reply.status() == 403 ? ErrorCode.ACCESS_DENIED : ErrorCode.IO;
        };
        String what = switch (code) {
            case UNAUTHENTICATED -> "did not accept the credentials for";
            case ACCESS_DENIED -> "denied access to";
            case IO -> "failed at";
            default -> "refused";
        };
        JsonNode json = reply.json();
        String reason = secrets.hideIn(
                type + " " + json.path("Message").asText(json.path("message").asText()));
        return new LakehouseException(
                code,
                "Glue at " + endpoint.getAuthority() + " " + what + " " + operation + " (status " + reply.status() + ")"
                        + (reason.isEmpty() ? "" : ": " + reason));
    }

    @Override
    public void close() {
        service.close();
    }
}
