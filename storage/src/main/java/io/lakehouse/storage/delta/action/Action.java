package io.lakehouse.storage.delta.action;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.storage.json.Json;
import java.util.ArrayList;
import java.util.List;

/** One line of a commit, or one row of a checkpoint. Nobody changes the body once others can see it. */
public record Action(String kind, ObjectNode body) {
    public static final String ADD = "add";
    public static final String REMOVE = "remove";
    public static final String CHANGE_FILE = "cdc";
    public static final String METADATA = "metaData";
    public static final String PROTOCOL = "protocol";
    public static final String TRANSACTION = "txn";
    public static final String DOMAIN = "domainMetadata";
    public static final String COMMIT_INFO = "commitInfo";
    public static final String SIDECAR = "sidecar";
    public static final String CHECKPOINT_METADATA = "checkpointMetadata";

    public static List<Action> parseAll(byte[] lines) {
        List<Action> actions = new ArrayList<>();
        for (JsonNode line : JsonLines.parse(lines)) {
            if (!line.isObject()) {
                throw Json.corrupt("a line is not a JSON object");
            }
            line.forEachEntry((kind, body) -> {
                if (body instanceof ObjectNode object) {
                    actions.add(new Action(kind, object));
                }
            });
        }
        return actions;
    }

    public static byte[] toBytes(List<Action> actions) {
        return JsonLines.toBytes(actions.stream().map(Action::toLine).toList());
    }

    public boolean is(String wantedKind) {
        return kind.equals(wantedKind);
    }

    public ObjectNode toLine() {
        return Json.object().set(kind, body);
    }
}
