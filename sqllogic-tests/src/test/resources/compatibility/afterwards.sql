-- What only some formats have, and what a warehouse holds beside tables.
ALTER TABLE iceberg_v3 CREATE TAG audited;
ALTER TABLE iceberg_v3 CREATE BRANCH draft;
SET branch = 'draft';
DELETE FROM iceberg_v3 WHERE id = 1;
RESET branch;
ALTER TABLE iceberg_v3 ADD COLUMN status VARCHAR DEFAULT 'new';
ALTER TABLE iceberg_v3 ADD COLUMN doc VARIANT;
ALTER TABLE iceberg_v3 ADD COLUMN token UUID;
ALTER TABLE iceberg_v3 ADD COLUMN exact TIMESTAMP(9);
ALTER TABLE iceberg_v3 RENAME COLUMN price TO cost;
ALTER TABLE iceberg_v3 DROP COLUMN flag;
ALTER TABLE iceberg_v3 ALTER COLUMN n TYPE BIGINT;
ALTER TABLE iceberg_v3 ADD PARTITION FIELD bucket(4, id);
ALTER TABLE iceberg_v3 WRITE ORDERED BY n DESC;
INSERT INTO iceberg_v3 (id, region, n, doc, token, exact) VALUES
  (13, 'west', 5000000000, parse_json('{"a":[1,2]}'), 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '2026-03-01 10:00:00.123456789');

ALTER TABLE iceberg_v2 ADD PARTITION FIELD month(day);
INSERT INTO iceberg_v2 (id, region, day) VALUES (13, 'west', DATE '2026-03-01');

ALTER TABLE delta_vectors ADD COLUMN doc VARIANT;
ALTER TABLE delta_vectors RENAME COLUMN price TO cost;
ALTER TABLE delta_vectors DROP COLUMN flag;
ALTER TABLE delta_vectors ALTER COLUMN n TYPE BIGINT;
ALTER TABLE delta_vectors ADD CONSTRAINT positive CHECK (id > 0);
INSERT INTO delta_vectors (id, region, n, doc) VALUES (13, 'west', 5000000000, parse_json('{"a":[1,2]}'));

RESTORE TABLE delta_plain TO VERSION AS OF 4;

ALTER TABLE hudi_mor ADD COLUMN status VARCHAR;
UPDATE hudi_mor SET status = 'new' WHERE id = 1;

CREATE SCHEMA reports;
CREATE VIEW reports.totals AS SELECT count(*) AS n FROM iceberg_v1;
CREATE OR REPLACE VIEW reports.totals COMMENT 'Rows by region' AS
  SELECT region, count(*) AS n FROM iceberg_v2 JOIN delta_plain USING (id, region) JOIN hudi_cow USING (id, region) GROUP BY region;

CREATE TABLE renamed_from AS SELECT id, region FROM iceberg_v1;
ALTER TABLE renamed_from RENAME TO reports.renamed;

CREATE TABLE dropped_iceberg AS SELECT id, region FROM iceberg_v1;
CREATE TABLE dropped_delta USING delta AS SELECT id, region FROM iceberg_v1;
CREATE TABLE dropped_hudi USING hudi TBLPROPERTIES ('primaryKey' = 'id') AS SELECT id, region FROM iceberg_v1;
DROP TABLE dropped_iceberg;
DROP TABLE dropped_delta;
DROP TABLE dropped_hudi;
