-- A file as version 1 of the log left it, with two rows. It stays as it is when the format moves on.
CREATE TABLE wow_log_partitions (
  partition_key INTEGER PRIMARY KEY,
  service TEXT NOT NULL,
  context TEXT NOT NULL,
  partition INTEGER NOT NULL,
  last_offset INTEGER NOT NULL,
  last_row_key INTEGER,
  UNIQUE (service, context, partition)
) STRICT;

CREATE TABLE wow_log_streams (
  stream_key INTEGER PRIMARY KEY,
  service TEXT NOT NULL,
  context TEXT NOT NULL,
  aggregate TEXT NOT NULL,
  id TEXT NOT NULL,
  partition_key INTEGER NOT NULL,
  UNIQUE (service, context, aggregate, id)
) STRICT;

CREATE TABLE wow_log (
  row_key INTEGER PRIMARY KEY,
  stream_key INTEGER NOT NULL,
  partition_key INTEGER NOT NULL,
  partition_offset INTEGER NOT NULL,
  previous_row_key INTEGER, -- the row before it in its partition
  position INTEGER NOT NULL,
  version INTEGER NOT NULL,
  kind TEXT NOT NULL,
  revision INTEGER NOT NULL,
  type TEXT NOT NULL,
  request_id TEXT NOT NULL,
  time INTEGER NOT NULL,
  writer TEXT NOT NULL,
  fingerprint TEXT,
  meta TEXT,
  trace TEXT,
  events TEXT,
  answer TEXT
) STRICT;

CREATE TABLE wow_log_snapshots (
  stream_key INTEGER PRIMARY KEY,
  tag TEXT NOT NULL,
  position INTEGER NOT NULL,
  version INTEGER NOT NULL,
  state TEXT NOT NULL
) STRICT;

CREATE UNIQUE INDEX wow_log_by_position ON wow_log (stream_key, position);
CREATE UNIQUE INDEX wow_log_by_request ON wow_log (request_id, stream_key);
CREATE UNIQUE INDEX wow_log_anchors ON wow_log (partition_key, partition_offset) WHERE partition_offset % 32 = 0;

CREATE TABLE wow_log_format (version INTEGER NOT NULL) STRICT;
INSERT INTO wow_log_format VALUES (1);
INSERT INTO wow_log_partitions VALUES (1, 'bank', 'bank', 0, 2, 2);
INSERT INTO wow_log_streams VALUES (1, 'bank', 'bank', 'account', 'old', 1);
INSERT INTO wow_log VALUES
  (1, 1, 1, 1, NULL, 1, 1, 'command', 1, 't', 'a-1', 1, 'a', NULL, NULL, NULL, '[1]', NULL),
  (2, 1, 1, 2, 1, 2, 2, 'command', 1, 't', 'a-2', 1, 'a', NULL, NULL, NULL, '[2]', NULL);
