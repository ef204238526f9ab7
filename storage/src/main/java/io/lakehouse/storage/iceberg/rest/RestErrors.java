package io.lakehouse.storage.iceberg.rest;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.http.Reply;
import io.lakehouse.storage.http.Secrets;
import java.util.regex.Pattern;

/** Turns a server's refusals into errors that say which kind they are. */
record RestErrors(String address, Secrets secrets) {
    static final int NOT_FOUND = 404;
    static final int CONFLICT = 409;

    /** What AWS, which answers every one of them with status 403, calls a key or signature that it does not accept. */
    private static final Pattern BAD_SIGNATURE = Pattern.compile(
            "(?i)signature we calculated|InvalidSignature|Signature expired|security token|UnrecognizedClient"
                    + "|Missing Authentication");

    static boolean isUnauthenticated(Reply reply) {
        return reply.status() == 401 || reply.status() == 419;
    }

    LakehouseException of(String action, Reply reply) {
        JsonNode json = reply.json();
        JsonNode error = json.has("error") ? json.path("error") : json;
        String reason = secrets.hideIn(
                error.path("message").asText(error.path("Message").asText()));
        ErrorCode code = codeOf(reply, error.path("type").asText(), reason);
        String what = switch (code) {
            case UNAUTHENTICATED -> "did not accept the credentials for";
            case ACCESS_DENIED -> "denied access to";
            case IO -> "failed at";
            default -> "refused";
        };
        return new LakehouseException(
                code,
                "The catalog at " + address + " " + what + " '" + action + "' (status " + reply.status() + ")"
                        + (reason.isEmpty() ? "" : ": " + reason));
    }

    private static ErrorCode codeOf(Reply reply, String type, String reason) {
        return switch (reply.status()) {
            case 401, 419 -> ErrorCode.UNAUTHENTICATED;
            case 403 ->
                BAD_SIGNATURE.matcher(type + reason).find() ? ErrorCode.UNAUTHENTICATED : ErrorCode.ACCESS_DENIED;
            case NOT_FOUND -> type.contains("Namespace") ? ErrorCode.SCHEMA_NOT_FOUND : ErrorCode.TABLE_NOT_FOUND;
            case CONFLICT -> conflictCode(type);
            case 400, 422 -> ErrorCode.INVALID_STATEMENT;
            case 405, 406, 501 -> ErrorCode.UNSUPPORTED;
            default -> ErrorCode.IO;
        };
    }

    private static ErrorCode conflictCode(String type) {
        if (type.contains("NotEmpty")) {
            return ErrorCode.INVALID_STATEMENT;
        }
        return type.contains("CommitFailed") ? ErrorCode.COMMIT_CONFLICT : ErrorCode.ALREADY_EXISTS;
    }
}
