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
SELECT TRY_CAST(s AS INT), TRY_CAST(s AS DECIMAL(6,2)), TRY_CAST(s AS DOUBLE), TRY_CAST(s AS DATE), TRY_CAST(s AS TIMESTAMP), s LIKE 'a!b' ESCAPE '!', s LIKE 'a\b%' ESCAPE '', s ILIKE 'i%σ', trim(s), ltrim(s, 'a😀'), rtrim(s), replace(s, ','), replace(s, '', 'y'), position('2' IN s), concat_ws('-', s, id, NULL), split_part(s, ',', 3), split_part(s, '.', -2), lpad(s, 5), rpad(s, 6, 'a😀') FROM texts ORDER BY id
SELECT left(s, n), right(s, n), substring(s, n), substring(s, n, 2), substring(s, 2, nullif(n, 1)), substring(s, n * 9000000000, 9000000000) FROM texts, generate_series(-3, 3) g(n) ORDER BY id, n
SELECT TRY_CAST(f AS BIGINT), TRY_CAST(f AS REAL), TRY_CAST(f AS DECIMAL(10,2)), round(f), round(f, 2), round(f, -1), floor(f), ceil(f), truncate(f), sign(f), sqrt(f), ln(least(f, 1)) < 0 FROM floats ORDER BY id
SELECT CAST(f AS DECIMAL(10,2)), CAST(f / 3 AS DECIMAL(38,9)), round(f, 2), round(ln(f), 9), round(log10(f), 9), round(exp(f / 10), 6), power(id, 2), truncate(id / 7.0, 2), div(id, -7) FROM (SELECT id, (id * 7919 % 200001 - 100000) / 1000e0 AS f FROM generate_series(1, 1000) g(id)) ORDER BY id
SELECT CAST(tz AS TIMESTAMP) = TIMESTAMP '2024-10-27 02:30:00', CAST(ts AS TIMESTAMPTZ), CAST(ts AS VARCHAR), date(tz), hour(d), day_of_week(tz), year_of_week(d), extract(doy FROM tz), dayname(tz), monthname(d), last_day(ts), date_trunc('hour', tz), date_trunc('week', tz), tz AT TIME ZONE 'America/New_York', ts AT TIME ZONE 'Europe/Paris', tz - INTERVAL '1' MONTH, 1 + d, date_add('day', n, tz), date_add('week', n, d), date_add('year', n, ts), date_add('hour', n, tz), date_sub(d, n), add_months(tz, n), to_char(tz, 'YYYY-MM-DD HH24:MI:SS'), date_format(ts, '%Y/%m/%d %H:%i:%s'), date_format(d, 'yyyyMM'), strftime(tz, '%d.%m.%Y, %H_%M_%S') FROM times ORDER BY id
SELECT date_diff('day', a.tz, b.tz), date_diff('hour', a.tz, b.tz), date_diff('month', a.tz, b.tz), date_diff('month', a.d, b.d), date_diff('year', a.ts, b.ts), date_diff('week', a.d, b.d), datediff(a.d, b.d) FROM times a, times b ORDER BY a.id, b.id
SELECT string_agg(s, '|' ORDER BY id DESC), string_agg(DISTINCT s ORDER BY s), listagg(s) WITHIN GROUP (ORDER BY i NULLS FIRST, id) FILTER (WHERE id > 1), median(i), percentile_cont(0.25) WITHIN GROUP (ORDER BY b), min_by(s, b), max_by(ts, id), min_by(id, d) FILTER (WHERE id <> 2) FROM v
SELECT id, nth_value(s, 2) OVER (ORDER BY id), lag(i, -1) OVER (ORDER BY id) FROM v ORDER BY id DESC LIMIT 2147483647 OFFSET 1
SELECT id FROM split WHERE i < 0 OR s NOT LIKE 'it%' ORDER BY id
SELECT id FROM split WHERE i <> 7 OR s <> '100%_' ORDER BY id
SELECT id, row_number() OVER (), rank() OVER (), last_value(id) OVER (), sum(id) OVER (), sum(id) OVER (ROWS 1 PRECEDING) FROM (SELECT id FROM v ORDER BY s DESC)
SELECT string_agg(s) FROM (SELECT s FROM v ORDER BY id DESC)
