package io.lakehouse.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.SQLDialect;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jooq.impl.SQLDataType;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.dao.ConcurrencyFailureException;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.jdbc.core.DataClassRowMapper;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.namedparam.NamedParameterJdbcTemplate;
import org.springframework.jdbc.core.simple.SimpleJdbcInsert;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;
import sqlline.SqlLine;

/** The driver under real pools, templates, query builders and shells. */
class LibrariesTest extends DriverTestBase {
    private static final String COMMITS = "SELECT count(*) FROM \"sales$history\" WHERE operation = 'append'";
    private static final LocalDate DAY = LocalDate.of(2024, 2, 29);

    public record Sale(long id, String shop, BigDecimal amount, LocalDate sold) {}

    @BeforeEach
    void createTable() throws SQLException {
        statement.execute("CREATE TABLE sales (id BIGINT NOT NULL, shop VARCHAR, amount DECIMAL(9, 2), sold DATE)");
    }

    private String url() {
        return "jdbc:lakehouse:" + warehouse;
    }

    private HikariDataSource pool(int size) {
        HikariConfig config = new HikariConfig();
        config.setJdbcUrl(url());
        config.setUsername("anyone");
        config.setPassword("unused");
        config.setMaximumPoolSize(size);
        config.setCatalog("lakehouse");
        config.setSchema("main");
        return new HikariDataSource(config);
    }

    @Test
    void hikariResetsAConnectionAndKeepsItAfterAnError() throws SQLException {
        statement.execute("CREATE SCHEMA other");
        try (HikariDataSource pool = pool(1)) {
            LakehouseConnection first;
            try (Connection pooled = pool.getConnection()) {
                first = pooled.unwrap(LakehouseConnection.class);
                pooled.setAutoCommit(false);
                pooled.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
                pooled.createStatement().execute("INSERT INTO sales (id) VALUES (1)");
                assertFails("42P01", () -> pooled.createStatement().execute("SELECT * FROM absent"));
                pooled.setSchema("other");
                pooled.setReadOnly(true);
            }
            try (Connection pooled = pool.getConnection()) {
                assertThat(pooled.unwrap(LakehouseConnection.class)).isSameAs(first);
                assertThat(pooled.getAutoCommit()).isTrue();
                assertThat(pooled.isReadOnly()).isFalse();
                assertThat(pooled.getSchema()).isEqualTo("main");
                assertThat(pooled.getTransactionIsolation()).isEqualTo(Connection.TRANSACTION_SERIALIZABLE);
            }
        }
        assertThat(rows("SELECT * FROM sales")).isEmpty();
    }

    @Test
    void hikariSetsUpTheDataSourceAsABean() throws SQLException {
        HikariConfig config = new HikariConfig();
        config.setDataSourceClassName(LakehouseDataSource.class.getName());
        config.addDataSourceProperty("url", url());
        config.setMaximumPoolSize(4);
        try (HikariDataSource pool = new HikariDataSource(config)) {
            JdbcTemplate template = new JdbcTemplate(pool);
            List<CompletableFuture<Integer>> inserts = IntStream.rangeClosed(1, 4)
                    .mapToObj(id -> CompletableFuture.supplyAsync(
                            () -> template.update("INSERT INTO sales (id) VALUES (?)", id),
                            task -> new Thread(task).start()))
                    .toList();
            assertThat(inserts).extracting(CompletableFuture::join).containsOnly(1);
        }
        assertThat(rows("SELECT sum(id) FROM sales")).containsExactly("10");
    }

    @Test
    @SuppressWarnings("JavaUtilDate") // Applications still bind it.
    void springBindsMapsAndBatches() throws SQLException {
        try (HikariDataSource pool = pool(1)) {
            JdbcTemplate template = new JdbcTemplate(pool);
            List<Object[]> sales =
                    List.of(new Object[] {1, "Oslo", new BigDecimal("1.5"), DAY}, new Object[] {2, null, null, null});
            assertThat(template.batchUpdate("INSERT INTO sales VALUES (?, ?, ?, ?)", sales))
                    .containsExactly(1, 1);
            assertThat(template.batchUpdate(
                            "INSERT INTO sales (id) VALUES (3), (4)",
                            "INSERT INTO sales (shop, id) VALUES ('Lima', 5)"))
                    .containsExactly(2, 1);
            assertThat(rows(COMMITS)).containsExactly("2");
            assertThat(rows("SELECT count(*) FROM \"sales$files\"")).containsExactly("2");
            new SimpleJdbcInsert(template).withTableName("sales").execute(Map.of("id", 6, "SHOP", "Kyoto"));

            Date midnight = new Date(Timestamp.valueOf(DAY.atStartOfDay()).getTime());
            assertThat(template.query(
                            "SELECT * FROM sales WHERE sold = ?", new DataClassRowMapper<>(Sale.class), midnight))
                    .containsExactly(new Sale(1, "Oslo", new BigDecimal("1.50"), DAY));
            assertThat(new NamedParameterJdbcTemplate(template)
                            .queryForList(
                                    "SELECT shop FROM sales WHERE id IN (:ids) ORDER BY id",
                                    Map.of("ids", List.of(5, 6)),
                                    String.class))
                    .containsExactly("Lima", "Kyoto");
            assertThat(template.queryForRowSet("SELECT * FROM sales WHERE id = 1")
                            .next())
                    .isTrue();
        }
    }

    @Test
    void springClassifiesFailuresAndRollsBack() throws SQLException {
        try (HikariDataSource pool = pool(1)) {
            JdbcTemplate template = new JdbcTemplate(pool);
            TransactionTemplate transactions = new TransactionTemplate(new JdbcTransactionManager(pool));
            assertThatThrownBy(() -> template.execute("SELEC 1")).isInstanceOf(BadSqlGrammarException.class);
            assertThatThrownBy(() -> transactions.executeWithoutResult(status -> {
                        template.update("INSERT INTO sales (id) VALUES (1)");
                        template.update("INSERT INTO sales (id) VALUES (NULL)");
                    }))
                    .isInstanceOf(DataIntegrityViolationException.class);
            assertThat(rows("SELECT * FROM sales")).isEmpty();

            JdbcTemplate rival = new JdbcTemplate(new LakehouseDataSource(url()));
            rival.update("INSERT INTO sales (id) VALUES (1)");
            assertThatThrownBy(() -> transactions.executeWithoutResult(status -> {
                        template.update("UPDATE sales SET shop = 'mine'");
                        rival.update("UPDATE sales SET shop = 'theirs'");
                    }))
                    .isInstanceOf(ConcurrencyFailureException.class);
        }
        assertThat(rows("SELECT shop FROM sales")).containsExactly("theirs");
    }

    @Test
    void jdbiBatchesInATransaction() throws SQLException {
        Jdbi jdbi = Jdbi.create(url());
        jdbi.useTransaction(handle -> {
            for (long id = 1; id <= 2; id++) {
                PreparedBatch batch = handle.prepareBatch("INSERT INTO sales VALUES (:id, :shop, :amount, :sold)");
                batch.bindMethods(new Sale(id, "Oslo", BigDecimal.ONE, DAY))
                        .add()
                        .execute();
            }
        });
        assertThat(rows(COMMITS)).containsExactly("1");
        List<LocalDate> days =
                jdbi.withHandle(handle -> handle.createQuery("SELECT sold FROM sales WHERE id IN (<ids>)")
                        .bindList("ids", 2, 3)
                        .mapTo(LocalDate.class)
                        .list());
        assertThat(days).containsExactly(DAY);
    }

    @Test
    void jooqWritesPagesAndReadsTheSchema() {
        System.setProperty("org.jooq.no-logo", "true");
        System.setProperty("org.jooq.no-tips", "true");
        DSLContext jooq = DSL.using(connection, SQLDialect.DEFAULT);
        Table<?> notes = DSL.table(DSL.name("main", "notes"));
        Field<Integer> id = DSL.field(DSL.name("id"), SQLDataType.INTEGER.notNull());
        Field<LocalDateTime> at = DSL.field(DSL.name("at"), SQLDataType.LOCALDATETIME);
        Field<String> text = DSL.field(DSL.name("text"), SQLDataType.VARCHAR(20));
        jooq.createTable(notes).columns(id, at, text).execute();
        jooq.insertInto(notes, id, at, text)
                .values(1, DAY.atTime(1, 2), "a")
                .values(2, DAY.atTime(3, 4), "b")
                .values(3, null, "c")
                .execute();
        assertThat(jooq.update(notes)
                        .set(text, DSL.upper(text))
                        .where(at.gt(DAY.atTime(2, 0)))
                        .execute())
                .isEqualTo(1);

        assertThat(jooq.select(text, at)
                        .from(notes)
                        .orderBy(id)
                        .limit(1)
                        .offset(1)
                        .fetchSingle()
                        .intoList())
                .containsExactly("B", DAY.atTime(3, 4));
        assertThat(jooq.fetchCount(notes, text.containsIgnoreCase("b"))).isEqualTo(1);
        assertThat(jooq.meta().getTables("notes").get(0).fields())
                .extracting(Field::getName)
                .containsExactly("id", "at", "text");
    }

    @Test
    void sqllineRunsAScriptAndBrowses() throws IOException {
        Path script = Files.writeString(warehouse.resolve("script.sql"), """
                INSERT INTO sales VALUES (1, 'Oslo', 1.5, DATE '2024-02-29');
                SELECT * FROM sales;
                !tables
                !columns sales
                !primarykeys sales
                !indexes sales
                !typeinfo
                !dbinfo
                """);
        String[] arguments = {
            "-u",
            url(),
            "-n",
            "anyone",
            "-p",
            "unused",
            "--outputformat=csv",
            "--historyFile=" + warehouse.resolve("history"),
            "--run=" + script
        };
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        SqlLine sqlline = new SqlLine();
        sqlline.setOutputStream(output);
        sqlline.setErrorStream(output);
        SqlLine.Status status = sqlline.begin(arguments, InputStream.nullInputStream(), false);

        assertThat(output.toString(UTF_8))
                .contains(
                        "1 row affected",
                        "'1','Oslo','1.50','2024-02-29'",
                        "'lakehouse','main','sales','TABLE'",
                        "'sales','amount','3','DECIMAL'")
                .doesNotContain("Error", "Exception", "not supported");
        assertThat(status).isEqualTo(SqlLine.Status.OK);
    }
}
