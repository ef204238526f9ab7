package io.lakehouse.testing;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import javax.net.ServerSocketFactory;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** An HTTP proxy on 127.0.0.1, in front of a server there, that records requests, delays them and makes them fail. */
public final class FaultProxy implements AutoCloseable {
    private static final String LOOPBACK = "127.0.0.1";
    private static final int BACKLOG = 256;

    private final ServerSocket listener;
    private final String scheme;
    private final int serverPort;
    private final Set<Socket> clients = ConcurrentHashMap.newKeySet();
    private final List<String> requests = new ArrayList<>();
    private volatile Handler handler = Handler.PASS;
    private volatile Duration latency = Duration.ZERO;

    /** The server behind the proxy. */
    public interface Server {
        HttpMessage send(HttpMessage request) throws IOException;
    }

    /** Decides the fate of each request. Throwing breaks the client's connection. */
    public interface Handler {
        Handler PASS = (request, server) -> server.send(request);

        /** The request never arrives. */
        Handler LOSE_REQUEST = (request, server) -> {
            throw new IOException("Lost the request");
        };

        /** The request takes effect, and the client never hears of it. */
        Handler LOSE_REPLY = (request, server) -> {
            server.send(request);
            throw new IOException("Lost the reply");
        };

        /** Only half of the reply's body arrives. */
        Handler CUT_REPLY = (request, server) -> {
            HttpMessage reply = server.send(request);
            return reply.withBody(Arrays.copyOf(reply.body(), reply.body().length / 2));
        };

        HttpMessage handle(HttpMessage request, Server server) throws IOException;

        /** Answers without asking the server. */
        static Handler answer(HttpMessage reply) {
            return (request, server) -> reply;
        }

        /** Lets the request take effect, and then gives another answer. */
        static Handler answerAfterwards(HttpMessage reply) {
            return (request, server) -> {
                server.send(request);
                return reply;
            };
        }
    }

    private FaultProxy(URI server, ServerSocketFactory sockets, String scheme) {
        if (!LOOPBACK.equals(server.getHost())) {
            throw new IllegalArgumentException(server + " is not on " + LOOPBACK);
        }
        serverPort = server.getPort();
        this.scheme = scheme;
        try {
            listener = sockets.createServerSocket(0, BACKLOG, InetAddress.getLoopbackAddress());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        spawn(this::accept);
    }

    public static FaultProxy before(URI server) {
        return new FaultProxy(server, ServerSocketFactory.getDefault(), "http");
    }

    /** Speaks TLS to its clients. */
    public static FaultProxy before(URI server, SSLContext tls) {
        return new FaultProxy(server, tls.getServerSocketFactory(), "https");
    }

    public URI endpoint() {
        return URI.create(scheme + "://" + LOOPBACK + ":" + listener.getLocalPort());
    }

    public void setHandler(Handler handler) {
        this.handler = handler;
    }

    /** Gives the next so many matching requests to the fault, and passes all others. */
    public void inject(int times, Predicate<HttpMessage> matches, Handler fault) {
        AtomicInteger left = new AtomicInteger(times);
        setHandler((request, server) ->
                (matches.test(request) && left.getAndDecrement() > 0 ? fault : Handler.PASS).handle(request, server));
    }

    /** Added to every request. */
    public void setLatency(Duration latency) {
        this.latency = latency;
    }

    /** The method, target and range of each request since the last call. */
    public List<String> takeRequests() {
        synchronized (requests) {
            List<String> taken = List.copyOf(requests);
            requests.clear();
            return taken;
        }
    }

    /** How many sockets clients hold open. */
    public int openConnections() {
        return clients.size();
    }

    private void accept() {
        try {
            while (true) {
                Socket client = listener.accept();
                clients.add(client);
                spawn(() -> serve(client));
            }
        } catch (IOException closed) {
            // Closing the listener is how this thread is stopped.
        }
    }

    private void serve(Socket client) {
        try (client;
                Upstream server = new Upstream()) {
            client.setTcpNoDelay(true);
            InputStream input = new BufferedInputStream(client.getInputStream());
            OutputStream output = new BufferedOutputStream(client.getOutputStream());
            boolean open = true;
            while (open) {
                HttpMessage request = HttpMessage.readHead(input).readBody(input);
                record(request);
                Thread.sleep(latency.toMillis());
                HttpMessage reply = handler.handle(request, server);
                boolean isHead = request.method().equals("HEAD");
                (isHead ? reply.withBody(new byte[0]) : reply).writeTo(output);
                open = (isHead || !reply.isCut()) && !asksToClose(reply);
            }
        } catch (IOException | InterruptedException ended) {
            // The client has left, or a fault has broken the connection.
        } finally {
            clients.remove(client);
        }
    }

    private void record(HttpMessage request) {
        String line = request.method() + " " + request.target() + " "
                + request.header("Range").orElse("");
        synchronized (requests) {
            requests.add(line.strip());
        }
    }

    private static boolean asksToClose(HttpMessage reply) {
        return reply.header("Connection").filter("close"::equalsIgnoreCase).isPresent();
    }

    private static void spawn(Runnable task) {
        Thread thread = new Thread(task, "fault-proxy");
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() {
        try {
            listener.close();
            for (Socket client : clients) {
                client.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** One client's connection to the server, opened when it is needed. */
    private final class Upstream implements Server, AutoCloseable {
        private @Nullable Socket socket;

        @Override
        public HttpMessage send(HttpMessage request) throws IOException {
            if (socket == null) {
                socket = new Socket(InetAddress.getLoopbackAddress(), serverPort);
                socket.setTcpNoDelay(true);
            }
            request.writeTo(new BufferedOutputStream(socket.getOutputStream()));
            InputStream input = new BufferedInputStream(socket.getInputStream());
            HttpMessage reply = HttpMessage.readHead(input);
            while (reply.status() == 100) {
                reply = HttpMessage.readHead(input);
            }
            if (!request.method().equals("HEAD") && reply.status() != 204 && reply.status() != 304) {
                reply = reply.readBody(input);
            }
            if (asksToClose(reply)) {
                close();
            }
            return reply;
        }

        @Override
        public void close() throws IOException {
            if (socket != null) {
                socket.close();
                socket = null;
            }
        }
    }
}
