package io.lakehouse.testing.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.ee10.servlet.ServletHolder;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;

/** Jetty on a free port of 127.0.0.1, with faults before a handler. */
final class LoopbackServer implements AutoCloseable {
    private final Server jetty = new Server();
    private final ServerConnector connector;
    private final Faults faults = new Faults();

    /** The servlet's own request and response are for handlers that wrap another servlet. */
    interface Handler {
        Answer handle(Received request, HttpServletRequest servletRequest, HttpServletResponse servletResponse);
    }

    LoopbackServer(Handler handler) {
        HttpConfiguration configuration = new HttpConfiguration();
        // Names may hold any character, and arrive encoded.
        configuration.setUriCompliance(UriCompliance.UNSAFE);
        connector = new ServerConnector(jetty, 1, 1, new HttpConnectionFactory(configuration));
        connector.setHost("127.0.0.1");
        jetty.addConnector(connector);
        ServletContextHandler context = new ServletContextHandler();
        context.getServletHandler().setDecodeAmbiguousURIs(true);
        context.addServlet(new ServletHolder(new Front(handler, faults)), "/*");
        jetty.setHandler(context);
        try {
            jetty.start();
        } catch (Exception e) {
            throw new IllegalStateException("The server did not start", e);
        }
    }

    String address() {
        return "http://127.0.0.1:" + connector.getLocalPort();
    }

    Faults faults() {
        return faults;
    }

    @Override
    public void close() {
        try {
            jetty.stop();
        } catch (Exception e) {
            throw new IllegalStateException("The server did not stop", e);
        }
    }

    private static final class Front extends HttpServlet {
        private final Handler handler;
        private final Faults faults;

        Front(Handler handler, Faults faults) {
            this.handler = handler;
            this.faults = faults;
        }

        @Override
        protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
            Received received = Received.of(request);
            Answer answer = faults.faultFor(received).answer(() -> handler.handle(received, request, response));
            if (answer.equals(Answer.NONE)) {
                ServletContextRequest.getServletContextRequest(request)
                        .getConnectionMetaData()
                        .getConnection()
                        .getEndPoint()
                        .close();
                return;
            }
            response.setStatus(answer.status());
            response.setContentType("application/json");
            response.getOutputStream().write(answer.body().getBytes(UTF_8));
        }
    }
}
