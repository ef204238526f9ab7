package io.lakehouse.storage.aws;

import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.SdkHttpService;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;

/**
 * The HTTP client of the single jar's SDK, for the clients that its credential providers make themselves. The SDK's
 * own choice starts a thread that ends with the last such client, and single sign-on never closes one of its two. The
 * ordinary artifact does not offer this service, since there the SDK is the application's too.
 */
public final class ThreadlessHttpService implements SdkHttpService {
    @Override
    public SdkHttpClient.Builder<?> createHttpClientBuilder() {
        return Apache5HttpClient.builder().useIdleConnectionReaper(false);
    }
}
