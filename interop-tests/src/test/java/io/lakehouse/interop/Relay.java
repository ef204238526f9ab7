package io.lakehouse.interop;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLServerSocket;

/** Passes bytes between clients and a Spark Connect server on the loopback address. */
final class Relay implements AutoCloseable {
    static final String PASSWORD = "password";

    private final ServerSocket listener;
    private final int target;
    private final Predicate<String> breaks;

    private Relay(ServerSocket listener, String server, Predicate<String> breaks) {
        this.listener = listener;
        this.target = URI.create(server).getPort();
        this.breaks = breaks;
        inBackground(this::accept);
    }

    /** Ends a connection in place of passing on bytes that match, in either direction. */
    static Relay breakingAt(String server, String pattern) throws IOException {
        ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
        return new Relay(listener, server, Pattern.compile(pattern).asPredicate());
    }

    /** Speaks TLS to clients, with a new self-signed certificate that it leaves in a key store. */
    static Relay withTls(String server, Path keyStore) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString()));
        command.addAll(List.of("-genkeypair -keyalg EC -dname CN=test -ext san=ip:127.0.0.1".split(" ", -1)));
        command.addAll(List.of("-storepass", PASSWORD, "-keystore", keyStore.toString()));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(KeyStore.getInstance(keyStore.toFile(), PASSWORD.toCharArray()), PASSWORD.toCharArray());
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), null, null);

        SSLServerSocket listener = (SSLServerSocket)
                context.getServerSocketFactory().createServerSocket(0, 0, InetAddress.getLoopbackAddress());
        SSLParameters parameters = listener.getSSLParameters();
        parameters.setApplicationProtocols(new String[] {"h2"});
        listener.setSSLParameters(parameters);
        return new Relay(listener, server, bytes -> false);
    }

    String address() {
        return "sc://127.0.0.1:" + listener.getLocalPort();
    }

    private void accept() {
        try {
            while (!listener.isClosed()) {
                Socket client = listener.accept();
                Socket server = new Socket(InetAddress.getLoopbackAddress(), target);
                inBackground(() -> pass(client, server));
                inBackground(() -> pass(server, client));
            }
        } catch (IOException closed) {
            // That is how it ends.
        }
    }

    private void pass(Socket from, Socket to) {
        byte[] buffer = new byte[1 << 14];
        try (from;
                to) {
            InputStream input = from.getInputStream();
            int length = input.read(buffer);
            while (length >= 0 && !breaks.test(new String(buffer, 0, length, ISO_8859_1))) {
                to.getOutputStream().write(buffer, 0, length);
                length = input.read(buffer);
            }
        } catch (IOException closed) {
            // The other direction has ended, or the client has refused the certificate.
        }
    }

    private static void inBackground(Runnable work) {
        Thread thread = new Thread(work, "relay");
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
