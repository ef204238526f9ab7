package io.lakehouse.testing.catalog;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A stand-in for AWS Glue, written from its API reference. It checks signatures, folds names to lower case, refuses an
 * update from a stale {@code VersionId} and members that {@code TableInput} lacks, and lists two items a page.
 */
public final class GlueServer implements AutoCloseable {
    /** Matches the {@linkplain Received#line line} of a commit to an Iceberg table. */
    public static final String COMMIT = "AWSGlue.(Create|Update)Table";

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int PAGE_SIZE = 2;
    private static final List<String> OUTPUT_ONLY = List.of("DatabaseName", "VersionId", "CreateTime", "CatalogId");

    private final SortedMap<String, Database> databases = new TreeMap<>();
    private final LoopbackServer server = new LoopbackServer((request, servletRequest, response) -> handle(request));

    private record Database(JsonNode json, SortedMap<String, JsonNode> tables) {}

    /** Options for a URL's query string that choose this catalog. */
    public String urlOptions() {
        return "catalog=glue&glue.endpoint=" + server.address() + "&" + Signatures.URL_OPTIONS;
    }

    public Faults faults() {
        return server.faults();
    }

    private Answer handle(Received request) {
        if (!Signatures.isValid(request, "glue")) {
            return error("InvalidSignatureException", "The request signature we calculated does not match");
        }
        return call(request.line().substring("AWSGlue.".length()), request.body());
    }

    /** Calls an operation as another client would. */
    public synchronized Answer call(String operation, String body) {
        JsonNode input;
        try {
            input = JSON.readTree(body);
        } catch (JsonProcessingException e) {
            return error("SerializationException", e.getOriginalMessage());
        }
        if (operation.equals("GetDatabases")) {
            return page(
                    "DatabaseList",
                    databases.values().stream().map(Database::json).toList(),
                    input);
        }
        if (operation.equals("CreateDatabase")) {
            Database created = new Database(input.path("DatabaseInput"), new TreeMap<>());
            boolean isNew = databases.putIfAbsent(name(created.json(), "Name"), created) == null;
            return isNew ? ok() : error("AlreadyExistsException", "Database already exists.");
        }
        String name = name(input, input.has("DatabaseName") ? "DatabaseName" : "Name");
        Database database = databases.get(name);
        if (database == null) {
            return error("EntityNotFoundException", "Database " + name + " not found.");
        }
        return switch (operation) {
            case "GetDatabase" -> ok("Database", database.json());
            case "DeleteDatabase" -> {
                databases.remove(name);
                yield ok();
            }
            case "GetTables" -> page("TableList", List.copyOf(database.tables().values()), input);
            default -> callOnTable(operation, input, database.tables());
        };
    }

    private static Answer callOnTable(String operation, JsonNode input, Map<String, JsonNode> tables) {
        JsonNode definition = input.path("TableInput");
        if (OUTPUT_ONLY.stream().anyMatch(definition::has)) {
            return error("InvalidInputException", "TableInput has an unknown member");
        }
        String name = name(definition.isObject() ? definition : input, "Name");
        JsonNode old = tables.get(name);
        if (operation.equals("CreateTable")) {
            return old == null
                    ? store(tables, name, input, 0)
                    : error("AlreadyExistsException", "Table already exists.");
        }
        if (old == null) {
            return error("EntityNotFoundException", "Entity Not Found");
        }
        String version = old.path("VersionId").asText();
        return switch (operation) {
            case "GetTable" -> ok("Table", old);
            case "DeleteTable" -> {
                tables.remove(name);
                yield ok();
            }
            case "UpdateTable" ->
                input.path("VersionId").asText(version).equals(version)
                        ? store(tables, name, input, Integer.parseInt(version) + 1)
                        : error(
                                "ConcurrentModificationException",
                                "Update table failed due to concurrent modifications.");
            default -> error("UnknownOperationException", operation);
        };
    }

    private static Answer store(Map<String, JsonNode> tables, String name, JsonNode input, int version) {
        ObjectNode table = input.path("TableInput").deepCopy();
        table.put("Name", name).put("DatabaseName", name(input, "DatabaseName"));
        tables.put(name, table.put("VersionId", Integer.toString(version)).put("CreateTime", 1.7e9));
        return ok();
    }

    private static Answer page(String member, List<JsonNode> items, JsonNode input) {
        int start = input.path("NextToken").asInt(0);
        int end = Math.min(items.size(), start + PAGE_SIZE);
        ObjectNode page = JSON.createObjectNode();
        page.putArray(member).addAll(items.subList(Math.min(start, end), end));
        if (end < items.size()) {
            page.put("NextToken", Integer.toString(end));
        }
        return new Answer(200, page.toString());
    }

    private static String name(JsonNode parent, String member) {
        return parent.path(member).asText().toLowerCase(Locale.ROOT);
    }

    private static Answer ok() {
        return new Answer(200, "{}");
    }

    private static Answer ok(String member, JsonNode value) {
        return new Answer(200, JSON.createObjectNode().set(member, value).toString());
    }

    /** A refusal in the protocol's form. */
    public static Answer error(String type, String message) {
        return new Answer(
                400,
                JSON.createObjectNode()
                        .put("__type", type)
                        .put("Message", message)
                        .toString());
    }

    @Override
    public void close() {
        server.close();
    }
}
