package io.lakehouse.storage.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.json.Json;

/** A service's answer, of any status. */
public record Reply(int status, byte[] body) {
    public boolean isSuccess() {
        return status / 100 == 2;
    }

    /** The body; a missing node if it is not JSON, as the error page of a proxy is not. */
    public JsonNode json() {
        try {
            return Json.parse(body);
        } catch (LakehouseException notJson) {
            return MissingNode.getInstance();
        }
    }
}
