package io.lakehouse.sqllogic.write;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.testing.S3Server;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import org.junit.jupiter.api.Test;

/** Writers that share nothing but a bucket keep each other out by the lease. */
class HudiOnS3Test {
    @Test
    void racingMergesLoseNoIncrementAndDoubleNoKey() throws SQLException, InterruptedException, ExecutionException {
        try (S3Server server = S3Server.start()) {
            String url = "jdbc:lakehouse:s3://" + server.newBucket() + "/wh?vacuum_retention_check=false&"
                    + server.urlOptions();
            try (Client client = new Client(url)) {
                client.execute(
                        "CREATE TABLE t (id INT, v INT) USING hudi TBLPROPERTIES ('primaryKey' = 'id', 'type' = 'mor')");
                Callable<Void> writer = () -> {
                    try (Client racer = new Client(url)) {
                        for (int id = 0; id < 2; id++) {
                            racer.execute(
                                    "MERGE INTO t USING (VALUES (" + id + ")) s (id) ON t.id = s.id"
                                            + " WHEN MATCHED THEN UPDATE SET v = v + 1 WHEN NOT MATCHED THEN INSERT VALUES (s.id, 1)");
                        }
                    }
                    return null;
                };
                RacingWriters.runTogether(List.of(writer, writer, writer));
                client.execute("OPTIMIZE t");
                client.execute("VACUUM t RETAIN 0 HOURS");

                assertThat(client.rows("SELECT id, v FROM t ORDER BY id")).containsExactly("0 3", "1 3");
                assertThat(client.number("SELECT count(*) FROM \"t$history\" WHERE is_archived"))
                        .isEqualTo(6);
            }
        }
    }
}
