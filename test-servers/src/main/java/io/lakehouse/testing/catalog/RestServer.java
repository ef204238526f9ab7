package io.lakehouse.testing.catalog;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.iceberg.jdbc.JdbcCatalog;

/**
 * An Iceberg REST catalog: Apache's servlet over Apache's JDBC catalog, behind what deployed servers add to it. As
 * started, it asks for no credentials.
 */
public final class RestServer implements AutoCloseable {
    /** Matches the {@linkplain Received#line line} of a commit, to one table or several. */
    public static final String COMMIT = "POST .*(/namespaces/[^/]+/tables/[^/]+|/transactions/commit)";

    private static final ObjectMapper JSON = new ObjectMapper();

    private final JdbcCatalog backend;
    private final ApacheServlet servlet;
    private final LoopbackServer server;
    private final Tokens tokens = new Tokens();
    private volatile boolean needsToken;
    private volatile Optional<String> signingName = Optional.empty();
    private volatile String prefix = "";
    private volatile Consumer<ObjectNode> configEditor = config -> {};
    private volatile Consumer<ObjectNode> vendor = reply -> {};

    /** New tables go under the warehouse, a local directory or an {@code s3://} location. */
    public RestServer(String warehouse) {
        backend = ApacheCatalogs.jdbc("backend", "jdbc:sqlite::memory:", warehouse, "V1");
        servlet = new ApacheServlet(backend);
        server = new LoopbackServer(this::handle);
    }

    public String address() {
        return server.address();
    }

    public Faults faults() {
        return server.faults();
    }

    /** From now on, requests need one of these tokens. */
    public Tokens requireTokens() {
        needsToken = true;
        return tokens;
    }

    /** From now on, requests must be signed with the key in {@link Signatures}. */
    public void requireSignatures(String service) {
        signingName = Optional.of(service);
    }

    /** Serves everything under a prefix, which must be encoded, and says so in the configuration. */
    public void usePrefix(String newPrefix) {
        prefix = newPrefix;
    }

    public void editConfig(Consumer<ObjectNode> editor) {
        configEditor = editor;
    }

    /** Lets a test add credentials to each reply that describes a table, if the client asked for them. */
    public void vend(Consumer<ObjectNode> newVendor) {
        vendor = newVendor;
    }

    private Answer handle(Received request, HttpServletRequest servletRequest, HttpServletResponse servletResponse) {
        if (request.path().endsWith("/oauth/tokens")) {
            return tokens.answer(request);
        }
        if (signingName.filter(service -> !Signatures.isValid(request, service)).isPresent()) {
            return new Answer(403, "{\"message\":\"The request signature we calculated does not match\"}");
        }
        String authorization = request.header(signingName.isPresent() ? "original-authorization" : "authorization");
        if (needsToken && !tokens.accepts(authorization)) {
            return error(401, "NotAuthorizedException", "Not valid: " + authorization);
        }
        if (request.path().equals("/v1/config")) {
            return edited(servlet.call(request.path(), "", servletRequest, servletResponse), this::describeSelf);
        }
        String root = prefix.isEmpty() ? "/v1/" : "/v1/" + prefix + "/";
        if (!request.path().startsWith(root)) {
            return Answer.ofProxy(404);
        }
        String path = "/v1/" + request.path().substring(root.length());
        boolean vends = request.header("x-iceberg-access-delegation").contains("vended-credentials");
        if (path.matches(".*/tables/[^/]+/credentials")) {
            Answer table = servlet.call(path.substring(0, path.lastIndexOf('/')), "", servletRequest, servletResponse);
            return edited(table, vendor.andThen(reply -> reply.retain("storage-credentials")));
        }
        Answer answer = servlet.call(path, request.body(), servletRequest, servletResponse);
        return vends && answer.body().contains("\"table-uuid\"") ? edited(answer, vendor) : answer;
    }

    private void describeSelf(ObjectNode config) {
        if (!prefix.isEmpty()) {
            config.withObjectProperty("overrides").put("prefix", prefix);
        }
        configEditor.accept(config);
    }

    private static Answer edited(Answer answer, Consumer<ObjectNode> editor) {
        if (answer.status() != 200) {
            return answer;
        }
        try {
            ObjectNode json = (ObjectNode) JSON.readTree(answer.body());
            editor.accept(json);
            return new Answer(answer.status(), json.toString());
        } catch (JsonProcessingException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A refusal in the protocol's form. */
    public static Answer error(int status, String type, String message) {
        ObjectNode json = JSON.createObjectNode();
        json.putObject("error").put("message", message).put("type", type).put("code", status);
        return new Answer(status, json.toString());
    }

    @Override
    public void close() {
        server.close();
        backend.close();
    }
}
