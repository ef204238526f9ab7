package io.lakehouse.testing.catalog;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.rest.RESTCatalogAdapter;
import org.apache.iceberg.rest.RESTCatalogServlet;

/**
 * Apache's REST servlet, with its reply held back for others to change. It takes one request at a time, because by
 * itself it commits the tables of a transaction in turn.
 */
final class ApacheServlet {
    private final RESTCatalogServlet servlet;

    ApacheServlet(Catalog backend) {
        servlet = new RESTCatalogServlet(new RESTCatalogAdapter(backend));
    }

    synchronized Answer call(String path, String body, HttpServletRequest request, HttpServletResponse response) {
        HeldResponse held = new HeldResponse(response);
        try {
            servlet.service(new ReadRequest(request, path, body), held);
        } catch (IOException | ServletException e) {
            throw new IllegalStateException(e);
        }
        return new Answer(held.status, held.body.toString());
    }

    private static final class ReadRequest extends HttpServletRequestWrapper {
        private final String path;
        private final String body;

        ReadRequest(HttpServletRequest request, String path, String body) {
            super(request);
            this.path = path;
            this.body = body;
        }

        @Override
        public String getRequestURI() {
            return path;
        }

        @Override
        public BufferedReader getReader() {
            return new BufferedReader(new StringReader(body));
        }
    }

    private static final class HeldResponse extends HttpServletResponseWrapper {
        private final StringWriter body = new StringWriter();
        private int status = SC_OK;

        HeldResponse(HttpServletResponse response) {
            super(response);
        }

        /** As in a container, the status is fixed once there is a body. */
        @Override
        public void setStatus(int newStatus) {
            if (body.getBuffer().isEmpty()) {
                status = newStatus;
            }
        }

        @Override
        public PrintWriter getWriter() {
            return new PrintWriter(body);
        }
    }
}
