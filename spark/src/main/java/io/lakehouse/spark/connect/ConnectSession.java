package io.lakehouse.spark.connect;

import io.lakehouse.execution.pipeline.Cancellation;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.BatchReader;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.apache.spark.connect.proto.Command;
import org.apache.spark.connect.proto.ConfigRequest;
import org.apache.spark.connect.proto.ConfigResponse;
import org.apache.spark.connect.proto.ExecutePlanRequest;
import org.apache.spark.connect.proto.ExecutePlanResponse;
import org.apache.spark.connect.proto.KeyValue;
import org.apache.spark.connect.proto.Plan;
import org.apache.spark.connect.proto.Relation;
import org.apache.spark.connect.proto.ReleaseSessionRequest;
import org.apache.spark.connect.proto.SQL;
import org.apache.spark.connect.proto.SparkConnectServiceGrpc;
import org.apache.spark.connect.proto.SqlCommand;
import org.apache.spark.connect.proto.UserContext;
import org.jspecify.annotations.Nullable;
import org.sparkproject.io.grpc.CallOptions;
import org.sparkproject.io.grpc.Deadline;
import org.sparkproject.io.grpc.ManagedChannel;
import org.sparkproject.io.grpc.ManagedChannelBuilder;
import org.sparkproject.io.grpc.Metadata;
import org.sparkproject.io.grpc.MethodDescriptor;
import org.sparkproject.io.grpc.StatusRuntimeException;

/**
 * A session on a Spark Connect server, for one statement of ours. Being new, it has no cached table and no setting of
 * an earlier statement. Nothing is ever sent twice.
 */
public final class ConnectSession implements AutoCloseable {
    private static final int MAX_MESSAGE_BYTES = 512 << 20;
    private static final int KEEP_ALIVE_MINUTES = 5;
    private static final Set<ErrorCode> LEAVE_DOUBT =
            Set.of(ErrorCode.IO, ErrorCode.UNREACHABLE, ErrorCode.CANCELLED, ErrorCode.TIMED_OUT);

    private final Address address;
    private final Cancellation cancellation;
    private final ManagedChannel channel;
    private final String id = UUID.randomUUID().toString();
    private final UserContext user;
    private String serverSideId = "";

    private ConnectSession(Address address, Cancellation cancellation) {
        this.address = address;
        this.cancellation = cancellation;
        user = UserContext.newBuilder().setUserId(address.user()).build();
        ManagedChannelBuilder<?> builder = ManagedChannelBuilder.forTarget(address.host() + ":" + address.port())
                .maxInboundMessageSize(MAX_MESSAGE_BYTES)
                .maxInboundMetadataSize(MAX_MESSAGE_BYTES)
                .keepAliveTime(KEEP_ALIVE_MINUTES, TimeUnit.MINUTES)
                .disableRetry();
        channel = (address.usesTls() ? builder.useTransportSecurity() : builder.usePlaintext()).build();
    }

    public static ConnectSession open(Address address, Map<String, String> settings, Cancellation cancellation) {
        ConnectSession session = new ConnectSession(address, cancellation);
        try {
            session.configure(settings);
            return session;
        } catch (RuntimeException e) {
            session.close();
            throw e;
        }
    }

    private void configure(Map<String, String> settings) {
        ConfigRequest.Set.Builder pairs = ConfigRequest.Set.newBuilder();
        settings.forEach((name, value) ->
                pairs.addPairs(KeyValue.newBuilder().setKey(name).setValue(value)));
        ConfigRequest request = ConfigRequest.newBuilder()
                .setSessionId(id)
                .setUserContext(user)
                .setOperation(ConfigRequest.Operation.newBuilder().setSet(pairs))
                .build();
        try (Call<ConfigResponse> call = start(SparkConnectServiceGrpc.getConfigMethod(), request)) {
            for (ConfigResponse reply = next(call); reply != null; reply = next(call)) {
                serverSideId = reply.getServerSideSessionId();
            }
        }
    }

    /** The query's rows as they arrive. The caller closes the reader before the session. */
    public BatchReader query(String sql, List<DataType> types) {
        Call<ExecutePlanResponse> call = execute(Plan.newBuilder().setRoot(relation(sql)));
        return new ResultStream(() -> next(call), call::close, types);
    }

    /** Runs a statement that writes. A failure that may have come after its commit is {@code COMMIT_UNKNOWN}. */
    public void write(String sql) {
        cancellation.check();
        Command.Builder command =
                Command.newBuilder().setSqlCommand(SqlCommand.newBuilder().setInput(relation(sql)));
        try (Call<ExecutePlanResponse> call = execute(Plan.newBuilder().setCommand(command))) {
            while (next(call) != null) {
                // Only the end of the replies tells anything.
            }
        } catch (LakehouseException e) {
            if (!LEAVE_DOUBT.contains(e.code())) {
                throw e;
            }
            throw new LakehouseException(
                    ErrorCode.COMMIT_UNKNOWN,
                    "The write on Spark ended early, and may have committed; see the table's history. "
                            + e.getMessage(),
                    e);
        }
    }

    private static Relation.Builder relation(String sql) {
        return Relation.newBuilder().setSql(SQL.newBuilder().setQuery(sql));
    }

    /** The server's id of the session makes it refuse to run the plan in a new one, which would lack the settings. */
    private Call<ExecutePlanResponse> execute(Plan.Builder plan) {
        ExecutePlanRequest request = ExecutePlanRequest.newBuilder()
                .setSessionId(id)
                .setClientObservedServerSideSessionId(serverSideId)
                .setUserContext(user)
                .setClientType("lakehouse")
                .setPlan(plan)
                .build();
        return start(SparkConnectServiceGrpc.getExecutePlanMethod(), request);
    }

    private <Q, R> Call<R> start(MethodDescriptor<Q, R> method, Q request) {
        Metadata headers = new Metadata();
        address.headers()
                .forEach((name, value) -> headers.put(Metadata.Key.of(name, Metadata.ASCII_STRING_MARSHALLER), value));
        return new Call<>(
                channel.newCall(method, CallOptions.DEFAULT.withDeadline(deadlineOf(method))), request, headers);
    }

    /** Only a plan may take long. Without this a silent server would be waited for, and a release never end. */
    private static @Nullable Deadline deadlineOf(MethodDescriptor<?, ?> method) {
        return method.equals(SparkConnectServiceGrpc.getExecutePlanMethod())
                ? null
                : Deadline.after(1, TimeUnit.MINUTES);
    }

    private <R> @Nullable R next(Call<R> call) {
        try {
            return call.next(cancellation);
        } catch (StatusRuntimeException e) {
            throw Failures.of(e, address);
        }
    }

    /** Has the server stop the session's jobs and forget it, without waiting for that. */
    @Override
    public void close() {
        if (!serverSideId.isEmpty()) {
            ReleaseSessionRequest request = ReleaseSessionRequest.newBuilder()
                    .setSessionId(id)
                    .setUserContext(user)
                    .build();
            serverSideId = "";
            Call<?> unused = start(SparkConnectServiceGrpc.getReleaseSessionMethod(), request);
        }
        channel.shutdown();
    }
}
