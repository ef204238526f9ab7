INSERT INTO t (id, amount) SELECT id + 100, amount / 3 FROM t WHERE id <= 3
UPDATE t SET amount = amount * 1.5, note = DEFAULT WHERE id % 3 = 0
MERGE INTO t USING (SELECT id * 2 AS id, CAST(id AS VARCHAR) AS note FROM generate_series(3, 7) g(id)) s ON t.id = s.id WHEN MATCHED AND t.id = 6 THEN DELETE WHEN MATCHED THEN UPDATE SET note = s.note, amount = t.amount / 7 WHEN NOT MATCHED AND s.id > 12 THEN INSERT (id, note) VALUES (s.id, s.note) WHEN NOT MATCHED BY SOURCE AND t.id > 101 THEN UPDATE SET note = 'alone'
UPDATE t SET note = 'joined' FROM u WHERE t.id = u.k AND u.id = 3
MERGE INTO t USING (SELECT 4 AS id) s ON t.id = s.id WHEN MATCHED THEN UPDATE SET amount = 0
DELETE FROM t WHERE id = 5
DELETE FROM t WHERE id < 0
INSERT OVERWRITE t SELECT * FROM t WHERE id > 1
