-- The life of one table. The words in braces stand for its name, and for its format and properties.
CREATE TABLE {table} (
  id BIGINT NOT NULL, region VARCHAR, flag BOOLEAN, n INT, ratio DOUBLE, price DECIMAL(9, 2), total DECIMAL(30, 4),
  bytes VARBINARY, day DATE, seen TIMESTAMP WITH TIME ZONE, tags ARRAY<VARCHAR>, counts MAP<VARCHAR, INT>,
  address ROW(city VARCHAR, zip INT)
) PARTITIONED BY (region) {clauses};

INSERT INTO {table}
SELECT i, CASE i % 2 WHEN 0 THEN 'north' ELSE 'south east' END, i % 3 = 0, i * -7, i / 8e0, i * 1.25, i * 1e15,
  CAST('ø' || i AS VARBINARY), DATE '1969-12-28' + CAST(i AS INT), TIMESTAMP '2026-03-01 10:00:00.123456' + i * INTERVAL '1' DAY,
  ARRAY['a', 'Zürich ' || i], MAP(ARRAY['k'], ARRAY[CAST(i AS INT)]), ROW('Oslo', CAST(i AS INT))
FROM generate_series(1, 8) g(i);
INSERT INTO {table} (id, region) VALUES (9, 'north'), (10, 'west');
DELETE FROM {table} WHERE id = 2;
UPDATE {table} SET price = price * 2, address.city = 'Bergen' WHERE id IN (3, 4);
OPTIMIZE {table} WHERE region = 'north';
MERGE INTO {table} t USING (VALUES (5), (6), (11)) s(id) ON t.id = s.id
  WHEN MATCHED AND s.id = 5 THEN DELETE
  WHEN MATCHED THEN UPDATE SET n = 600
  WHEN NOT MATCHED THEN INSERT (id, region) VALUES (s.id, 'west');
BEGIN;
INSERT INTO {table} (id, region, n) VALUES (12, 'north', 12);
DELETE FROM {table} WHERE id = 7;
COMMIT;
