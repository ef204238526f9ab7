-- A tour of Lakehouse:  ./lakehouse warehouse -f examples/tour.sql
-- It can run again and again: CREATE OR REPLACE empties the table and keeps its history.

-- An Iceberg v3 table in the folder main/sales, with its files grouped by month.
CREATE OR REPLACE TABLE sales (
    id     BIGINT NOT NULL,
    sold   DATE,
    shop   VARCHAR,
    amount DECIMAL(12, 2) DEFAULT 0
) PARTITIONED BY (month(sold));

-- Each statement is one atomic commit.
INSERT INTO sales VALUES
    (1, DATE '2026-01-10', 'Oslo', 120.00),
    (2, DATE '2026-01-25', 'Lima', 80.50),
    (3, DATE '2026-02-14', 'Oslo', 42.00);

INSERT INTO sales
SELECT id, date_add('day', id % 90, DATE '2026-03-01'), CASE WHEN id % 3 = 0 THEN 'Lima' ELSE 'Kyoto' END, id % 100
FROM generate_series(4, 100000) g(id);

SELECT shop, count(*) AS sales, sum(amount) AS revenue FROM sales GROUP BY shop ORDER BY revenue DESC;

-- The filter rules out a whole manifest, and then a file of the other one, before any data is read.
EXPLAIN ANALYZE SELECT id, amount FROM sales WHERE sold >= DATE '2026-01-01' AND sold < DATE '2026-02-01';

-- A tag names this version. Snapshot ids and timestamps work too.
ALTER TABLE sales CREATE OR REPLACE TAG loaded;

-- Neither statement rewrites a data file: the old rows are masked by deletion vectors.
UPDATE sales SET amount = amount * 2 WHERE shop = 'Oslo';
DELETE FROM sales WHERE id % 10 = 2;

SELECT * FROM sales WHERE id <= 3 ORDER BY id;

-- The past is still there.
SELECT * FROM sales FOR VERSION AS OF 'loaded' WHERE id <= 3 ORDER BY id;

SELECT version, committed_at, operation FROM "sales$history" ORDER BY committed_at;
