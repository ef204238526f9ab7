SELECT * FROM v ORDER BY id
SELECT i / 2, i % 2, b / -2, -i, abs(i), i * b, d + i, d * d, d % 3, f * 2 + 1, f / 4, CAST(i AS REAL) / 3 FROM v ORDER BY id
SELECT d / 3, d / i, w / 7, w / d, 2 / d, (d / 3) / 7, w * d FROM v ORDER BY id
SELECT CAST(d AS INT), CAST(d AS DECIMAL(5,1)), CAST(d AS DOUBLE), TRY_CAST(b AS INT), TRY_CAST(f AS INT), TRY_CAST(s AS INT), CAST(d AS VARCHAR), CAST(day AS VARCHAR), round(d, 1), round(i, -1), floor(d), ceil(d) FROM v ORDER BY id
SELECT s || '!', length(s), octet_length(s), lower(s), upper(s), substring(s, 2, 3), strpos(s, 'a'), starts_with(s, 'it'), md5(s), s LIKE '%\ $%', s LIKE '%!%!_' ESCAPE '!', s LIKE '%İ_', s = 'it''s a \ ${user}' FROM v ORDER BY id
SELECT year(day), quarter(ts), extract(month FROM tz), week(day), hour(ts), hour(tz), second(ts), dayofweek(day), day + 1, day - DATE '2024-01-01', day + INTERVAL '1' MONTH, ts + INTERVAL '1' DAY, tz + INTERVAL '1' DAY, tz - INTERVAL '1' MONTH, date_trunc('month', ts), date_trunc('week', day), date_trunc('day', tz), CAST(tz AS TIMESTAMP), CAST(ts AS TIMESTAMPTZ), CAST(tz AS DATE), ts > TIMESTAMP '2024-03-31 02:30:00' FROM v ORDER BY id
SELECT a[1], a[4], a[-1], cardinality(a), m['k'], r.x, r."y z", ARRAY[i, 1], ROW(i, s), greatest(i, b), coalesce(i, 0), nullif(i, 7), CASE WHEN i > 0 THEN 'p' WHEN i < 0 THEN 'n' END, i IN (7, NULL), i IS DISTINCT FROM 7, NULL, ARRAY[1, 2] FROM v ORDER BY id
SELECT id FROM v WHERE f > 1e300 OR f = 0 ORDER BY f DESC
SELECT count(*), count(i), count(DISTINCT i), sum(i), sum(d), avg(i), avg(d), avg(w), min(s), max(f), bool_and(i > 0), count_if(i = 7), sum(b) FILTER (WHERE i = 7), count(*) FILTER (WHERE i < 0) FROM v
SELECT i, s, grouping(i, s), count(*) FROM v GROUP BY ROLLUP (i, s) ORDER BY 3, 1, 2
SELECT id, count(*), avg(id) FROM empty GROUP BY ROLLUP (id)
SELECT id, row_number() OVER (ORDER BY i, id), rank() OVER (PARTITION BY i), sum(d) OVER (ORDER BY i), avg(d) OVER (ORDER BY id ROWS 1 PRECEDING), lag(s, 2, 'none') OVER (ORDER BY id), ntile(3) OVER (ORDER BY id), last_value(i) OVER (ORDER BY id), count(*) OVER () FROM v ORDER BY id
SELECT v.id, u.id, k FROM v FULL JOIN u ON i = k AND v.id < 4 ORDER BY 1, 2, 3
SELECT id, i IN (SELECT k FROM u), EXISTS (SELECT 1 FROM u WHERE k > i), (SELECT k FROM u WHERE u.id = v.id AND u.id < 3), (SELECT count(*) FROM u WHERE u.id = v.id) FROM v ORDER BY id
SELECT id FROM v WHERE i NOT IN (SELECT k FROM u) UNION ALL SELECT id FROM v WHERE i NOT IN (SELECT k FROM u WHERE k > 7) ORDER BY 1
SELECT * FROM (SELECT i FROM v EXCEPT ALL SELECT k FROM u) ORDER BY 1
SELECT id + 1 FROM (SELECT * FROM v ORDER BY i DESC, id LIMIT 3 OFFSET 1) WHERE id > 0 ORDER BY s
SELECT id, e FROM v, UNNEST(a) x(e) ORDER BY 1, 2
SELECT sum(id * n), regexp_replace('abc', 'b', 'x') FROM generate_series(10, 1, -3) g(id), (VALUES (1), (2)) x(n)
SELECT * FROM "odd `name` $", altered, sevens ORDER BY id
SELECT id FROM generate_series(1, 30000) g(id) ORDER BY id DESC
