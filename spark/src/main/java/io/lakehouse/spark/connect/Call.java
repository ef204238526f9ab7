package io.lakehouse.spark.connect;

import io.lakehouse.execution.pipeline.Cancellation;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.sparkproject.io.grpc.ClientCall;
import org.sparkproject.io.grpc.Metadata;
import org.sparkproject.io.grpc.Status;

/**
 * One request and its replies, which are asked for one at a time so that the server waits for a slow reader.
 *
 * @param <R> the type of the replies
 */
final class Call<R> implements AutoCloseable {
    private static final long POLL_MILLIS = 20;

    private final ClientCall<?, R> call;
    private final BlockingQueue<Event<R>> events = new LinkedBlockingQueue<>();
    private boolean ended;

    /** A reply, or else the end. */
    private record Event<R>(@Nullable R reply, Status status) {}

    <Q> Call(ClientCall<Q, R> call, Q request, Metadata headers) {
        this.call = call;
        call.start(
                new ClientCall.Listener<>() {
                    @Override
                    public void onMessage(R reply) {
                        events.add(new Event<>(reply, Status.OK));
                    }

                    @Override
                    public void onClose(Status status, Metadata trailers) {
                        events.add(new Event<>(null, status));
                    }
                },
                headers);
        call.sendMessage(request);
        call.halfClose();
        call.request(2);
    }

    /** Null after the last reply. Throws gRPC's exception if the call fails. */
    @Nullable
    R next(Cancellation cancellation) {
        while (!ended) {
            cancellation.check();
            Event<R> event = poll();
            if (event != null && event.reply() != null) {
                call.request(1);
                return event.reply();
            }
            if (event != null) {
                ended = true;
                if (!event.status().isOk()) {
                    throw event.status().asRuntimeException();
                }
            }
        }
        return null;
    }

    private @Nullable Event<R> poll() {
        try {
            return events.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return null;
        }
    }

    /** The server stops an execution whose call is cancelled. */
    @Override
    public void close() {
        if (!ended) {
            call.cancel("The client is done", null);
        }
    }
}
