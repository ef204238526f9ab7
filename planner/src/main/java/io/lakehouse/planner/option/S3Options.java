package io.lakehouse.planner.option;

import static io.lakehouse.planner.option.Option.Scope.CONNECTION;

import io.lakehouse.storage.aws.AwsProperties;
import java.util.List;

/** The part of the table of options that says how to reach buckets and AWS. */
final class S3Options {
    private static final int MAX_RETRIES = 100;
    private static final int MAX_TIMEOUT_SECONDS = 3600;

    static final List<Option<?>> ALL = List.of(
            text(
                    AwsProperties.ENDPOINT,
                    "a URL",
                    "A service other than Amazon S3, such as https://minio.example:9000."),
            flag(
                    AwsProperties.PATH_STYLE_ACCESS,
                    "Puts the bucket's name in the path, not in the host's name. Most other services need it."),
            secret(AwsProperties.ACCESS_KEY_ID, "An access key. Without one, the AWS SDK's default chain is used."),
            secret(AwsProperties.SECRET_ACCESS_KEY, "The access key's secret."),
            secret(AwsProperties.SESSION_TOKEN, "The token that goes with a temporary access key."),
            flag(AwsProperties.ANONYMOUS, "Sends requests unsigned, for a public bucket."),
            text(AwsProperties.REGION, "a region's name", "The AWS region. By default, the SDK's."),
            text(AwsProperties.PROFILE, "a profile's name", "The profile of the AWS configuration files to use."),
            text(AwsProperties.ROLE_ARN, "a role's ARN", "A role to assume with the credentials that were found."),
            secret(AwsProperties.ROLE_EXTERNAL_ID, "The external id that the role asks for."),
            new Option<>(
                    AwsProperties.ENCRYPTION_TYPE,
                    CONNECTION,
                    OptionType.oneOf("none", "s3", "kms", "dsse-kms"),
                    "none",
                    "The server-side encryption to ask for. With none, the bucket's default applies."),
            secret(AwsProperties.ENCRYPTION_KEY, "The KMS key for that encryption."),
            new Option<>(
                    AwsProperties.RETRIES,
                    CONNECTION,
                    OptionType.integer(0, MAX_RETRIES),
                    String.valueOf(AwsProperties.DEFAULT_RETRIES),
                    "How often a request is repeated after a failure that may pass."),
            new Option<>(
                    AwsProperties.REQUEST_TIMEOUT,
                    CONNECTION,
                    OptionType.integer(1, MAX_TIMEOUT_SECONDS),
                    String.valueOf(AwsProperties.DEFAULT_TIMEOUT_SECONDS),
                    "The seconds of silence after which a request has failed."));

    private S3Options() {}

    private static Option<?> text(String name, String expectation, String description) {
        return new Option<>(name, CONNECTION, OptionType.text(expectation).optional(), "", description);
    }

    private static Option<?> flag(String name, String description) {
        return new Option<>(name, CONNECTION, OptionType.bool(), "false", description);
    }

    private static Option<?> secret(String name, String description) {
        return new Option<>(name, CONNECTION, OptionType.secret(), "", description);
    }
}
