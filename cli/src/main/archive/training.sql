-- The launcher runs this once in a temporary warehouse, and archives the classes that it loads.
CREATE TABLE sales (id BIGINT NOT NULL, sold DATE, amount DECIMAL(12, 2), price DOUBLE, note VARCHAR)
  PARTITIONED BY (month(sold));
INSERT INTO sales VALUES (1, DATE '2026-01-05', 9.5, 1, 'first'), (2, DATE '2026-02-05', NULL, 2, NULL);
INSERT INTO sales SELECT i, DATE '2026-03-01', i, i, 'note ' || CAST(i % 3 AS VARCHAR) FROM generate_series(3, 99) g(i);
CREATE TABLE notes AS SELECT DISTINCT note FROM sales;
UPDATE sales SET amount = amount + 1 WHERE id = 3;
DELETE FROM sales WHERE id = 4;
SELECT note FROM notes;
SELECT count(*) FROM sales;
SELECT * FROM sales WHERE id IN (1, 5) AND note LIKE 'f%' LIMIT 10;
SELECT n.note, count(*), sum(s.amount), avg(s.price), max(s.sold)
  FROM sales s JOIN notes n ON s.note = n.note GROUP BY n.note ORDER BY 2 DESC;
SELECT * FROM "sales$history";
SHOW TABLES;
DESCRIBE sales;
