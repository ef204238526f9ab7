package io.lakehouse.peer;

import static java.util.stream.Collectors.joining;

import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * The child JVM's side. It answers each statement with a count and that many rows, or with -1 and an error. It ends
 * when its input does, so it never outlives its parent.
 */
public final class SparkWorker {
    static final int FAILED = -1;

    private static final int MAX_ERROR_LENGTH = 4000;

    private SparkWorker() {}

    /** Spark takes its settings from the system properties. */
    @SuppressWarnings("SystemOut") // Replies go there, so whatever Spark prints must not.
    public static void main(String[] arguments) throws IOException {
        DataInputStream requests = new DataInputStream(System.in);
        DataOutputStream replies = new DataOutputStream(new BufferedOutputStream(System.out));
        System.setOut(System.err);
        try (SparkSession spark = SparkSession.builder().getOrCreate()) {
            spark.sparkContext().setLogLevel("ERROR");
            while (requests.readBoolean()) {
                answer(spark, requests.readUTF(), replies);
                replies.flush();
            }
        }
    }

    private static void answer(SparkSession spark, String sql, DataOutputStream replies) throws IOException {
        List<Row> rows;
        try {
            rows = spark.sql(sql).collectAsList();
        } catch (Exception e) {
            StringWriter trace = new StringWriter();
            e.printStackTrace(new PrintWriter(trace));
            replies.writeInt(FAILED);
            replies.writeUTF(
                    trace.getBuffer().substring(0, Math.min(trace.getBuffer().length(), MAX_ERROR_LENGTH)));
            return;
        }
        replies.writeInt(rows.size());
        for (Row row : rows) {
            replies.writeUTF(IntStream.range(0, row.size())
                    .mapToObj(i -> text(row.get(i)))
                    .collect(joining("\t")));
        }
    }

    private static String text(@Nullable Object value) {
        return value instanceof BigDecimal decimal ? decimal.toPlainString() : Objects.toString(value, "NULL");
    }
}
