package io.lakehouse.execution.function.string;

import static io.lakehouse.storage.type.DataType.BIGINT;
import static io.lakehouse.storage.type.DataType.VARCHAR;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.execution.function.FunctionCategory;
import io.lakehouse.execution.function.FunctionDefinition;
import io.lakehouse.execution.function.kernel.Kernel;
import io.lakehouse.execution.function.kernel.Kernels;
import io.lakehouse.execution.function.kernel.Row;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The parts of URLs. Text that is not a URL gives null, and a part that a URL lacks is empty. */
public final class UrlFunctions {
    private UrlFunctions() {}

    public static List<FunctionDefinition> all() {
        return Stream.of(
                        part("protocol", "The scheme, such as `https`.", URI::getScheme),
                        part("host", "The host.", URI::getHost),
                        part("path", "The path.", URI::getPath),
                        part("query", "What follows the `?`.", URI::getQuery),
                        part("fragment", "What follows the `#`.", URI::getFragment),
                        function("port", "url", "The port, or null.")
                                .form(
                                        List.of(VARCHAR),
                                        BIGINT,
                                        ofUrl((url, row) -> url.getPort() < 0 ? null : (Object) (long) url.getPort())),
                        function("parameter", "url, name", "The first value of a parameter of the query, or null.")
                                .form(List.of(VARCHAR, VARCHAR), VARCHAR, ofUrl(UrlFunctions::parameter)))
                .map(FunctionDefinition.Builder::build)
                .toList();
    }

    private static FunctionDefinition.Builder function(String part, String parameters, String description) {
        return FunctionDefinition.scalar("url_extract_" + part, FunctionCategory.URL)
                .describe(parameters, description);
    }

    private static FunctionDefinition.Builder part(
            String name, String description, Function<URI, @Nullable String> part) {
        return function(name, "url", description)
                .form(List.of(VARCHAR), VARCHAR, ofUrl((url, row) -> Objects.requireNonNullElse(part.apply(url), "")));
    }

    private static Kernel ofUrl(BiFunction<URI, Row, @Nullable Object> reading) {
        return Kernels.perRow(row -> {
            try {
                return reading.apply(new URI(row.string(0)), row);
            } catch (URISyntaxException e) {
                return null;
            }
        });
    }

    private static @Nullable String parameter(URI url, Row row) {
        String query = url.getRawQuery();
        if (query == null) {
            return null;
        }
        for (String pair : query.split("&", -1)) {
            String[] parts = pair.split("=", 2);
            if (parts[0].equals(row.string(1))) {
                return parts.length == 1 ? "" : URLDecoder.decode(parts[1], UTF_8);
            }
        }
        return null;
    }
}
