package io.lakehouse.storage.s3;

import io.lakehouse.storage.aws.AwsProperties;
import io.lakehouse.storage.error.ErrorCode;
import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.Objects;
import java.util.Set;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.apache.hc.client5.http.ConnectTimeoutException;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.AbortedException;
import software.amazon.awssdk.core.exception.ApiCallAttemptTimeoutException;
import software.amazon.awssdk.http.SdkHttpResponse;

/**
 * Why one request failed.
 *
 * @param status of the reply; 0 if there was none
 * @param reason for the user. It may quote the service, so secrets must be taken out of it.
 */
record S3Failure(Kind kind, int status, String reason) {
    static final int RANGE_NOT_SATISFIABLE = 416;
    static final int PRECONDITION_FAILED = 412;
    static final int NOT_IMPLEMENTED = 501;

    private static final Set<String> EXPIRED = Set.of("ExpiredToken", "TokenRefreshRequired", "ExpiredTokenException");
    private static final Set<String> PASSING =
            Set.of("RequestTimeout", "RequestTimeTooSkewed", "SlowDown", "BadDigest", "IncompleteBody");

    enum Kind {
        NO_SUCH_FILE(ErrorCode.FILE_NOT_FOUND),
        DENIED(ErrorCode.ACCESS_DENIED),
        WRONG_KEY(ErrorCode.UNAUTHENTICATED),
        EXPIRED(ErrorCode.UNAUTHENTICATED),
        /** Never sent, because the certificate is not trusted. */
        UNTRUSTED(ErrorCode.UNREACHABLE),
        /** Sending it again would fail again. */
        REFUSED(ErrorCode.IO),
        /** Turned down for now. */
        BUSY(ErrorCode.IO),
        /** Never sent. */
        UNREACHABLE(ErrorCode.UNREACHABLE),
        /** The service failed or the line broke, before or after the request took effect. */
        BROKEN(ErrorCode.IO),
        /** Sent, and not answered in time. */
        SILENT(ErrorCode.UNREACHABLE),
        INTERRUPTED(ErrorCode.CANCELLED);

        final ErrorCode code;

        Kind(ErrorCode code) {
            this.code = code;
        }
    }

    boolean mayHaveTakenEffect() {
        return kind == Kind.BROKEN || kind == Kind.SILENT || kind == Kind.INTERRUPTED;
    }

    static S3Failure of(Exception failure, S3Location location, S3Endpoint endpoint) {
        if (failure instanceof AwsServiceException reply) {
            return ofReply(reply, location, endpoint);
        }
        if (failure instanceof AbortedException || Thread.currentThread().isInterrupted()) {
            return new S3Failure(Kind.INTERRUPTED, 0, "the thread was interrupted");
        }
        String at = "the endpoint " + endpoint;
        Throwable deepest = failure;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof CertificateException || cause instanceof SSLPeerUnverifiedException) {
                return new S3Failure(
                        Kind.UNTRUSTED, 0, "the TLS certificate of " + at + " is not trusted: " + cause.getMessage());
            }
            if (cause instanceof UnknownHostException) {
                String advice = endpoint.address().url().isPresent()
                                && !endpoint.address().pathStyle()
                        ? "; it may need " + AwsProperties.PATH_STYLE_ACCESS + "=true"
                        : "";
                return new S3Failure(
                        Kind.UNREACHABLE, 0, at + " cannot be reached: unknown host " + cause.getMessage() + advice);
            }
            if (cause instanceof ConnectException
                    || cause instanceof NoRouteToHostException
                    || cause instanceof ConnectTimeoutException) {
                return new S3Failure(Kind.UNREACHABLE, 0, at + " cannot be reached: " + cause.getMessage());
            }
            if (cause instanceof SocketTimeoutException || cause instanceof ApiCallAttemptTimeoutException) {
                return new S3Failure(Kind.SILENT, 0, at + " does not answer");
            }
            deepest = cause;
        }
        String detail =
                Objects.toString(deepest.getMessage(), deepest.getClass().getSimpleName());
        String problem =
                deepest instanceof IOException ? "the connection to " + at + " broke" : at + " was not understood";
        return new S3Failure(Kind.BROKEN, 0, problem + ": " + detail);
    }

    private static S3Failure ofReply(AwsServiceException reply, S3Location location, S3Endpoint endpoint) {
        AwsErrorDetails details = reply.awsErrorDetails();
        String code = details == null ? "" : Objects.toString(details.errorCode(), "");
        String message = details == null ? "" : Objects.toString(details.errorMessage(), "");
        int status = reply.statusCode();
        String said = " (HTTP " + (status + " " + code).strip() + (message.isEmpty() ? "" : ": " + message) + ")";
        if (code.isEmpty() && details != null && isXml(details.sdkHttpResponse()) && status != PRECONDITION_FAILED) {
            return new S3Failure(Kind.BROKEN, status, "the store's reply was cut short" + said);
        }
        if (EXPIRED.contains(code)) {
            return new S3Failure(Kind.EXPIRED, status, "the credentials have expired" + said);
        }
        if (PASSING.contains(code) || status == 408 || status == 409 || status == 429) {
            // A gateway may say 503 after passing the request on.
            return new S3Failure(
                    status >= 500 ? Kind.BROKEN : Kind.BUSY, status, "the store keeps turning the request down" + said);
        }
        return switch (code) {
            case "NoSuchBucket" ->
                new S3Failure(Kind.REFUSED, status, "the bucket " + location.bucket() + " does not exist" + said);
            case "NoSuchKey", "NoSuchUpload" -> new S3Failure(Kind.NO_SUCH_FILE, status, "no such file");
            case "InvalidAccessKeyId" ->
                new S3Failure(Kind.WRONG_KEY, status, "wrong credentials: the access key is not known" + said);
            case "SignatureDoesNotMatch" ->
                new S3Failure(Kind.WRONG_KEY, status, "wrong credentials: the secret key does not match" + said);
            case "InvalidToken" ->
                new S3Failure(Kind.WRONG_KEY, status, "wrong credentials: the session token is not valid" + said);
            case "AuthorizationHeaderMalformed", "PermanentRedirect", "IllegalLocationConstraintException" ->
                new S3Failure(
                        Kind.REFUSED, status, "the bucket is in another region; set " + AwsProperties.REGION + said);
            default -> ofStatus(status, said, endpoint);
        };
    }

    private static boolean isXml(SdkHttpResponse reply) {
        return reply.firstMatchingHeader("Content-Type")
                .filter(type -> type.contains("xml"))
                .isPresent();
    }

    /** A bare 404 is no proof that a file is absent: any web server at a wrong address says that. */
    private static S3Failure ofStatus(int status, String said, S3Endpoint endpoint) {
        if (status == 401 || status == 403) {
            return new S3Failure(Kind.DENIED, status, "access to this path is denied" + said);
        }
        // Copying and completing an upload may report a failure in the body of a 200.
        if (status == 200 || (status >= 500 && status != NOT_IMPLEMENTED)) {
            return new S3Failure(Kind.BROKEN, status, "the store keeps failing" + said);
        }
        return new S3Failure(Kind.REFUSED, status, "the endpoint " + endpoint + " refused the request" + said);
    }
}
