--
-- PostgreSQL database dump
--


-- Dumped from database version 15.20 (Debian 15.20-0+deb12u1)
-- Dumped by pg_dump version 15.20 (Debian 15.20-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: shop; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA shop;


--
-- Name: wow_lease_acquire(text, text, text, text, integer[], double precision, text); Type: PROCEDURE; Schema: shop; Owner: -
--

CREATE PROCEDURE shop.wow_lease_acquire(IN _lock_timeout text, IN _service text, IN _node text, IN _context text, IN _partitions integer[], IN _ttl_ms double precision, INOUT _result text)
    LANGUAGE plpgsql
    AS $$
DECLARE _ignored text; 
BEGIN
  IF pg_catalog.current_setting('transaction_isolation') <> 'read committed' THEN
    COMMIT;
    SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
  END IF;
  IF pg_catalog.current_setting('synchronous_commit') = 'off' THEN SET LOCAL synchronous_commit = on; END IF;
  _ignored := pg_catalog.set_config('lock_timeout', _lock_timeout, true);
  _result := "shop".wow_lease_acquire_work(_lock_timeout, _service, _node, _context, _partitions, _ttl_ms);
  COMMIT;
END$$;


--
-- Name: wow_lease_acquire_work(text, text, text, text, integer[], double precision); Type: FUNCTION; Schema: shop; Owner: -
--

CREATE FUNCTION shop.wow_lease_acquire_work(_lock_timeout text, _service text, _node text, _context text, _partitions integer[], _ttl_ms double precision) RETURNS text
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_indexscan TO 'on'
    SET enable_sort TO 'true'
    SET enable_mergejoin TO 'off'
    SET enable_nestloop TO 'true'
    SET enable_hashjoin TO 'false'
    AS $$
DECLARE _ignored text; _leases text;
BEGIN
  WITH taken AS (
    INSERT INTO "shop".wow_leases AS lease
    SELECT _service, _context, partition, 1, _node, clock_timestamp() + _ttl_ms * interval '1 millisecond'
    FROM unnest(_partitions) AS partition GROUP BY partition ORDER BY partition
    ON CONFLICT (service, context, partition) DO UPDATE
    SET epoch = lease.epoch + 1, node = _node, expires_at = clock_timestamp() + _ttl_ms * interval '1 millisecond'
    WHERE lease.node IS NULL OR lease.node = _node OR lease.expires_at <= clock_timestamp()
    RETURNING context, partition, epoch
  ) SELECT coalesce(json_agg(json_build_object('context', context, 'partition', partition, 'epoch', epoch)), '[]')::text INTO _leases FROM taken;
  RETURN _leases;
END$$;


--
-- Name: wow_lease_fix_partitions(text, text, integer, text); Type: PROCEDURE; Schema: shop; Owner: -
--

CREATE PROCEDURE shop.wow_lease_fix_partitions(IN _lock_timeout text, IN _service text, IN _partitions integer, INOUT _result text)
    LANGUAGE plpgsql
    AS $$
DECLARE _ignored text; 
BEGIN
  IF pg_catalog.current_setting('transaction_isolation') <> 'read committed' THEN
    COMMIT;
    SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
  END IF;
  IF pg_catalog.current_setting('synchronous_commit') = 'off' THEN SET LOCAL synchronous_commit = on; END IF;
  _ignored := pg_catalog.set_config('lock_timeout', _lock_timeout, true);
  _result := "shop".wow_lease_fix_partitions_work(_lock_timeout, _service, _partitions);
  COMMIT;
END$$;


--
-- Name: wow_lease_fix_partitions_work(text, text, integer); Type: FUNCTION; Schema: shop; Owner: -
--

CREATE FUNCTION shop.wow_lease_fix_partitions_work(_lock_timeout text, _service text, _partitions integer) RETURNS text
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_indexscan TO 'on'
    SET enable_sort TO 'true'
    SET enable_mergejoin TO 'off'
    SET enable_nestloop TO 'true'
    SET enable_hashjoin TO 'false'
    AS $$
DECLARE _ignored text; 
BEGIN
  INSERT INTO "shop".wow_lease_services VALUES (_service, _partitions) ON CONFLICT DO NOTHING;
  RETURN (SELECT partitions::text FROM "shop".wow_lease_services WHERE service = _service);
END$$;


--
-- Name: wow_lease_leave(text, text, text, text); Type: PROCEDURE; Schema: shop; Owner: -
--

CREATE PROCEDURE shop.wow_lease_leave(IN _lock_timeout text, IN _service text, IN _node text, INOUT _result text)
    LANGUAGE plpgsql
    AS $$
DECLARE _ignored text; 
BEGIN
  IF pg_catalog.current_setting('transaction_isolation') <> 'read committed' THEN
    COMMIT;
    SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
  END IF;
  IF pg_catalog.current_setting('synchronous_commit') = 'off' THEN SET LOCAL synchronous_commit = on; END IF;
  _ignored := pg_catalog.set_config('lock_timeout', _lock_timeout, true);
  _result := "shop".wow_lease_leave_work(_lock_timeout, _service, _node);
  COMMIT;
END$$;


--
-- Name: wow_lease_leave_work(text, text, text); Type: FUNCTION; Schema: shop; Owner: -
--

CREATE FUNCTION shop.wow_lease_leave_work(_lock_timeout text, _service text, _node text) RETURNS text
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_indexscan TO 'on'
    SET enable_sort TO 'true'
    SET enable_mergejoin TO 'off'
    SET enable_nestloop TO 'true'
    SET enable_hashjoin TO 'false'
    AS $$
DECLARE _ignored text; 
BEGIN
  DELETE FROM "shop".wow_lease_members WHERE service = _service AND node = _node;
  RETURN NULL;
END$$;


--
-- Name: wow_lease_release(text, text, text, text[], integer[], bigint[], text); Type: PROCEDURE; Schema: shop; Owner: -
--

CREATE PROCEDURE shop.wow_lease_release(IN _lock_timeout text, IN _service text, IN _node text, IN _contexts text[], IN _partitions integer[], IN _epochs bigint[], INOUT _result text)
    LANGUAGE plpgsql
    AS $$
DECLARE _ignored text; 
BEGIN
  IF pg_catalog.current_setting('transaction_isolation') <> 'read committed' THEN
    COMMIT;
    SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
  END IF;
  IF pg_catalog.current_setting('synchronous_commit') = 'off' THEN SET LOCAL synchronous_commit = on; END IF;
  _ignored := pg_catalog.set_config('lock_timeout', _lock_timeout, true);
  _result := "shop".wow_lease_release_work(_lock_timeout, _service, _node, _contexts, _partitions, _epochs);
  COMMIT;
END$$;


--
-- Name: wow_lease_release_work(text, text, text, text[], integer[], bigint[]); Type: FUNCTION; Schema: shop; Owner: -
--

CREATE FUNCTION shop.wow_lease_release_work(_lock_timeout text, _service text, _node text, _contexts text[], _partitions integer[], _epochs bigint[]) RETURNS text
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_indexscan TO 'on'
    SET enable_sort TO 'true'
    SET enable_mergejoin TO 'off'
    SET enable_nestloop TO 'false'
    SET enable_hashjoin TO 'true'
    AS $$
DECLARE _ignored text; _leases text;
BEGIN
  WITH held AS MATERIALIZED (
    SELECT context, partition FROM "shop".wow_leases
    WHERE service = _service AND node = _node
      AND (context, partition, epoch) IN (SELECT * FROM unnest(_contexts, _partitions, _epochs))
    ORDER BY context, partition FOR UPDATE
  ), changed AS (
    UPDATE "shop".wow_leases SET node = NULL
    WHERE service = _service AND (context, partition) IN (SELECT * FROM held)
    RETURNING context, partition, epoch
  ) SELECT coalesce(json_agg(json_build_object('context', context, 'partition', partition, 'epoch', epoch)), '[]')::text INTO _leases FROM changed;
  RETURN _leases;
END$$;


--
-- Name: wow_lease_renew(text, text, text, text[], integer[], bigint[], text, double precision, text); Type: PROCEDURE; Schema: shop; Owner: -
--

CREATE PROCEDURE shop.wow_lease_renew(IN _lock_timeout text, IN _service text, IN _node text, IN _contexts text[], IN _partitions integer[], IN _epochs bigint[], IN _member text, IN _ttl_ms double precision, INOUT _result text)
    LANGUAGE plpgsql
    AS $$
DECLARE _ignored text; 
BEGIN
  IF pg_catalog.current_setting('transaction_isolation') <> 'read committed' THEN
    COMMIT;
    SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
  END IF;
  IF pg_catalog.current_setting('synchronous_commit') = 'off' THEN SET LOCAL synchronous_commit = on; END IF;
  _ignored := pg_catalog.set_config('lock_timeout', _lock_timeout, true);
  _result := "shop".wow_lease_renew_work(_lock_timeout, _service, _node, _contexts, _partitions, _epochs, _member, _ttl_ms);
  COMMIT;
END$$;


--
-- Name: wow_lease_renew_work(text, text, text, text[], integer[], bigint[], text, double precision); Type: FUNCTION; Schema: shop; Owner: -
--

CREATE FUNCTION shop.wow_lease_renew_work(_lock_timeout text, _service text, _node text, _contexts text[], _partitions integer[], _epochs bigint[], _member text, _ttl_ms double precision) RETURNS text
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_indexscan TO 'on'
    SET enable_sort TO 'true'
    SET enable_mergejoin TO 'off'
    SET enable_nestloop TO 'false'
    SET enable_hashjoin TO 'true'
    AS $$
DECLARE _ignored text; _leases text;
BEGIN
  INSERT INTO "shop".wow_lease_members VALUES (_service, _node, clock_timestamp() + _ttl_ms * interval '1 millisecond', _member)
  ON CONFLICT (service, node) DO UPDATE SET expires_at = excluded.expires_at, member = excluded.member;
  DELETE FROM "shop".wow_lease_members WHERE service = _service AND node IN (
    SELECT node FROM "shop".wow_lease_members
    WHERE service = _service AND expires_at < now() FOR UPDATE SKIP LOCKED
  );
  WITH held AS MATERIALIZED (
    SELECT context, partition FROM "shop".wow_leases
    WHERE service = _service AND node = _node
      AND (context, partition, epoch) IN (SELECT * FROM unnest(_contexts, _partitions, _epochs))
    ORDER BY context, partition FOR UPDATE
  ), changed AS (
    UPDATE "shop".wow_leases SET expires_at = clock_timestamp() + _ttl_ms * interval '1 millisecond'
    WHERE service = _service AND (context, partition) IN (SELECT * FROM held)
    RETURNING context, partition, epoch
  ) SELECT coalesce(json_agg(json_build_object('context', context, 'partition', partition, 'epoch', epoch)), '[]')::text INTO _leases FROM changed;
  RETURN _leases;
END$$;


--
-- Name: wow_lease_routes(text, text); Type: FUNCTION; Schema: shop; Owner: -
--

CREATE FUNCTION shop.wow_lease_routes(_lock_timeout text, _service text) RETURNS SETOF text
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_indexscan TO 'on'
    SET enable_sort TO 'true'
    SET enable_mergejoin TO 'off'
    SET enable_nestloop TO 'true'
    SET enable_hashjoin TO 'false'
    AS $$
DECLARE _ignored text; 
BEGIN
  _ignored := pg_catalog.set_config('lock_timeout', _lock_timeout, true);
  IF pg_is_in_recovery() THEN RAISE read_only_sql_transaction USING MESSAGE = 'this server is a replica'; END IF;
  -- The clock is read once, and after the snapshot, so that no row has more than its ttl left.
  RETURN QUERY WITH clock AS MATERIALIZED (SELECT clock_timestamp() AS moment) SELECT json_build_object(
    'members', ARRAY(
      SELECT json_build_object('member', member, 'expiresInMs', extract(epoch FROM expires_at - moment) * 1000) FROM "shop".wow_lease_members
      WHERE service = _service AND expires_at > moment),
    'leases', ARRAY(
      SELECT json_build_object('context', context, 'partition', partition, 'epoch', epoch, 'node', node, 'expiresInMs', extract(epoch FROM expires_at - moment) * 1000)
      FROM "shop".wow_leases WHERE service = _service AND node IS NOT NULL AND expires_at > moment)
  )::text FROM clock;
END$$;


--
-- Name: wow_log_append_row(text, text, text, text, text, integer, bigint, bigint, bigint, bigint, text, text, text, text, text, text, text, text, text, text); Type: PROCEDURE; Schema: shop; Owner: -
--

CREATE PROCEDURE shop.wow_log_append_row(IN _lock_timeout text, IN _service text, IN _context text, IN _aggregate text, IN _id text, IN _partition integer, IN _position bigint, IN _version bigint, IN _time_ms bigint, IN _revision bigint, IN _request_id text, IN _kind text, IN _type text, IN _writer text, IN _fingerprint text, IN _meta text, IN _trace text, IN _answer text, IN _events text, INOUT _result text)
    LANGUAGE plpgsql
    AS $$
DECLARE _ignored text; _type_key integer; _context_key integer; _offset bigint;
BEGIN
  IF pg_catalog.current_setting('transaction_isolation') <> 'read committed' THEN
    COMMIT;
    SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
  END IF;
  IF pg_catalog.current_setting('synchronous_commit') = 'off' THEN SET LOCAL synchronous_commit = on; END IF;
  _ignored := pg_catalog.set_config('lock_timeout', _lock_timeout, true);
  SELECT type_key, context_key INTO _type_key, _context_key FROM "shop".wow_log_types
  WHERE service = _service AND context = _context AND aggregate = _aggregate;
  IF NOT FOUND THEN
    SELECT * INTO _type_key, _context_key FROM "shop".wow_log_register(_service, _context, _aggregate);
  END IF;
  INSERT INTO "shop".wow_log_partitions AS counter VALUES (_context_key, _partition, 1)
  ON CONFLICT (context_key, partition) DO UPDATE SET last_offset = counter.last_offset + excluded.last_offset RETURNING last_offset INTO _offset;
  INSERT INTO "shop".wow_log (context_key, type_key, partition, partition_offset, id, position, version, time_ms, revision, request_id, kind, type, writer, fingerprint, meta, trace, answer, events)
  VALUES (_context_key, _type_key, _partition, _offset, _id, _position, _version, _time_ms, _revision, _request_id, _kind, _type, _writer, _fingerprint, _meta, _trace, _answer, _events)
  ON CONFLICT DO NOTHING;
  IF FOUND THEN
    _result := pg_catalog.concat('[', _offset, ']');
  ELSE
    _result := '[null]';
    ROLLBACK;
  END IF;
  COMMIT;
END$$;


--
-- Name: wow_log_append_rows(text, text[], text[], text[], integer[], text[], integer[], integer[], bigint[], bigint[], bigint[], bigint[], text[], text[], text[], text[], text[], text[], text[], text[], text[], text); Type: PROCEDURE; Schema: shop; Owner: -
--

CREATE PROCEDURE shop.wow_log_append_rows(IN _lock_timeout text, IN _services text[], IN _contexts text[], IN _aggregates text[], IN _types integer[], IN _ids text[], IN _partitions integer[], IN _appends integer[], IN _position bigint[], IN _version bigint[], IN _time_ms bigint[], IN _revision bigint[], IN _request_id text[], IN _kind text[], IN _type text[], IN _writer text[], IN _fingerprint text[], IN _meta text[], IN _trace text[], IN _answer text[], IN _events text[], INOUT _result text)
    LANGUAGE plpgsql
    AS $$
DECLARE _ignored text; 
BEGIN
  IF pg_catalog.current_setting('transaction_isolation') <> 'read committed' THEN
    COMMIT;
    SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
  END IF;
  IF pg_catalog.current_setting('synchronous_commit') = 'off' THEN SET LOCAL synchronous_commit = on; END IF;
  _ignored := pg_catalog.set_config('lock_timeout', _lock_timeout, true);
  _result := "shop".wow_log_append_rows_work(_lock_timeout, _services, _contexts, _aggregates, _types, _ids, _partitions, _appends, _position, _version, _time_ms, _revision, _request_id, _kind, _type, _writer, _fingerprint, _meta, _trace, _answer, _events);
  COMMIT;
END$$;


--
-- Name: wow_log_append_rows_work(text, text[], text[], text[], integer[], text[], integer[], integer[], bigint[], bigint[], bigint[], bigint[], text[], text[], text[], text[], text[], text[], text[], text[], text[]); Type: FUNCTION; Schema: shop; Owner: -
--

CREATE FUNCTION shop.wow_log_append_rows_work(_lock_timeout text, _services text[], _contexts text[], _aggregates text[], _types integer[], _ids text[], _partitions integer[], _appends integer[], _position bigint[], _version bigint[], _time_ms bigint[], _revision bigint[], _request_id text[], _kind text[], _type text[], _writer text[], _fingerprint text[], _meta text[], _trace text[], _answer text[], _events text[]) RETURNS text
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_indexscan TO 'on'
    SET enable_sort TO 'true'
    SET enable_mergejoin TO 'off'
    SET enable_nestloop TO 'false'
    SET enable_hashjoin TO 'true'
    AS $$
DECLARE _ignored text; _type_key integer; _context_key integer; _type_keys integer[]; _context_keys integer[];
  _offsets bigint[]; _conflicts integer[] := '{}';
BEGIN
  FOR _n IN 1..cardinality(_services) LOOP
  SELECT type_key, context_key INTO _type_key, _context_key FROM "shop".wow_log_types
  WHERE service = _services[_n] AND context = _contexts[_n] AND aggregate = _aggregates[_n];
  IF NOT FOUND THEN
    SELECT * INTO _type_key, _context_key FROM "shop".wow_log_register(_services[_n], _contexts[_n], _aggregates[_n]);
  END IF;
    _type_keys[_n] := _type_key;
    _context_keys[_n] := _context_key;
  END LOOP;
  BEGIN
    WITH given AS (
      SELECT _context_keys[type] AS context_key, partition, n, append NOT IN (SELECT unnest(_conflicts)) AS kept
      FROM unnest(_types, _partitions, _appends) WITH ORDINALITY AS given (type, partition, append, n)
    ), counted AS (
      INSERT INTO "shop".wow_log_partitions AS counter
      SELECT context_key, partition, count(*) FROM given WHERE kept GROUP BY 1, 2 ORDER BY 1, 2
      ON CONFLICT (context_key, partition) DO UPDATE SET last_offset = counter.last_offset + excluded.last_offset RETURNING *
    ) SELECT array_agg(assigned ORDER BY n) INTO _offsets FROM (
      SELECT n, CASE WHEN kept THEN
        last_offset + 1 - row_number() OVER (PARTITION BY context_key, partition, kept ORDER BY n DESC)
      END AS assigned FROM given LEFT JOIN counted USING (context_key, partition)
    ) AS numbered;
    INSERT INTO "shop".wow_log (context_key, type_key, partition, partition_offset, id, position, version, time_ms, revision, request_id, kind, type, writer, fingerprint, meta, trace, answer, events)
    SELECT * FROM (
      SELECT _context_keys[unnest(_types)], _type_keys[unnest(_types)], unnest(_partitions),
        unnest(_offsets) AS assigned, unnest(_ids), unnest(_position), unnest(_version), unnest(_time_ms), unnest(_revision), unnest(_request_id), unnest(_kind), unnest(_type), unnest(_writer), unnest(_fingerprint), unnest(_meta), unnest(_trace), unnest(_answer), unnest(_events)
    ) AS given WHERE assigned IS NOT NULL;
  EXCEPTION WHEN unique_violation THEN
  INSERT INTO "shop".wow_log_partitions AS counter SELECT DISTINCT _context_keys[type], partition, 0
    FROM unnest(_types, _partitions) AS given (type, partition) ORDER BY 1, 2
  ON CONFLICT (context_key, partition) DO UPDATE SET last_offset = 0 WHERE false;
    _conflicts := ARRAY(
      SELECT DISTINCT append
      FROM unnest(_appends, _types, _ids, _position, _request_id) AS given (append, type, id, position, request_id)
      WHERE (SELECT true FROM "shop".wow_log AS log WHERE log.type_key = _type_keys[given.type] AND log.id = given.id AND log.position = given.position)
        OR (SELECT true FROM "shop".wow_log AS log WHERE log.type_key = _type_keys[given.type] AND log.id = given.id AND log.request_id = given.request_id)
    );
    WITH given AS (
      SELECT _context_keys[type] AS context_key, partition, n, append NOT IN (SELECT unnest(_conflicts)) AS kept
      FROM unnest(_types, _partitions, _appends) WITH ORDINALITY AS given (type, partition, append, n)
    ), counted AS (
      INSERT INTO "shop".wow_log_partitions AS counter
      SELECT context_key, partition, count(*) FROM given WHERE kept GROUP BY 1, 2 ORDER BY 1, 2
      ON CONFLICT (context_key, partition) DO UPDATE SET last_offset = counter.last_offset + excluded.last_offset RETURNING *
    ) SELECT array_agg(assigned ORDER BY n) INTO _offsets FROM (
      SELECT n, CASE WHEN kept THEN
        last_offset + 1 - row_number() OVER (PARTITION BY context_key, partition, kept ORDER BY n DESC)
      END AS assigned FROM given LEFT JOIN counted USING (context_key, partition)
    ) AS numbered;
    INSERT INTO "shop".wow_log (context_key, type_key, partition, partition_offset, id, position, version, time_ms, revision, request_id, kind, type, writer, fingerprint, meta, trace, answer, events)
    SELECT * FROM (
      SELECT _context_keys[unnest(_types)], _type_keys[unnest(_types)], unnest(_partitions),
        unnest(_offsets) AS assigned, unnest(_ids), unnest(_position), unnest(_version), unnest(_time_ms), unnest(_revision), unnest(_request_id), unnest(_kind), unnest(_type), unnest(_writer), unnest(_fingerprint), unnest(_meta), unnest(_trace), unnest(_answer), unnest(_events)
    ) AS given WHERE assigned IS NOT NULL;
  END;
  RETURN to_json(_offsets)::text;
END$$;


--
-- Name: wow_log_begin(); Type: PROCEDURE; Schema: shop; Owner: -
--

CREATE PROCEDURE shop.wow_log_begin()
    LANGUAGE plpgsql
    AS $$
BEGIN
  IF pg_catalog.transaction_timestamp() <> pg_catalog.statement_timestamp() THEN
    RAISE invalid_transaction_termination USING MESSAGE = 'a transaction was already in progress';
  END IF;
  IF pg_catalog.current_setting('synchronous_commit') = 'off' THEN SET LOCAL synchronous_commit = on; END IF;
END$$;


--
-- Name: wow_log_blank(text, text, text, text, text, bigint, bigint, text); Type: PROCEDURE; Schema: shop; Owner: -
--

CREATE PROCEDURE shop.wow_log_blank(IN _lock_timeout text, IN _service text, IN _context text, IN _aggregate text, IN _id text, IN _first bigint, IN _last bigint, INOUT _result text)
    LANGUAGE plpgsql
    AS $$
DECLARE _ignored text; 
BEGIN
  IF pg_catalog.current_setting('transaction_isolation') <> 'read committed' THEN
    COMMIT;
    SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
  END IF;
  IF pg_catalog.current_setting('synchronous_commit') = 'off' THEN SET LOCAL synchronous_commit = on; END IF;
  _ignored := pg_catalog.set_config('lock_timeout', _lock_timeout, true);
  _result := "shop".wow_log_blank_work(_lock_timeout, _service, _context, _aggregate, _id, _first, _last);
  COMMIT;
END$$;


--
-- Name: wow_log_blank_work(text, text, text, text, text, bigint, bigint); Type: FUNCTION; Schema: shop; Owner: -
--

CREATE FUNCTION shop.wow_log_blank_work(_lock_timeout text, _service text, _context text, _aggregate text, _id text, _first bigint, _last bigint) RETURNS text
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_indexscan TO 'on'
    SET enable_sort TO 'true'
    SET enable_mergejoin TO 'off'
    SET enable_nestloop TO 'true'
    SET enable_hashjoin TO 'false'
    AS $$
DECLARE _ignored text; _type_key integer := (SELECT type_key FROM "shop".wow_log_types
    WHERE service = _service AND context = _context AND aggregate = _aggregate);
BEGIN
  UPDATE "shop".wow_log SET fingerprint = NULL, meta = NULL, trace = NULL, answer = NULL, events = NULL
  WHERE type_key = _type_key AND id = _id AND position BETWEEN _first AND _last
    AND num_nonnulls(fingerprint, meta, trace, answer, events) > 0;
  RETURN NULL;
END$$;


--
-- Name: wow_log_erase(text, text, text, text, text, integer, bigint, bigint, bigint, text, text, text, text, text, text, text, text, text, text); Type: PROCEDURE; Schema: shop; Owner: -
--

CREATE PROCEDURE shop.wow_log_erase(IN _lock_timeout text, IN _service text, IN _context text, IN _aggregate text, IN _id text, IN _partition integer, IN _max_rows bigint, IN _time_ms bigint, IN _revision bigint, IN _request_id text, IN _kind text, IN _type text, IN _writer text, IN _fingerprint text, IN _meta text, IN _trace text, IN _answer text, IN _events text, INOUT _result text)
    LANGUAGE plpgsql
    AS $$
DECLARE _ignored text; 
BEGIN
  IF pg_catalog.current_setting('transaction_isolation') <> 'read committed' THEN
    COMMIT;
    SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
  END IF;
  IF pg_catalog.current_setting('synchronous_commit') = 'off' THEN SET LOCAL synchronous_commit = on; END IF;
  _ignored := pg_catalog.set_config('lock_timeout', _lock_timeout, true);
  _result := "shop".wow_log_erase_work(_lock_timeout, _service, _context, _aggregate, _id, _partition, _max_rows, _time_ms, _revision, _request_id, _kind, _type, _writer, _fingerprint, _meta, _trace, _answer, _events);
  COMMIT;
END$$;


--
-- Name: wow_log_erase_work(text, text, text, text, text, integer, bigint, bigint, bigint, text, text, text, text, text, text, text, text, text); Type: FUNCTION; Schema: shop; Owner: -
--

CREATE FUNCTION shop.wow_log_erase_work(_lock_timeout text, _service text, _context text, _aggregate text, _id text, _partition integer, _max_rows bigint, _time_ms bigint, _revision bigint, _request_id text, _kind text, _type text, _writer text, _fingerprint text, _meta text, _trace text, _answer text, _events text) RETURNS text
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_indexscan TO 'on'
    SET enable_sort TO 'false'
    SET enable_mergejoin TO 'off'
    SET enable_nestloop TO 'true'
    SET enable_hashjoin TO 'false'
    AS $$
DECLARE _ignored text; _key integer; _type_key integer; _context_key integer;
  _offset bigint; _position bigint; _version bigint; _last_kind text;
BEGIN
  PERFORM pg_advisory_xact_lock(2003793765, hashtext(_id) & 63);
  FOR _key IN SELECT subscription_key FROM "shop".wow_log_subscriptions
    WHERE service = _service AND context = _context AND aggregate = _aggregate ORDER BY name
  LOOP
    UPDATE "shop".wow_log_set_aside SET error = NULL WHERE subscription_key = _key AND id = _id AND error IS NOT NULL;
  END LOOP;
  SELECT type_key, context_key INTO _type_key, _context_key FROM "shop".wow_log_types
  WHERE service = _service AND context = _context AND aggregate = _aggregate;
  IF NOT FOUND THEN
    SELECT * INTO _type_key, _context_key FROM "shop".wow_log_register(_service, _context, _aggregate);
  END IF;
  DELETE FROM "shop".wow_log_snapshots WHERE type_key = _type_key AND id = _id;
  INSERT INTO "shop".wow_log_partitions AS counter VALUES (_context_key, _partition, 0)
  ON CONFLICT (context_key, partition) DO UPDATE SET last_offset = 0 WHERE false;
  SELECT position, version, kind INTO _position, _version, _last_kind FROM "shop".wow_log AS log
    WHERE type_key = _type_key AND id = _id AND position > 0 ORDER BY position DESC LIMIT 1;
  IF _last_kind IS DISTINCT FROM 'erased' THEN
    _position := coalesce(_position, 0) + 1;
    _version := coalesce(_version, 0);
  INSERT INTO "shop".wow_log_partitions AS counter VALUES (_context_key, _partition, 1)
  ON CONFLICT (context_key, partition) DO UPDATE SET last_offset = counter.last_offset + excluded.last_offset RETURNING last_offset INTO _offset;
  INSERT INTO "shop".wow_log (context_key, type_key, partition, partition_offset, id, position, version, time_ms, revision, request_id, kind, type, writer, fingerprint, meta, trace, answer, events)
  VALUES (_context_key, _type_key, _partition, _offset, _id, _position, _version, _time_ms, _revision, _request_id, _kind, _type, _writer, _fingerprint, _meta, _trace, _answer, _events);
  END IF;
  UPDATE "shop".wow_log SET fingerprint = NULL, meta = NULL, trace = NULL, answer = NULL, events = NULL
  WHERE type_key = _type_key AND id = _id AND position BETWEEN _position - _max_rows AND _position - 1
    AND num_nonnulls(fingerprint, meta, trace, answer, events) > 0;
  RETURN (SELECT json_build_object('position', log.position, 'version', log.version, 'time', log.time_ms, 'revision', log.revision, 'requestId', log.request_id, 'kind', log.kind, 'type', log.type, 'writer', log.writer, 'fingerprint', log.fingerprint, 'meta', log.meta, 'trace', log.trace, 'answer', log.answer, 'events', log.events, 'offset', log.partition_offset)::text FROM "shop".wow_log AS log
    WHERE type_key = _type_key AND id = _id AND position > 0 ORDER BY position DESC LIMIT 1);
END$$;


--
-- Name: wow_log_find(text, text[], text[], text[], integer[], text[], text[]); Type: FUNCTION; Schema: shop; Owner: -
--

CREATE FUNCTION shop.wow_log_find(_lock_timeout text, _services text[], _contexts text[], _aggregates text[], _types integer[], _ids text[], _keys text[]) RETURNS SETOF text
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_indexscan TO 'on'
    SET enable_sort TO 'true'
    SET enable_mergejoin TO 'off'
    SET enable_nestloop TO 'true'
    SET enable_hashjoin TO 'false'
    AS $$
DECLARE _ignored text; _type_keys integer[]; 
BEGIN
  _ignored := pg_catalog.set_config('lock_timeout', _lock_timeout, true);
  IF pg_is_in_recovery() THEN RAISE read_only_sql_transaction USING MESSAGE = 'this server is a replica'; END IF;
  FOR _n IN 1..cardinality(_services) LOOP
    _type_keys[_n] := (SELECT type_key FROM "shop".wow_log_types
      WHERE service = _services[_n] AND context = _contexts[_n] AND aggregate = _aggregates[_n]);
  END LOOP;
  RETURN QUERY SELECT coalesce((
    SELECT json_build_object('position', log.position, 'version', log.version, 'time', log.time_ms, 'revision', log.revision, 'requestId', log.request_id, 'kind', log.kind, 'type', log.type, 'writer', log.writer, 'fingerprint', log.fingerprint, 'meta', log.meta, 'trace', log.trace, 'answer', log.answer, 'events', log.events, 'offset', log.partition_offset)::text
    FROM "shop".wow_log AS log WHERE log.type_key = _type_keys[asked.type] AND log.id = asked.id AND log.request_id = asked.key
  ), 'null') FROM unnest(_types, _ids, _keys) WITH ORDINALITY AS asked (type, id, key, n) ORDER BY asked.n;
END$$;


--
-- Name: wow_log_is_erased(text, text, text, text, text); Type: FUNCTION; Schema: shop; Owner: -
--

CREATE FUNCTION shop.wow_log_is_erased(_lock_timeout text, _service text, _context text, _aggregate text, _id text) RETURNS boolean
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_indexscan TO 'on'
    SET enable_sort TO 'false'
    SET enable_mergejoin TO 'off'
    SET enable_nestloop TO 'true'
    SET enable_hashjoin TO 'false'
    AS $$
DECLARE _ignored text; 
BEGIN
  _ignored := pg_catalog.set_config('lock_timeout', _lock_timeout, true);
  IF pg_is_in_recovery() THEN RAISE read_only_sql_transaction USING MESSAGE = 'this server is a replica'; END IF;
  RETURN coalesce((SELECT kind = 'erased' FROM "shop".wow_log AS log
    WHERE type_key = (SELECT type_key FROM "shop".wow_log_types
    WHERE service = _service AND context = _context AND aggregate = _aggregate) AND id = _id AND position > 0 ORDER BY position DESC LIMIT 1), false);
END$$;


--
-- Name: wow_log_list_ids(text, text, text, text, text, bigint); Type: FUNCTION; Schema: shop; Owner: -
--

CREATE FUNCTION shop.wow_log_list_ids(_lock_timeout text, _service text, _context text, _aggregate text, _id text, _max_rows bigint) RETURNS SETOF text
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_indexscan TO 'on'
    SET enable_sort TO 'false'
    SET enable_mergejoin TO 'off'
    SET enable_nestloop TO 'true'
    SET enable_hashjoin TO 'false'
    AS $$
DECLARE _ignored text; _type_key integer := (SELECT type_key FROM "shop".wow_log_types
    WHERE service = _service AND context = _context AND aggregate = _aggregate);
BEGIN
  _ignored := pg_catalog.set_config('lock_timeout', _lock_timeout, true);
  IF pg_is_in_recovery() THEN RAISE read_only_sql_transaction USING MESSAGE = 'this server is a replica'; END IF;
  WHILE _max_rows > 0 LOOP
    SELECT id INTO _id FROM "shop".wow_log
    WHERE type_key = _type_key AND id > _id AND position IS NOT NULL ORDER BY id LIMIT 1;
    EXIT WHEN NOT FOUND;
    RETURN NEXT _id;
    _max_rows := _max_rows - 1;
  END LOOP;
END$$;


--
-- Name: wow_log_load(text, text[], text[], text[], integer[], text[], bigint[], bigint, bigint); Type: FUNCTION; Schema: shop; Owner: -
--

CREATE FUNCTION shop.wow_log_load(_lock_timeout text, _services text[], _contexts text[], _aggregates text[], _types integer[], _ids text[], _keys bigint[], _max_rows bigint, _max_bytes bigint) RETURNS TABLE(_request text, _position text, _version text, _revision text, _kind text, _events text, _spent text)
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_indexscan TO 'on'
    SET enable_sort TO 'false'
    SET enable_mergejoin TO 'off'
    SET enable_nestloop TO 'true'
    SET enable_hashjoin TO 'false'
    AS $$
DECLARE _ignored text; _type_keys integer[]; 
BEGIN
  _ignored := pg_catalog.set_config('lock_timeout', _lock_timeout, true);
  IF pg_is_in_recovery() THEN RAISE read_only_sql_transaction USING MESSAGE = 'this server is a replica'; END IF;
  FOR _n IN 1..cardinality(_services) LOOP
    _type_keys[_n] := (SELECT type_key FROM "shop".wow_log_types
      WHERE service = _services[_n] AND context = _contexts[_n] AND aggregate = _aggregates[_n]);
  END LOOP;
  FOR _request, _position, _version, _revision, _kind, _events IN
    SELECT (asked.n - 1)::text, page.position::text, version::text, revision::text, kind, events
    FROM unnest(_types, _ids, _keys) WITH ORDINALITY AS asked (type, id, key, n), LATERAL (
      SELECT position, version, revision, kind, events FROM "shop".wow_log AS log
      WHERE log.type_key = _type_keys[asked.type] AND log.id = asked.id AND log.position > asked.key ORDER BY log.position LIMIT _max_rows
    ) AS page ORDER BY asked.n, page.position
  LOOP
    _max_bytes := _max_bytes - coalesce(octet_length(_events), 0) - 32;
    IF _max_bytes <= 0 THEN _spent := 'spent'; END IF;
    RETURN NEXT;
    EXIT WHEN _max_bytes <= 0;
  END LOOP;
END$$;


--
-- Name: wow_log_load_snapshots(text, text[], text[], text[], integer[], text[], text[]); Type: FUNCTION; Schema: shop; Owner: -
--

CREATE FUNCTION shop.wow_log_load_snapshots(_lock_timeout text, _services text[], _contexts text[], _aggregates text[], _types integer[], _ids text[], _keys text[]) RETURNS SETOF text
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_indexscan TO 'on'
    SET enable_sort TO 'true'
    SET enable_mergejoin TO 'off'
    SET enable_nestloop TO 'true'
    SET enable_hashjoin TO 'false'
    AS $$
DECLARE _ignored text; _type_keys integer[]; 
BEGIN
  _ignored := pg_catalog.set_config('lock_timeout', _lock_timeout, true);
  IF pg_is_in_recovery() THEN RAISE read_only_sql_transaction USING MESSAGE = 'this server is a replica'; END IF;
  FOR _n IN 1..cardinality(_services) LOOP
    _type_keys[_n] := (SELECT type_key FROM "shop".wow_log_types
      WHERE service = _services[_n] AND context = _contexts[_n] AND aggregate = _aggregates[_n]);
  END LOOP;
  RETURN QUERY SELECT coalesce((
    SELECT json_build_object('tag', tag, 'position', position, 'version', version, 'state', state)::text
    FROM "shop".wow_log_snapshots AS log WHERE log.type_key = _type_keys[asked.type] AND log.id = asked.id AND log.tag = asked.key
  ), 'null') FROM unnest(_types, _ids, _keys) WITH ORDINALITY AS asked (type, id, key, n) ORDER BY asked.n;
END$$;


--
-- Name: wow_log_move_checkpoint(text, text, text, text, text, integer, bigint, bigint, text); Type: PROCEDURE; Schema: shop; Owner: -
--

CREATE PROCEDURE shop.wow_log_move_checkpoint(IN _lock_timeout text, IN _service text, IN _context text, IN _aggregate text, IN _name text, IN _partition integer, IN _offset bigint, IN _stamp bigint, INOUT _result text)
    LANGUAGE plpgsql
    AS $$
DECLARE _ignored text; 
BEGIN
  IF pg_catalog.current_setting('transaction_isolation') <> 'read committed' THEN
    COMMIT;
    SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
  END IF;
  IF pg_catalog.current_setting('synchronous_commit') = 'off' THEN SET LOCAL synchronous_commit = on; END IF;
  _ignored := pg_catalog.set_config('lock_timeout', _lock_timeout, true);
  _result := "shop".wow_log_move_checkpoint_work(_lock_timeout, _service, _context, _aggregate, _name, _partition, _offset, _stamp);
  COMMIT;
END$$;


--
-- Name: wow_log_move_checkpoint_work(text, text, text, text, text, integer, bigint, bigint); Type: FUNCTION; Schema: shop; Owner: -
--

CREATE FUNCTION shop.wow_log_move_checkpoint_work(_lock_timeout text, _service text, _context text, _aggregate text, _name text, _partition integer, _offset bigint, _stamp bigint) RETURNS text
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    AS $$
DECLARE _ignored text; 
BEGIN
  UPDATE "shop".wow_log_checkpoints SET partition_offset = _offset, stamp = stamp + 1
  WHERE subscription_key = (SELECT subscription_key FROM "shop".wow_log_subscriptions
  WHERE service = _service AND context = _context AND aggregate = _aggregate AND name = _name) AND partition = _partition AND stamp = _stamp;
  RETURN FOUND::text;
END$$;


--
-- Name: wow_log_move_checkpoints(text, text, text, text, text, integer[], bigint[], bigint[], json, json, text); Type: PROCEDURE; Schema: shop; Owner: -
--

CREATE PROCEDURE shop.wow_log_move_checkpoints(IN _lock_timeout text, IN _service text, IN _context text, IN _aggregate text, IN _name text, IN _partitions integer[], IN _offsets bigint[], IN _stamps bigint[], IN _set_aside json, IN _caught_up json, INOUT _result text)
    LANGUAGE plpgsql
    AS $$
DECLARE _ignored text; 
BEGIN
  IF pg_catalog.current_setting('transaction_isolation') <> 'read committed' THEN
    COMMIT;
    SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
  END IF;
  IF pg_catalog.current_setting('synchronous_commit') = 'off' THEN SET LOCAL synchronous_commit = on; END IF;
  _ignored := pg_catalog.set_config('lock_timeout', _lock_timeout, true);
  _result := "shop".wow_log_move_checkpoints_work(_lock_timeout, _service, _context, _aggregate, _name, _partitions, _offsets, _stamps, _set_aside, _caught_up);
  COMMIT;
END$$;


--
-- Name: wow_log_move_checkpoints_work(text, text, text, text, text, integer[], bigint[], bigint[], json, json); Type: FUNCTION; Schema: shop; Owner: -
--

CREATE FUNCTION shop.wow_log_move_checkpoints_work(_lock_timeout text, _service text, _context text, _aggregate text, _name text, _partitions integer[], _offsets bigint[], _stamps bigint[], _set_aside json, _caught_up json) RETURNS text
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_indexscan TO 'on'
    SET enable_sort TO 'true'
    SET enable_mergejoin TO 'off'
    SET enable_nestloop TO 'true'
    SET enable_hashjoin TO 'false'
    AS $$
DECLARE _ignored text; _key integer; 
BEGIN
  SELECT subscription_key FROM "shop".wow_log_subscriptions
  WHERE service = _service AND context = _context AND aggregate = _aggregate AND name = _name INTO _key;
  IF ARRAY(SELECT stamp FROM "shop".wow_log_checkpoints
    WHERE subscription_key = _key AND partition = ANY (_partitions) ORDER BY partition FOR NO KEY UPDATE) <> _stamps THEN RETURN 'false'; END IF;
  UPDATE "shop".wow_log_checkpoints
  SET partition_offset = _offsets[width_bucket(partition, _partitions)], stamp = stamp + 1
  WHERE subscription_key = _key AND partition = ANY (_partitions);
  IF json_array_length(_set_aside) > 0 THEN
  PERFORM pg_advisory_xact_lock_shared(2003793765, number)
  FROM unnest(ARRAY(SELECT DISTINCT hashtext(id) & 63 FROM (SELECT id FROM json_to_recordset(_set_aside)
      AS given (partition integer, id text, "position" bigint, attempts integer, parked boolean, error text) WHERE error IS NOT NULL) AS guarded (id) ORDER BY 1)) AS number;
    INSERT INTO "shop".wow_log_set_aside (subscription_key, partition, id, position, attempts, parked, error)
    SELECT _key, partition, id, "position", attempts, parked,
      CASE WHEN error IS NULL OR "shop".wow_log_is_erased(_lock_timeout, _service, _context, _aggregate, id) THEN NULL ELSE error END
    FROM json_to_recordset(_set_aside)
      AS given (partition integer, id text, "position" bigint, attempts integer, parked boolean, error text)
    ON CONFLICT (subscription_key, id) DO UPDATE SET partition = excluded.partition, position = excluded.position,
      attempts = excluded.attempts, parked = excluded.parked, error = excluded.error;
  END IF;
  IF json_array_length(_caught_up) > 0 THEN
    DELETE FROM "shop".wow_log_set_aside
    WHERE subscription_key = _key AND id = ANY (ARRAY(SELECT json_array_elements_text(_caught_up)));
  END IF;
  RETURN 'true';
END$$;


--
-- Name: wow_log_read_history(text, text, text, text, text, bigint, bigint, bigint); Type: FUNCTION; Schema: shop; Owner: -
--

CREATE FUNCTION shop.wow_log_read_history(_lock_timeout text, _service text, _context text, _aggregate text, _id text, _after bigint, _max_rows bigint, _max_bytes bigint) RETURNS TABLE(_spent text, _row_page text, _row_partition_offset text, _row_position text, _row_version text, _row_time_ms text, _row_revision text, _row_request_id text, _row_kind text, _row_type text, _row_writer text, _row_fingerprint text, _row_meta text, _row_trace text, _row_answer text, _row_events text)
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_indexscan TO 'on'
    SET enable_sort TO 'false'
    SET enable_mergejoin TO 'off'
    SET enable_nestloop TO 'true'
    SET enable_hashjoin TO 'false'
    AS $$
DECLARE _ignored text; _type_key integer := (SELECT type_key FROM "shop".wow_log_types
    WHERE service = _service AND context = _context AND aggregate = _aggregate);
BEGIN
  _ignored := pg_catalog.set_config('lock_timeout', _lock_timeout, true);
  IF pg_is_in_recovery() THEN RAISE read_only_sql_transaction USING MESSAGE = 'this server is a replica'; END IF;
  FOR _row_page, _row_partition_offset, _row_position, _row_version, _row_time_ms, _row_revision, _row_request_id, _row_kind, _row_type, _row_writer, _row_fingerprint, _row_meta, _row_trace, _row_answer, _row_events IN
    SELECT (0)::text, (partition_offset)::text, (position)::text, (version)::text, (time_ms)::text, (revision)::text, (request_id)::text, (kind)::text, (type)::text, (writer)::text, (fingerprint)::text, (meta)::text, (trace)::text, (answer)::text, (events)::text FROM "shop".wow_log AS log
    WHERE type_key = _type_key AND id = _id AND position > _after ORDER BY log.position LIMIT _max_rows
  LOOP
    _max_rows := _max_rows - 1;
    _max_bytes := _max_bytes - (coalesce(octet_length(_row_events), 0) + coalesce(octet_length(_row_answer), 0) + coalesce(octet_length(_row_meta), 0) + 32);
    IF _max_rows <= 0 OR _max_bytes <= 0 THEN
      _spent := 'spent';
      RETURN NEXT;
      RETURN;
    END IF;
    RETURN NEXT;
  END LOOP;
END$$;


--
-- Name: wow_log_read_partitions(text, text, text, integer[], bigint[], bigint, bigint); Type: FUNCTION; Schema: shop; Owner: -
--

CREATE FUNCTION shop.wow_log_read_partitions(_lock_timeout text, _service text, _context text, _partitions integer[], _after bigint[], _max_rows bigint, _max_bytes bigint) RETURNS TABLE(_spent text, _row_page text, _row_partition_offset text, _row_position text, _row_version text, _row_time_ms text, _row_revision text, _row_request_id text, _row_kind text, _row_type text, _row_writer text, _row_fingerprint text, _row_meta text, _row_trace text, _row_answer text, _row_events text, _row_aggregate text, _row_id text)
    LANGUAGE plpgsql STABLE
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_indexscan TO 'on'
    SET enable_sort TO 'false'
    SET enable_mergejoin TO 'off'
    SET enable_nestloop TO 'true'
    SET enable_hashjoin TO 'false'
    AS $$
DECLARE _ignored text; _context_key integer; _type_key integer; _name text; _names text[];
BEGIN
  _ignored := pg_catalog.set_config('lock_timeout', _lock_timeout, true);
  IF pg_is_in_recovery() THEN RAISE read_only_sql_transaction USING MESSAGE = 'this server is a replica'; END IF;
  FOR _context_key, _type_key, _name IN
    SELECT context_key, type_key, aggregate FROM "shop".wow_log_types WHERE service = _service AND context = _context
  LOOP
    _names[_type_key] := _name;
  END LOOP;
  FOR _n IN 1..cardinality(_partitions) LOOP
  FOR _row_page, _row_partition_offset, _row_position, _row_version, _row_time_ms, _row_revision, _row_request_id, _row_kind, _row_type, _row_writer, _row_fingerprint, _row_meta, _row_trace, _row_answer, _row_events, _row_aggregate, _row_id IN
    SELECT (_n - 1)::text, (partition_offset)::text, (position)::text, (version)::text, (time_ms)::text, (revision)::text, (request_id)::text, (kind)::text, (type)::text, (writer)::text, (fingerprint)::text, (meta)::text, (trace)::text, (answer)::text, (events)::text, _names[type_key], id FROM "shop".wow_log AS log
    WHERE context_key = _context_key AND partition = _partitions[_n] AND partition_offset > _after[_n] ORDER BY log.partition_offset LIMIT _max_rows
  LOOP
    _max_rows := _max_rows - 1;
    _max_bytes := _max_bytes - (coalesce(octet_length(_row_events), 0) + coalesce(octet_length(_row_answer), 0) + coalesce(octet_length(_row_meta), 0) + 32);
    IF _max_rows <= 0 OR _max_bytes <= 0 THEN
      _spent := 'spent';
      RETURN NEXT;
      RETURN;
    END IF;
    RETURN NEXT;
  END LOOP;
  END LOOP;
END$$;


--
-- Name: wow_log_read_progress(text, text, text, text, text, integer[], text[]); Type: FUNCTION; Schema: shop; Owner: -
--

CREATE FUNCTION shop.wow_log_read_progress(_lock_timeout text, _service text, _context text, _aggregate text, _name text, _partitions integer[], _ids text[]) RETURNS SETOF text
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_indexscan TO 'on'
    SET enable_sort TO 'true'
    SET enable_mergejoin TO 'off'
    SET enable_nestloop TO 'true'
    SET enable_hashjoin TO 'false'
    AS $$
DECLARE _ignored text; _key integer; 
BEGIN
  _ignored := pg_catalog.set_config('lock_timeout', _lock_timeout, true);
  IF pg_is_in_recovery() THEN RAISE read_only_sql_transaction USING MESSAGE = 'this server is a replica'; END IF;
  SELECT subscription_key FROM "shop".wow_log_subscriptions
  WHERE service = _service AND context = _context AND aggregate = _aggregate AND name = _name INTO _key;
  IF _partitions IS NULL THEN
    _partitions := ARRAY(SELECT partition FROM "shop".wow_log_checkpoints WHERE subscription_key = _key);
  END IF;
  RETURN QUERY SELECT json_build_object(
    'checkpoints', ARRAY(
      SELECT json_build_object('partition', partition, 'offset', partition_offset, 'stamp', stamp,
        'lastOffset', coalesce((SELECT last_offset FROM "shop".wow_log_partitions AS counter
    WHERE counter.partition = stored.partition AND context_key = (
      SELECT context_key FROM "shop".wow_log_types WHERE service = _service AND context = _context LIMIT 1
    )), 0))
      FROM "shop".wow_log_checkpoints AS stored WHERE subscription_key = _key AND partition = ANY (_partitions)),
    'setAside', CASE WHEN _ids IS NULL THEN ARRAY(
    SELECT json_build_object(
      'partition', partition, 'id', id, 'position', position, 'attempts', attempts, 'parked', parked, 'error', error
    ) FROM "shop".wow_log_set_aside WHERE subscription_key = _key AND true AND partition = ANY (_partitions)) ELSE ARRAY(
    SELECT json_build_object(
      'partition', partition, 'id', id, 'position', position, 'attempts', attempts, 'parked', parked, 'error', error
    ) FROM "shop".wow_log_set_aside WHERE subscription_key = _key AND id = ANY (_ids) AND partition = ANY (_partitions)) END
  )::text;
END$$;


--
-- Name: wow_log_refuse_commit(); Type: FUNCTION; Schema: shop; Owner: -
--

CREATE FUNCTION shop.wow_log_refuse_commit() RETURNS void
    LANGUAGE plpgsql
    AS $_$BEGIN RAISE EXCEPTION USING MESSAGE = $wow0$The callback must not run COMMIT or ROLLBACK: the store ends its transaction$wow0$; END$_$;


--
-- Name: wow_log_register(text, text, text); Type: FUNCTION; Schema: shop; Owner: -
--

CREATE FUNCTION shop.wow_log_register(_service text, _context text, _aggregate text, OUT _type_key integer, OUT _context_key integer) RETURNS record
    LANGUAGE plpgsql
    AS $$
BEGIN
  LOCK TABLE "shop".wow_log_types IN SHARE ROW EXCLUSIVE MODE;
  INSERT INTO "shop".wow_log_types
  SELECT _service, _context, _aggregate, coalesce(max(type_key), 0) + 1,
    coalesce(max(context_key) FILTER (WHERE service = _service AND context = _context), max(type_key) + 1, 1)
  FROM "shop".wow_log_types ON CONFLICT DO NOTHING;
  SELECT type_key, context_key INTO _type_key, _context_key FROM "shop".wow_log_types
  WHERE service = _service AND context = _context AND aggregate = _aggregate;
END$$;


--
-- Name: wow_log_resume(text, text, text, text, text, text, text); Type: PROCEDURE; Schema: shop; Owner: -
--

CREATE PROCEDURE shop.wow_log_resume(IN _lock_timeout text, IN _service text, IN _context text, IN _aggregate text, IN _name text, IN _id text, INOUT _result text)
    LANGUAGE plpgsql
    AS $$
DECLARE _ignored text; 
BEGIN
  IF pg_catalog.current_setting('transaction_isolation') <> 'read committed' THEN
    COMMIT;
    SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
  END IF;
  IF pg_catalog.current_setting('synchronous_commit') = 'off' THEN SET LOCAL synchronous_commit = on; END IF;
  _ignored := pg_catalog.set_config('lock_timeout', _lock_timeout, true);
  _result := "shop".wow_log_resume_work(_lock_timeout, _service, _context, _aggregate, _name, _id);
  COMMIT;
END$$;


--
-- Name: wow_log_resume_work(text, text, text, text, text, text); Type: FUNCTION; Schema: shop; Owner: -
--

CREATE FUNCTION shop.wow_log_resume_work(_lock_timeout text, _service text, _context text, _aggregate text, _name text, _id text) RETURNS text
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_indexscan TO 'on'
    SET enable_sort TO 'true'
    SET enable_mergejoin TO 'off'
    SET enable_nestloop TO 'true'
    SET enable_hashjoin TO 'false'
    AS $$
DECLARE _ignored text; _key integer; _partitions integer[]; _count integer;
BEGIN
  SELECT subscription_key FROM "shop".wow_log_subscriptions
  WHERE service = _service AND context = _context AND aggregate = _aggregate AND name = _name INTO _key;
  _partitions := ARRAY(SELECT DISTINCT partition FROM "shop".wow_log_set_aside WHERE subscription_key = _key AND parked AND (_id IS NULL OR id = _id));
  _partitions := ARRAY(SELECT partition FROM "shop".wow_log_checkpoints
    WHERE subscription_key = _key AND partition = ANY (_partitions) ORDER BY partition FOR NO KEY UPDATE);
  WITH resumed AS (
    UPDATE "shop".wow_log_set_aside SET parked = false, attempts = 0
    WHERE subscription_key = _key AND parked AND (_id IS NULL OR id = _id) AND partition = ANY (_partitions) RETURNING partition
  ) SELECT count(*), array_agg(DISTINCT partition) INTO _count, _partitions FROM resumed;
  UPDATE "shop".wow_log_checkpoints SET stamp = stamp + 1 WHERE subscription_key = _key AND partition = ANY (_partitions);
  RETURN _count::text;
END$$;


--
-- Name: wow_log_rewind(text, text, text, text, text, text); Type: PROCEDURE; Schema: shop; Owner: -
--

CREATE PROCEDURE shop.wow_log_rewind(IN _lock_timeout text, IN _service text, IN _context text, IN _aggregate text, IN _name text, INOUT _result text)
    LANGUAGE plpgsql
    AS $$
DECLARE _ignored text; 
BEGIN
  IF pg_catalog.current_setting('transaction_isolation') <> 'read committed' THEN
    COMMIT;
    SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
  END IF;
  IF pg_catalog.current_setting('synchronous_commit') = 'off' THEN SET LOCAL synchronous_commit = on; END IF;
  _ignored := pg_catalog.set_config('lock_timeout', _lock_timeout, true);
  _result := "shop".wow_log_rewind_work(_lock_timeout, _service, _context, _aggregate, _name);
  COMMIT;
END$$;


--
-- Name: wow_log_rewind_work(text, text, text, text, text); Type: FUNCTION; Schema: shop; Owner: -
--

CREATE FUNCTION shop.wow_log_rewind_work(_lock_timeout text, _service text, _context text, _aggregate text, _name text) RETURNS text
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_indexscan TO 'on'
    SET enable_sort TO 'true'
    SET enable_mergejoin TO 'off'
    SET enable_nestloop TO 'true'
    SET enable_hashjoin TO 'false'
    AS $$
DECLARE _ignored text; _key integer; 
BEGIN
  SELECT subscription_key FROM "shop".wow_log_subscriptions
  WHERE service = _service AND context = _context AND aggregate = _aggregate AND name = _name INTO _key;
  PERFORM ARRAY(SELECT partition FROM "shop".wow_log_checkpoints
    WHERE subscription_key = _key AND true ORDER BY partition FOR NO KEY UPDATE);
  UPDATE "shop".wow_log_checkpoints SET partition_offset = 0, stamp = stamp + 1 WHERE subscription_key = _key;
  DELETE FROM "shop".wow_log_set_aside WHERE subscription_key = _key;
  RETURN 'true';
END$$;


--
-- Name: wow_log_save_snapshot(text, text, text, text, text, text, bigint, bigint, text, text); Type: PROCEDURE; Schema: shop; Owner: -
--

CREATE PROCEDURE shop.wow_log_save_snapshot(IN _lock_timeout text, IN _service text, IN _context text, IN _aggregate text, IN _id text, IN _tag text, IN _position bigint, IN _version bigint, IN _state text, INOUT _result text)
    LANGUAGE plpgsql
    AS $$
DECLARE _ignored text; 
BEGIN
  IF pg_catalog.current_setting('transaction_isolation') <> 'read committed' THEN
    COMMIT;
    SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
  END IF;
  IF pg_catalog.current_setting('synchronous_commit') = 'off' THEN SET LOCAL synchronous_commit = on; END IF;
  _ignored := pg_catalog.set_config('lock_timeout', _lock_timeout, true);
  _result := "shop".wow_log_save_snapshot_work(_lock_timeout, _service, _context, _aggregate, _id, _tag, _position, _version, _state);
  COMMIT;
END$$;


--
-- Name: wow_log_save_snapshot_work(text, text, text, text, text, text, bigint, bigint, text); Type: FUNCTION; Schema: shop; Owner: -
--

CREATE FUNCTION shop.wow_log_save_snapshot_work(_lock_timeout text, _service text, _context text, _aggregate text, _id text, _tag text, _position bigint, _version bigint, _state text) RETURNS text
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_indexscan TO 'on'
    SET enable_sort TO 'true'
    SET enable_mergejoin TO 'off'
    SET enable_nestloop TO 'true'
    SET enable_hashjoin TO 'false'
    AS $$
DECLARE _ignored text; 
BEGIN
  PERFORM pg_advisory_xact_lock_shared(2003793765, number)
  FROM unnest(ARRAY(SELECT DISTINCT hashtext(id) & 63 FROM (SELECT _id) AS guarded (id) ORDER BY 1)) AS number;
  IF "shop".wow_log_is_erased(_lock_timeout, _service, _context, _aggregate, _id) THEN RETURN NULL; END IF;
  INSERT INTO "shop".wow_log_snapshots AS stored (type_key, id, tag, position, version, state)
  SELECT type_key, _id, _tag, _position, _version, _state FROM "shop".wow_log_types
  WHERE service = _service AND context = _context AND aggregate = _aggregate
  ON CONFLICT (type_key, id) DO UPDATE SET tag = _tag, position = _position, version = _version, state = _state
  WHERE stored.tag <> _tag OR stored.position < _position;
  RETURN NULL;
END$$;


--
-- Name: wow_log_subscribe(text, text, text, text, text, integer, text, text); Type: PROCEDURE; Schema: shop; Owner: -
--

CREATE PROCEDURE shop.wow_log_subscribe(IN _lock_timeout text, IN _service text, IN _context text, IN _aggregate text, IN _name text, IN _count integer, IN _from text, INOUT _result text)
    LANGUAGE plpgsql
    AS $$
DECLARE _ignored text; 
BEGIN
  IF pg_catalog.current_setting('transaction_isolation') <> 'read committed' THEN
    COMMIT;
    SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
  END IF;
  IF pg_catalog.current_setting('synchronous_commit') = 'off' THEN SET LOCAL synchronous_commit = on; END IF;
  _ignored := pg_catalog.set_config('lock_timeout', _lock_timeout, true);
  _result := "shop".wow_log_subscribe_work(_lock_timeout, _service, _context, _aggregate, _name, _count, _from);
  COMMIT;
END$$;


--
-- Name: wow_log_subscribe_work(text, text, text, text, text, integer, text); Type: FUNCTION; Schema: shop; Owner: -
--

CREATE FUNCTION shop.wow_log_subscribe_work(_lock_timeout text, _service text, _context text, _aggregate text, _name text, _count integer, _from text) RETURNS text
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_indexscan TO 'on'
    SET enable_sort TO 'true'
    SET enable_mergejoin TO 'off'
    SET enable_nestloop TO 'true'
    SET enable_hashjoin TO 'false'
    AS $$
DECLARE _ignored text; _key integer; 
BEGIN
  SELECT subscription_key FROM "shop".wow_log_subscriptions
  WHERE service = _service AND context = _context AND aggregate = _aggregate AND name = _name INTO _key;
  IF _key IS NULL THEN
    INSERT INTO "shop".wow_log_subscriptions VALUES (_service, _context, _aggregate, _name)
    ON CONFLICT DO NOTHING;
  SELECT subscription_key FROM "shop".wow_log_subscriptions
  WHERE service = _service AND context = _context AND aggregate = _aggregate AND name = _name INTO _key;
  END IF;
  INSERT INTO "shop".wow_log_checkpoints
  SELECT _key, n, CASE _from WHEN 'now' THEN coalesce((SELECT last_offset FROM "shop".wow_log_partitions AS counter
    WHERE counter.partition = n AND context_key = (
      SELECT context_key FROM "shop".wow_log_types WHERE service = _service AND context = _context LIMIT 1
    )), 0) ELSE 0 END, 0
  FROM generate_series(0, _count - 1) AS n
  WHERE n NOT IN (SELECT partition FROM "shop".wow_log_checkpoints WHERE subscription_key = _key)
  ORDER BY n ON CONFLICT DO NOTHING;
  RETURN NULL;
END$$;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: wow_lease_format; Type: TABLE; Schema: shop; Owner: -
--

CREATE TABLE shop.wow_lease_format (
    version integer NOT NULL
);


--
-- Name: wow_lease_members; Type: TABLE; Schema: shop; Owner: -
--

CREATE TABLE shop.wow_lease_members (
    service text NOT NULL COLLATE pg_catalog."C",
    node text NOT NULL COLLATE pg_catalog."C",
    expires_at timestamp with time zone NOT NULL,
    member text NOT NULL
)
WITH (fillfactor='40', vacuum_truncate='false');


--
-- Name: wow_lease_services; Type: TABLE; Schema: shop; Owner: -
--

CREATE TABLE shop.wow_lease_services (
    service text NOT NULL COLLATE pg_catalog."C",
    partitions integer NOT NULL
);


--
-- Name: wow_leases; Type: TABLE; Schema: shop; Owner: -
--

CREATE TABLE shop.wow_leases (
    service text NOT NULL COLLATE pg_catalog."C",
    context text NOT NULL COLLATE pg_catalog."C",
    partition integer NOT NULL,
    epoch bigint NOT NULL,
    node text COLLATE pg_catalog."C",
    expires_at timestamp with time zone NOT NULL
)
WITH (fillfactor='40', vacuum_truncate='false');


--
-- Name: wow_log; Type: TABLE; Schema: shop; Owner: -
--

CREATE TABLE shop.wow_log (
    partition_offset bigint NOT NULL,
    "position" bigint NOT NULL,
    version bigint NOT NULL,
    time_ms bigint NOT NULL,
    revision bigint NOT NULL,
    context_key integer NOT NULL,
    partition integer NOT NULL,
    type_key integer NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    request_id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL,
    type text NOT NULL,
    writer text NOT NULL,
    fingerprint text,
    meta text,
    trace text,
    answer text,
    events text
)
WITH (vacuum_truncate='false');


--
-- Name: wow_log_checkpoints; Type: TABLE; Schema: shop; Owner: -
--

CREATE TABLE shop.wow_log_checkpoints (
    subscription_key integer NOT NULL,
    partition integer NOT NULL,
    partition_offset bigint NOT NULL,
    stamp bigint NOT NULL
)
WITH (fillfactor='20', vacuum_truncate='false');


--
-- Name: wow_log_format; Type: TABLE; Schema: shop; Owner: -
--

CREATE TABLE shop.wow_log_format (
    version integer NOT NULL
);


--
-- Name: wow_log_partitions; Type: TABLE; Schema: shop; Owner: -
--

CREATE TABLE shop.wow_log_partitions (
    context_key integer NOT NULL,
    partition integer NOT NULL,
    last_offset bigint NOT NULL
)
WITH (fillfactor='20', vacuum_truncate='false');


--
-- Name: wow_log_set_aside; Type: TABLE; Schema: shop; Owner: -
--

CREATE TABLE shop.wow_log_set_aside (
    "position" bigint NOT NULL,
    subscription_key integer NOT NULL,
    partition integer NOT NULL,
    attempts integer NOT NULL,
    parked boolean NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    error text
)
WITH (vacuum_truncate='false');


--
-- Name: wow_log_snapshots; Type: TABLE; Schema: shop; Owner: -
--

CREATE TABLE shop.wow_log_snapshots (
    "position" bigint NOT NULL,
    version bigint NOT NULL,
    type_key integer NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    tag text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL
);


--
-- Name: wow_log_subscriptions; Type: TABLE; Schema: shop; Owner: -
--

CREATE TABLE shop.wow_log_subscriptions (
    service text NOT NULL COLLATE pg_catalog."C",
    context text NOT NULL COLLATE pg_catalog."C",
    aggregate text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    subscription_key integer NOT NULL
);


--
-- Name: wow_log_subscriptions_subscription_key_seq; Type: SEQUENCE; Schema: shop; Owner: -
--

ALTER TABLE shop.wow_log_subscriptions ALTER COLUMN subscription_key ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME shop.wow_log_subscriptions_subscription_key_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: wow_log_types; Type: TABLE; Schema: shop; Owner: -
--

CREATE TABLE shop.wow_log_types (
    service text NOT NULL COLLATE pg_catalog."C",
    context text NOT NULL COLLATE pg_catalog."C",
    aggregate text NOT NULL COLLATE pg_catalog."C",
    type_key integer NOT NULL,
    context_key integer NOT NULL
);


--
-- Data for Name: wow_lease_format; Type: TABLE DATA; Schema: shop; Owner: -
--

INSERT INTO shop.wow_lease_format VALUES
	(1);


--
-- Data for Name: wow_lease_members; Type: TABLE DATA; Schema: shop; Owner: -
--



--
-- Data for Name: wow_lease_services; Type: TABLE DATA; Schema: shop; Owner: -
--

INSERT INTO shop.wow_lease_services VALUES
	('shop', 8);


--
-- Data for Name: wow_leases; Type: TABLE DATA; Schema: shop; Owner: -
--

INSERT INTO shop.wow_leases VALUES
	('shop', 'bank', 0, 2, NULL, '2027-01-02 09:33:28.238314+00'),
	('shop', 'bank', 1, 2, NULL, '2027-01-02 09:33:28.238325+00'),
	('shop', 'bank', 2, 2, NULL, '2027-01-02 09:33:28.238329+00'),
	('shop', 'bank', 3, 2, NULL, '2027-01-02 09:33:28.238332+00'),
	('shop', 'bank', 4, 2, NULL, '2027-01-02 09:33:28.238334+00'),
	('shop', 'bank', 5, 2, NULL, '2027-01-02 09:33:28.238337+00'),
	('shop', 'bank', 6, 2, NULL, '2027-01-02 09:33:28.23834+00'),
	('shop', 'bank', 7, 2, NULL, '2027-01-02 09:33:28.238343+00'),
	('shop', 'desk', 0, 2, NULL, '2027-01-02 09:33:28.266709+00'),
	('shop', 'desk', 1, 2, NULL, '2027-01-02 09:33:28.266721+00'),
	('shop', 'desk', 2, 2, NULL, '2027-01-02 09:33:28.266724+00'),
	('shop', 'desk', 3, 2, NULL, '2027-01-02 09:33:28.266727+00'),
	('shop', 'desk', 4, 2, NULL, '2027-01-02 09:33:28.26673+00'),
	('shop', 'desk', 5, 2, NULL, '2027-01-02 09:33:28.266732+00'),
	('shop', 'desk', 6, 2, NULL, '2027-01-02 09:33:28.266735+00'),
	('shop', 'desk', 7, 2, NULL, '2027-01-02 09:33:28.266737+00');


--
-- Data for Name: wow_log; Type: TABLE DATA; Schema: shop; Owner: -
--

INSERT INTO shop.wow_log VALUES
	(1, 1, 1, 1798882403790, 1, 1, 7, 1, 'ada', 'a1', 'command', 'deposit', '6jj9og639ubi4qri', 'kEmAb1uIpUHsM3LRNqaszK', '{"by":"teller"}', NULL, '{"status":"committed"}', '[{"type":"deposited","data":{"euros":5}}]'),
	(2, 2, 2, 1798882403874, 2, 1, 7, 1, 'ada', 'a2', 'command', 'credit', 'qg1bqnn6vfir9g70', 'xzeRH0POm3V-W1WIH-lmwa@2', NULL, NULL, '{"status":"committed","value":550}', '[{"type":"credited","data":{"cents":50}}]'),
	(3, 3, 2, 1798882403876, 2, 1, 7, 1, 'ada', 'a3', 'command', 'debit', 'qg1bqnn6vfir9g70', '2j4stHFZX-wSwU4b2IH3d6@2', NULL, NULL, '{"status":"rejected","code":"too-poor","message":"Not enough","details":{"has":550}}', NULL),
	(4, 4, 3, 1798882403877, 2, 1, 7, 1, 'ada', 'a4', 'command', 'debit', 'qg1bqnn6vfir9g70', 'PDYZnkUUEPNG7pqHS8uKsu@2', NULL, NULL, '{"status":"committed"}', '[{"type":"debited","data":{"cents":100}},{"type":"debited","data":{"cents":1}}]'),
	(5, 5, 3, 1798882403878, 2, 1, 7, 1, 'ada', 'a5', 'command', 'audit', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC@2', NULL, NULL, '{"status":"committed","value":{"now":1798882403878}}', NULL),
	(1, 1, 1, 1798882403881, 1, 1, 4, 2, 'm', 't1', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(2, 2, 2, 1798882403882, 1, 1, 4, 2, 'm', 't2', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(3, 3, 3, 1798882403886, 1, 1, 4, 2, 'm', 't3', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(4, 4, 4, 1798882403887, 1, 1, 4, 2, 'm', 't4', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(5, 5, 5, 1798882403888, 1, 1, 4, 2, 'm', 't5', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(6, 6, 6, 1798882403889, 1, 1, 4, 2, 'm', 't6', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(7, 7, 7, 1798882403890, 1, 1, 4, 2, 'm', 't7', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(8, 8, 8, 1798882403890, 1, 1, 4, 2, 'm', 't8', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(9, 9, 9, 1798882403891, 1, 1, 4, 2, 'm', 't9', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(10, 10, 10, 1798882403891, 1, 1, 4, 2, 'm', 't10', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(11, 11, 11, 1798882403892, 1, 1, 4, 2, 'm', 't11', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(12, 12, 12, 1798882403892, 1, 1, 4, 2, 'm', 't12', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(13, 13, 13, 1798882403893, 1, 1, 4, 2, 'm', 't13', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(14, 14, 14, 1798882403894, 1, 1, 4, 2, 'm', 't14', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(15, 15, 15, 1798882403895, 1, 1, 4, 2, 'm', 't15', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(16, 16, 16, 1798882403896, 1, 1, 4, 2, 'm', 't16', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(17, 17, 17, 1798882403897, 1, 1, 4, 2, 'm', 't17', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(18, 18, 18, 1798882403898, 1, 1, 4, 2, 'm', 't18', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(19, 19, 19, 1798882403898, 1, 1, 4, 2, 'm', 't19', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(20, 20, 20, 1798882403899, 1, 1, 4, 2, 'm', 't20', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(21, 21, 21, 1798882403900, 1, 1, 4, 2, 'm', 't21', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(22, 22, 22, 1798882403900, 1, 1, 4, 2, 'm', 't22', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(23, 23, 23, 1798882403901, 1, 1, 4, 2, 'm', 't23', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(24, 24, 24, 1798882403902, 1, 1, 4, 2, 'm', 't24', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(25, 25, 25, 1798882403903, 1, 1, 4, 2, 'm', 't25', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(26, 26, 26, 1798882403904, 1, 1, 4, 2, 'm', 't26', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(27, 27, 27, 1798882403904, 1, 1, 4, 2, 'm', 't27', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(28, 28, 28, 1798882403905, 1, 1, 4, 2, 'm', 't28', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(29, 29, 29, 1798882403905, 1, 1, 4, 2, 'm', 't29', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(30, 30, 30, 1798882403906, 1, 1, 4, 2, 'm', 't30', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(31, 31, 31, 1798882403907, 1, 1, 4, 2, 'm', 't31', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(32, 32, 32, 1798882403908, 1, 1, 4, 2, 'm', 't32', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(33, 33, 33, 1798882403908, 1, 1, 4, 2, 'm', 't33', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(34, 34, 34, 1798882403909, 1, 1, 4, 2, 'm', 't34', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(35, 35, 35, 1798882403909, 1, 1, 4, 2, 'm', 't35', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(36, 36, 36, 1798882403910, 1, 1, 4, 2, 'm', 't36', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(37, 37, 37, 1798882403911, 1, 1, 4, 2, 'm', 't37', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(38, 38, 38, 1798882403911, 1, 1, 4, 2, 'm', 't38', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(39, 39, 39, 1798882403912, 1, 1, 4, 2, 'm', 't39', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(40, 40, 40, 1798882403912, 1, 1, 4, 2, 'm', 't40', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(41, 41, 41, 1798882403913, 1, 1, 4, 2, 'm', 't41', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(42, 42, 42, 1798882403914, 1, 1, 4, 2, 'm', 't42', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(43, 43, 43, 1798882403914, 1, 1, 4, 2, 'm', 't43', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(44, 44, 44, 1798882403915, 1, 1, 4, 2, 'm', 't44', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(45, 45, 45, 1798882403916, 1, 1, 4, 2, 'm', 't45', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(46, 46, 46, 1798882403917, 1, 1, 4, 2, 'm', 't46', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(47, 47, 47, 1798882403917, 1, 1, 4, 2, 'm', 't47', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(48, 48, 48, 1798882403918, 1, 1, 4, 2, 'm', 't48', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(49, 49, 49, 1798882403919, 1, 1, 4, 2, 'm', 't49', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(50, 50, 50, 1798882403920, 1, 1, 4, 2, 'm', 't50', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(51, 51, 51, 1798882403920, 1, 1, 4, 2, 'm', 't51', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(52, 52, 52, 1798882403921, 1, 1, 4, 2, 'm', 't52', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(53, 53, 53, 1798882403921, 1, 1, 4, 2, 'm', 't53', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(54, 54, 54, 1798882403922, 1, 1, 4, 2, 'm', 't54', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(55, 55, 55, 1798882403922, 1, 1, 4, 2, 'm', 't55', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(56, 56, 56, 1798882403922, 1, 1, 4, 2, 'm', 't56', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(57, 57, 57, 1798882403923, 1, 1, 4, 2, 'm', 't57', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(58, 58, 58, 1798882403924, 1, 1, 4, 2, 'm', 't58', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(59, 59, 59, 1798882403925, 1, 1, 4, 2, 'm', 't59', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(60, 60, 60, 1798882403925, 1, 1, 4, 2, 'm', 't60', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(61, 61, 61, 1798882403925, 1, 1, 4, 2, 'm', 't61', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(62, 62, 62, 1798882403926, 1, 1, 4, 2, 'm', 't62', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(63, 63, 63, 1798882403927, 1, 1, 4, 2, 'm', 't63', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(64, 64, 64, 1798882403927, 1, 1, 4, 2, 'm', 't64', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(65, 65, 65, 1798882403929, 1, 1, 4, 2, 'm', 't65', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(66, 66, 66, 1798882403930, 1, 1, 4, 2, 'm', 't66', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(67, 67, 67, 1798882403930, 1, 1, 4, 2, 'm', 't67', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(68, 68, 68, 1798882403931, 1, 1, 4, 2, 'm', 't68', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(69, 69, 69, 1798882403931, 1, 1, 4, 2, 'm', 't69', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(70, 70, 70, 1798882403932, 1, 1, 4, 2, 'm', 't70', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(71, 71, 71, 1798882403933, 1, 1, 4, 2, 'm', 't71', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(72, 72, 72, 1798882403933, 1, 1, 4, 2, 'm', 't72', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(73, 73, 73, 1798882403934, 1, 1, 4, 2, 'm', 't73', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(74, 74, 74, 1798882403934, 1, 1, 4, 2, 'm', 't74', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(75, 75, 75, 1798882403935, 1, 1, 4, 2, 'm', 't75', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(76, 76, 76, 1798882403936, 1, 1, 4, 2, 'm', 't76', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(77, 77, 77, 1798882403936, 1, 1, 4, 2, 'm', 't77', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(78, 78, 78, 1798882403937, 1, 1, 4, 2, 'm', 't78', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(79, 79, 79, 1798882403937, 1, 1, 4, 2, 'm', 't79', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(80, 80, 80, 1798882403937, 1, 1, 4, 2, 'm', 't80', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(81, 81, 81, 1798882403938, 1, 1, 4, 2, 'm', 't81', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(82, 82, 82, 1798882403938, 1, 1, 4, 2, 'm', 't82', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(83, 83, 83, 1798882403939, 1, 1, 4, 2, 'm', 't83', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(84, 84, 84, 1798882403940, 1, 1, 4, 2, 'm', 't84', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(85, 85, 85, 1798882403940, 1, 1, 4, 2, 'm', 't85', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(86, 86, 86, 1798882403940, 1, 1, 4, 2, 'm', 't86', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(87, 87, 87, 1798882403941, 1, 1, 4, 2, 'm', 't87', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(88, 88, 88, 1798882403941, 1, 1, 4, 2, 'm', 't88', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(89, 89, 89, 1798882403942, 1, 1, 4, 2, 'm', 't89', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(90, 90, 90, 1798882403942, 1, 1, 4, 2, 'm', 't90', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(91, 91, 91, 1798882403942, 1, 1, 4, 2, 'm', 't91', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(92, 92, 92, 1798882403944, 1, 1, 4, 2, 'm', 't92', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(93, 93, 93, 1798882403944, 1, 1, 4, 2, 'm', 't93', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(94, 94, 94, 1798882403945, 1, 1, 4, 2, 'm', 't94', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(95, 95, 95, 1798882403945, 1, 1, 4, 2, 'm', 't95', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(96, 96, 96, 1798882403945, 1, 1, 4, 2, 'm', 't96', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(97, 97, 97, 1798882403947, 1, 1, 4, 2, 'm', 't97', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(98, 98, 98, 1798882403948, 1, 1, 4, 2, 'm', 't98', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(99, 99, 99, 1798882403948, 1, 1, 4, 2, 'm', 't99', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(100, 100, 100, 1798882403948, 1, 1, 4, 2, 'm', 't100', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(101, 101, 101, 1798882403949, 1, 1, 4, 2, 'm', 't101', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(102, 102, 102, 1798882403949, 1, 1, 4, 2, 'm', 't102', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(103, 103, 103, 1798882403949, 1, 1, 4, 2, 'm', 't103', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(104, 104, 104, 1798882403950, 1, 1, 4, 2, 'm', 't104', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(105, 105, 105, 1798882403950, 1, 1, 4, 2, 'm', 't105', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(106, 106, 106, 1798882403950, 1, 1, 4, 2, 'm', 't106', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(107, 107, 107, 1798882403951, 1, 1, 4, 2, 'm', 't107', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(108, 108, 108, 1798882403951, 1, 1, 4, 2, 'm', 't108', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(109, 109, 109, 1798882403951, 1, 1, 4, 2, 'm', 't109', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(110, 110, 110, 1798882403952, 1, 1, 4, 2, 'm', 't110', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(111, 111, 111, 1798882403952, 1, 1, 4, 2, 'm', 't111', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(112, 112, 112, 1798882403953, 1, 1, 4, 2, 'm', 't112', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(113, 113, 113, 1798882403953, 1, 1, 4, 2, 'm', 't113', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(114, 114, 114, 1798882403954, 1, 1, 4, 2, 'm', 't114', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(115, 115, 115, 1798882403954, 1, 1, 4, 2, 'm', 't115', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(116, 116, 116, 1798882403955, 1, 1, 4, 2, 'm', 't116', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(117, 117, 117, 1798882403955, 1, 1, 4, 2, 'm', 't117', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(118, 118, 118, 1798882403956, 1, 1, 4, 2, 'm', 't118', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(119, 119, 119, 1798882403956, 1, 1, 4, 2, 'm', 't119', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(120, 120, 120, 1798882403956, 1, 1, 4, 2, 'm', 't120', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(121, 121, 121, 1798882403957, 1, 1, 4, 2, 'm', 't121', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(122, 122, 122, 1798882403957, 1, 1, 4, 2, 'm', 't122', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(123, 123, 123, 1798882403957, 1, 1, 4, 2, 'm', 't123', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(124, 124, 124, 1798882403958, 1, 1, 4, 2, 'm', 't124', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(125, 125, 125, 1798882403958, 1, 1, 4, 2, 'm', 't125', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(126, 126, 126, 1798882403959, 1, 1, 4, 2, 'm', 't126', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(127, 127, 127, 1798882403959, 1, 1, 4, 2, 'm', 't127', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(128, 128, 128, 1798882403960, 1, 1, 4, 2, 'm', 't128', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(129, 129, 129, 1798882403960, 1, 1, 4, 2, 'm', 't129', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(130, 130, 130, 1798882403960, 1, 1, 4, 2, 'm', 't130', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(131, 131, 131, 1798882403961, 1, 1, 4, 2, 'm', 't131', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(132, 132, 132, 1798882403961, 1, 1, 4, 2, 'm', 't132', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(133, 133, 133, 1798882403962, 1, 1, 4, 2, 'm', 't133', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(134, 134, 134, 1798882403963, 1, 1, 4, 2, 'm', 't134', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(135, 135, 135, 1798882403963, 1, 1, 4, 2, 'm', 't135', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(136, 136, 136, 1798882403964, 1, 1, 4, 2, 'm', 't136', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(137, 137, 137, 1798882403965, 1, 1, 4, 2, 'm', 't137', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(138, 138, 138, 1798882403965, 1, 1, 4, 2, 'm', 't138', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(139, 139, 139, 1798882403965, 1, 1, 4, 2, 'm', 't139', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(140, 140, 140, 1798882403966, 1, 1, 4, 2, 'm', 't140', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(141, 141, 141, 1798882403966, 1, 1, 4, 2, 'm', 't141', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(142, 142, 142, 1798882403966, 1, 1, 4, 2, 'm', 't142', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(143, 143, 143, 1798882403967, 1, 1, 4, 2, 'm', 't143', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(144, 144, 144, 1798882403967, 1, 1, 4, 2, 'm', 't144', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(145, 145, 145, 1798882403967, 1, 1, 4, 2, 'm', 't145', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(146, 146, 146, 1798882403968, 1, 1, 4, 2, 'm', 't146', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(147, 147, 147, 1798882403968, 1, 1, 4, 2, 'm', 't147', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(148, 148, 148, 1798882403968, 1, 1, 4, 2, 'm', 't148', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(149, 149, 149, 1798882403969, 1, 1, 4, 2, 'm', 't149', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(150, 150, 150, 1798882403969, 1, 1, 4, 2, 'm', 't150', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(151, 151, 151, 1798882403969, 1, 1, 4, 2, 'm', 't151', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(152, 152, 152, 1798882403970, 1, 1, 4, 2, 'm', 't152', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(153, 153, 153, 1798882403970, 1, 1, 4, 2, 'm', 't153', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(154, 154, 154, 1798882403970, 1, 1, 4, 2, 'm', 't154', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(155, 155, 155, 1798882403971, 1, 1, 4, 2, 'm', 't155', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(156, 156, 156, 1798882403971, 1, 1, 4, 2, 'm', 't156', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(157, 157, 157, 1798882403971, 1, 1, 4, 2, 'm', 't157', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(158, 158, 158, 1798882403972, 1, 1, 4, 2, 'm', 't158', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(159, 159, 159, 1798882403973, 1, 1, 4, 2, 'm', 't159', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(160, 160, 160, 1798882403974, 1, 1, 4, 2, 'm', 't160', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(161, 161, 161, 1798882403975, 1, 1, 4, 2, 'm', 't161', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(162, 162, 162, 1798882403976, 1, 1, 4, 2, 'm', 't162', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(163, 163, 163, 1798882403976, 1, 1, 4, 2, 'm', 't163', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(164, 164, 164, 1798882403976, 1, 1, 4, 2, 'm', 't164', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(165, 165, 165, 1798882403977, 1, 1, 4, 2, 'm', 't165', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(166, 166, 166, 1798882403977, 1, 1, 4, 2, 'm', 't166', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(167, 167, 167, 1798882403977, 1, 1, 4, 2, 'm', 't167', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(168, 168, 168, 1798882403978, 1, 1, 4, 2, 'm', 't168', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(169, 169, 169, 1798882403978, 1, 1, 4, 2, 'm', 't169', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(170, 170, 170, 1798882403979, 1, 1, 4, 2, 'm', 't170', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(171, 171, 171, 1798882403980, 1, 1, 4, 2, 'm', 't171', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(172, 172, 172, 1798882403981, 1, 1, 4, 2, 'm', 't172', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(173, 173, 173, 1798882403981, 1, 1, 4, 2, 'm', 't173', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(174, 174, 174, 1798882403982, 1, 1, 4, 2, 'm', 't174', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(175, 175, 175, 1798882403982, 1, 1, 4, 2, 'm', 't175', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(176, 176, 176, 1798882403982, 1, 1, 4, 2, 'm', 't176', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(177, 177, 177, 1798882403983, 1, 1, 4, 2, 'm', 't177', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(178, 178, 178, 1798882403984, 1, 1, 4, 2, 'm', 't178', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(179, 179, 179, 1798882403985, 1, 1, 4, 2, 'm', 't179', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(180, 180, 180, 1798882403985, 1, 1, 4, 2, 'm', 't180', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(181, 181, 181, 1798882403986, 1, 1, 4, 2, 'm', 't181', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(182, 182, 182, 1798882403987, 1, 1, 4, 2, 'm', 't182', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(183, 183, 183, 1798882403987, 1, 1, 4, 2, 'm', 't183', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(184, 184, 184, 1798882403988, 1, 1, 4, 2, 'm', 't184', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(185, 185, 185, 1798882403988, 1, 1, 4, 2, 'm', 't185', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(186, 186, 186, 1798882403989, 1, 1, 4, 2, 'm', 't186', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(187, 187, 187, 1798882403990, 1, 1, 4, 2, 'm', 't187', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(188, 188, 188, 1798882403990, 1, 1, 4, 2, 'm', 't188', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(189, 189, 189, 1798882403991, 1, 1, 4, 2, 'm', 't189', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(190, 190, 190, 1798882403992, 1, 1, 4, 2, 'm', 't190', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(191, 191, 191, 1798882403992, 1, 1, 4, 2, 'm', 't191', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(192, 192, 192, 1798882403992, 1, 1, 4, 2, 'm', 't192', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(193, 193, 193, 1798882403993, 1, 1, 4, 2, 'm', 't193', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(194, 194, 194, 1798882403993, 1, 1, 4, 2, 'm', 't194', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(195, 195, 195, 1798882403994, 1, 1, 4, 2, 'm', 't195', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(196, 196, 196, 1798882403994, 1, 1, 4, 2, 'm', 't196', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(197, 197, 197, 1798882403995, 1, 1, 4, 2, 'm', 't197', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(198, 198, 198, 1798882403995, 1, 1, 4, 2, 'm', 't198', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(199, 199, 199, 1798882403996, 1, 1, 4, 2, 'm', 't199', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(200, 200, 200, 1798882403996, 1, 1, 4, 2, 'm', 't200', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(201, 201, 201, 1798882403996, 1, 1, 4, 2, 'm', 't201', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(202, 202, 202, 1798882403997, 1, 1, 4, 2, 'm', 't202', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(203, 203, 203, 1798882403997, 1, 1, 4, 2, 'm', 't203', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(204, 204, 204, 1798882403998, 1, 1, 4, 2, 'm', 't204', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(205, 205, 205, 1798882403999, 1, 1, 4, 2, 'm', 't205', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(206, 206, 206, 1798882404000, 1, 1, 4, 2, 'm', 't206', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(207, 207, 207, 1798882404001, 1, 1, 4, 2, 'm', 't207', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(208, 208, 208, 1798882404001, 1, 1, 4, 2, 'm', 't208', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(209, 209, 209, 1798882404002, 1, 1, 4, 2, 'm', 't209', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(210, 210, 210, 1798882404002, 1, 1, 4, 2, 'm', 't210', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(211, 211, 211, 1798882404002, 1, 1, 4, 2, 'm', 't211', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(212, 212, 212, 1798882404003, 1, 1, 4, 2, 'm', 't212', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(213, 213, 213, 1798882404003, 1, 1, 4, 2, 'm', 't213', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(214, 214, 214, 1798882404004, 1, 1, 4, 2, 'm', 't214', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(215, 215, 215, 1798882404005, 1, 1, 4, 2, 'm', 't215', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(216, 216, 216, 1798882404005, 1, 1, 4, 2, 'm', 't216', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(217, 217, 217, 1798882404006, 1, 1, 4, 2, 'm', 't217', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(218, 218, 218, 1798882404006, 1, 1, 4, 2, 'm', 't218', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(219, 219, 219, 1798882404006, 1, 1, 4, 2, 'm', 't219', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(220, 220, 220, 1798882404007, 1, 1, 4, 2, 'm', 't220', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(221, 221, 221, 1798882404007, 1, 1, 4, 2, 'm', 't221', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(222, 222, 222, 1798882404008, 1, 1, 4, 2, 'm', 't222', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(223, 223, 223, 1798882404008, 1, 1, 4, 2, 'm', 't223', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(224, 224, 224, 1798882404009, 1, 1, 4, 2, 'm', 't224', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(225, 225, 225, 1798882404009, 1, 1, 4, 2, 'm', 't225', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(226, 226, 226, 1798882404009, 1, 1, 4, 2, 'm', 't226', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(227, 227, 227, 1798882404010, 1, 1, 4, 2, 'm', 't227', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(228, 228, 228, 1798882404015, 1, 1, 4, 2, 'm', 't228', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(229, 229, 229, 1798882404016, 1, 1, 4, 2, 'm', 't229', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(230, 230, 230, 1798882404017, 1, 1, 4, 2, 'm', 't230', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(231, 231, 231, 1798882404018, 1, 1, 4, 2, 'm', 't231', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(232, 232, 232, 1798882404019, 1, 1, 4, 2, 'm', 't232', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(233, 233, 233, 1798882404020, 1, 1, 4, 2, 'm', 't233', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(234, 234, 234, 1798882404021, 1, 1, 4, 2, 'm', 't234', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(235, 235, 235, 1798882404022, 1, 1, 4, 2, 'm', 't235', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(236, 236, 236, 1798882404023, 1, 1, 4, 2, 'm', 't236', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(237, 237, 237, 1798882404023, 1, 1, 4, 2, 'm', 't237', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(238, 238, 238, 1798882404024, 1, 1, 4, 2, 'm', 't238', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(239, 239, 239, 1798882404025, 1, 1, 4, 2, 'm', 't239', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(240, 240, 240, 1798882404026, 1, 1, 4, 2, 'm', 't240', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(241, 241, 241, 1798882404028, 1, 1, 4, 2, 'm', 't241', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(242, 242, 242, 1798882404030, 1, 1, 4, 2, 'm', 't242', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(243, 243, 243, 1798882404030, 1, 1, 4, 2, 'm', 't243', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(244, 244, 244, 1798882404031, 1, 1, 4, 2, 'm', 't244', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(245, 245, 245, 1798882404032, 1, 1, 4, 2, 'm', 't245', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(246, 246, 246, 1798882404032, 1, 1, 4, 2, 'm', 't246', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(247, 247, 247, 1798882404033, 1, 1, 4, 2, 'm', 't247', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(248, 248, 248, 1798882404033, 1, 1, 4, 2, 'm', 't248', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(249, 249, 249, 1798882404034, 1, 1, 4, 2, 'm', 't249', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(250, 250, 250, 1798882404034, 1, 1, 4, 2, 'm', 't250', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(251, 251, 251, 1798882404034, 1, 1, 4, 2, 'm', 't251', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(252, 252, 252, 1798882404035, 1, 1, 4, 2, 'm', 't252', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(253, 253, 253, 1798882404035, 1, 1, 4, 2, 'm', 't253', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(254, 254, 254, 1798882404036, 1, 1, 4, 2, 'm', 't254', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(255, 255, 255, 1798882404037, 1, 1, 4, 2, 'm', 't255', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(256, 256, 256, 1798882404037, 1, 1, 4, 2, 'm', 't256', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(257, 257, 257, 1798882404038, 1, 1, 4, 2, 'm', 't257', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(258, 258, 258, 1798882404038, 1, 1, 4, 2, 'm', 't258', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(259, 259, 259, 1798882404039, 1, 1, 4, 2, 'm', 't259', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(260, 260, 260, 1798882404039, 1, 1, 4, 2, 'm', 't260', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(261, 261, 261, 1798882404039, 1, 1, 4, 2, 'm', 't261', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(262, 262, 262, 1798882404040, 1, 1, 4, 2, 'm', 't262', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(263, 263, 263, 1798882404041, 1, 1, 4, 2, 'm', 't263', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(264, 264, 264, 1798882404041, 1, 1, 4, 2, 'm', 't264', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(265, 265, 265, 1798882404042, 1, 1, 4, 2, 'm', 't265', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(266, 266, 266, 1798882404042, 1, 1, 4, 2, 'm', 't266', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(267, 267, 267, 1798882404042, 1, 1, 4, 2, 'm', 't267', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(268, 268, 268, 1798882404043, 1, 1, 4, 2, 'm', 't268', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(269, 269, 269, 1798882404043, 1, 1, 4, 2, 'm', 't269', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(270, 270, 270, 1798882404044, 1, 1, 4, 2, 'm', 't270', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(271, 271, 271, 1798882404044, 1, 1, 4, 2, 'm', 't271', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(272, 272, 272, 1798882404044, 1, 1, 4, 2, 'm', 't272', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(273, 273, 273, 1798882404045, 1, 1, 4, 2, 'm', 't273', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(274, 274, 274, 1798882404045, 1, 1, 4, 2, 'm', 't274', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(275, 275, 275, 1798882404045, 1, 1, 4, 2, 'm', 't275', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(276, 276, 276, 1798882404046, 1, 1, 4, 2, 'm', 't276', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(277, 277, 277, 1798882404046, 1, 1, 4, 2, 'm', 't277', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(278, 278, 278, 1798882404046, 1, 1, 4, 2, 'm', 't278', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(279, 279, 279, 1798882404047, 1, 1, 4, 2, 'm', 't279', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(280, 280, 280, 1798882404048, 1, 1, 4, 2, 'm', 't280', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(281, 281, 281, 1798882404048, 1, 1, 4, 2, 'm', 't281', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(282, 282, 282, 1798882404048, 1, 1, 4, 2, 'm', 't282', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(283, 283, 283, 1798882404049, 1, 1, 4, 2, 'm', 't283', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(284, 284, 284, 1798882404049, 1, 1, 4, 2, 'm', 't284', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(285, 285, 285, 1798882404050, 1, 1, 4, 2, 'm', 't285', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(286, 286, 286, 1798882404050, 1, 1, 4, 2, 'm', 't286', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(287, 287, 287, 1798882404050, 1, 1, 4, 2, 'm', 't287', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(288, 288, 288, 1798882404051, 1, 1, 4, 2, 'm', 't288', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(289, 289, 289, 1798882404051, 1, 1, 4, 2, 'm', 't289', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(290, 290, 290, 1798882404052, 1, 1, 4, 2, 'm', 't290', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(291, 291, 291, 1798882404052, 1, 1, 4, 2, 'm', 't291', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(292, 292, 292, 1798882404052, 1, 1, 4, 2, 'm', 't292', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(293, 293, 293, 1798882404053, 1, 1, 4, 2, 'm', 't293', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(294, 294, 294, 1798882404054, 1, 1, 4, 2, 'm', 't294', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(295, 295, 295, 1798882404054, 1, 1, 4, 2, 'm', 't295', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(296, 296, 296, 1798882404055, 1, 1, 4, 2, 'm', 't296', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(297, 297, 297, 1798882404055, 1, 1, 4, 2, 'm', 't297', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(298, 298, 298, 1798882404055, 1, 1, 4, 2, 'm', 't298', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(299, 299, 299, 1798882404056, 1, 1, 4, 2, 'm', 't299', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(300, 300, 300, 1798882404056, 1, 1, 4, 2, 'm', 't300', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(301, 301, 301, 1798882404056, 1, 1, 4, 2, 'm', 't301', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(302, 302, 302, 1798882404057, 1, 1, 4, 2, 'm', 't302', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(303, 303, 303, 1798882404058, 1, 1, 4, 2, 'm', 't303', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(304, 304, 304, 1798882404058, 1, 1, 4, 2, 'm', 't304', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(305, 305, 305, 1798882404058, 1, 1, 4, 2, 'm', 't305', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(306, 306, 306, 1798882404059, 1, 1, 4, 2, 'm', 't306', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(307, 307, 307, 1798882404059, 1, 1, 4, 2, 'm', 't307', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(308, 308, 308, 1798882404060, 1, 1, 4, 2, 'm', 't308', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(309, 309, 309, 1798882404060, 1, 1, 4, 2, 'm', 't309', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(310, 310, 310, 1798882404060, 1, 1, 4, 2, 'm', 't310', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(311, 311, 311, 1798882404061, 1, 1, 4, 2, 'm', 't311', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(312, 312, 312, 1798882404061, 1, 1, 4, 2, 'm', 't312', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(313, 313, 313, 1798882404061, 1, 1, 4, 2, 'm', 't313', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(314, 314, 314, 1798882404062, 1, 1, 4, 2, 'm', 't314', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(315, 315, 315, 1798882404062, 1, 1, 4, 2, 'm', 't315', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(316, 316, 316, 1798882404062, 1, 1, 4, 2, 'm', 't316', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(317, 317, 317, 1798882404063, 1, 1, 4, 2, 'm', 't317', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(318, 318, 318, 1798882404063, 1, 1, 4, 2, 'm', 't318', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(319, 319, 319, 1798882404063, 1, 1, 4, 2, 'm', 't319', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(320, 320, 320, 1798882404064, 1, 1, 4, 2, 'm', 't320', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(321, 321, 321, 1798882404064, 1, 1, 4, 2, 'm', 't321', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(322, 322, 322, 1798882404065, 1, 1, 4, 2, 'm', 't322', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(323, 323, 323, 1798882404065, 1, 1, 4, 2, 'm', 't323', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(324, 324, 324, 1798882404066, 1, 1, 4, 2, 'm', 't324', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(325, 325, 325, 1798882404066, 1, 1, 4, 2, 'm', 't325', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(326, 326, 326, 1798882404066, 1, 1, 4, 2, 'm', 't326', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(327, 327, 327, 1798882404067, 1, 1, 4, 2, 'm', 't327', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(328, 328, 328, 1798882404067, 1, 1, 4, 2, 'm', 't328', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(329, 329, 329, 1798882404067, 1, 1, 4, 2, 'm', 't329', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(330, 330, 330, 1798882404068, 1, 1, 4, 2, 'm', 't330', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(331, 331, 331, 1798882404068, 1, 1, 4, 2, 'm', 't331', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(332, 332, 332, 1798882404068, 1, 1, 4, 2, 'm', 't332', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(333, 333, 333, 1798882404069, 1, 1, 4, 2, 'm', 't333', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(334, 334, 334, 1798882404069, 1, 1, 4, 2, 'm', 't334', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(335, 335, 335, 1798882404069, 1, 1, 4, 2, 'm', 't335', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(336, 336, 336, 1798882404070, 1, 1, 4, 2, 'm', 't336', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(337, 337, 337, 1798882404070, 1, 1, 4, 2, 'm', 't337', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(338, 338, 338, 1798882404070, 1, 1, 4, 2, 'm', 't338', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(339, 339, 339, 1798882404071, 1, 1, 4, 2, 'm', 't339', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(340, 340, 340, 1798882404071, 1, 1, 4, 2, 'm', 't340', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(341, 341, 341, 1798882404072, 1, 1, 4, 2, 'm', 't341', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(342, 342, 342, 1798882404072, 1, 1, 4, 2, 'm', 't342', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(343, 343, 343, 1798882404073, 1, 1, 4, 2, 'm', 't343', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(344, 344, 344, 1798882404073, 1, 1, 4, 2, 'm', 't344', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(345, 345, 345, 1798882404074, 1, 1, 4, 2, 'm', 't345', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(346, 346, 346, 1798882404074, 1, 1, 4, 2, 'm', 't346', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(347, 347, 347, 1798882404075, 1, 1, 4, 2, 'm', 't347', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(348, 348, 348, 1798882404075, 1, 1, 4, 2, 'm', 't348', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(349, 349, 349, 1798882404076, 1, 1, 4, 2, 'm', 't349', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(350, 350, 350, 1798882404076, 1, 1, 4, 2, 'm', 't350', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(351, 351, 351, 1798882404076, 1, 1, 4, 2, 'm', 't351', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(352, 352, 352, 1798882404077, 1, 1, 4, 2, 'm', 't352', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(353, 353, 353, 1798882404077, 1, 1, 4, 2, 'm', 't353', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(354, 354, 354, 1798882404077, 1, 1, 4, 2, 'm', 't354', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(355, 355, 355, 1798882404077, 1, 1, 4, 2, 'm', 't355', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(356, 356, 356, 1798882404078, 1, 1, 4, 2, 'm', 't356', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(357, 357, 357, 1798882404078, 1, 1, 4, 2, 'm', 't357', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(358, 358, 358, 1798882404079, 1, 1, 4, 2, 'm', 't358', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(359, 359, 359, 1798882404080, 1, 1, 4, 2, 'm', 't359', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(360, 360, 360, 1798882404081, 1, 1, 4, 2, 'm', 't360', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(361, 361, 361, 1798882404082, 1, 1, 4, 2, 'm', 't361', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(362, 362, 362, 1798882404083, 1, 1, 4, 2, 'm', 't362', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(363, 363, 363, 1798882404083, 1, 1, 4, 2, 'm', 't363', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(364, 364, 364, 1798882404084, 1, 1, 4, 2, 'm', 't364', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(365, 365, 365, 1798882404085, 1, 1, 4, 2, 'm', 't365', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(366, 366, 366, 1798882404087, 1, 1, 4, 2, 'm', 't366', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(367, 367, 367, 1798882404089, 1, 1, 4, 2, 'm', 't367', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(368, 368, 368, 1798882404092, 1, 1, 4, 2, 'm', 't368', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(369, 369, 369, 1798882404093, 1, 1, 4, 2, 'm', 't369', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(370, 370, 370, 1798882404094, 1, 1, 4, 2, 'm', 't370', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(371, 371, 371, 1798882404097, 1, 1, 4, 2, 'm', 't371', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(372, 372, 372, 1798882404097, 1, 1, 4, 2, 'm', 't372', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(373, 373, 373, 1798882404099, 1, 1, 4, 2, 'm', 't373', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(374, 374, 374, 1798882404100, 1, 1, 4, 2, 'm', 't374', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(375, 375, 375, 1798882404100, 1, 1, 4, 2, 'm', 't375', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(376, 376, 376, 1798882404101, 1, 1, 4, 2, 'm', 't376', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(377, 377, 377, 1798882404101, 1, 1, 4, 2, 'm', 't377', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(378, 378, 378, 1798882404104, 1, 1, 4, 2, 'm', 't378', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(379, 379, 379, 1798882404104, 1, 1, 4, 2, 'm', 't379', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(380, 380, 380, 1798882404105, 1, 1, 4, 2, 'm', 't380', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(381, 381, 381, 1798882404105, 1, 1, 4, 2, 'm', 't381', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(382, 382, 382, 1798882404106, 1, 1, 4, 2, 'm', 't382', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(383, 383, 383, 1798882404106, 1, 1, 4, 2, 'm', 't383', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(384, 384, 384, 1798882404107, 1, 1, 4, 2, 'm', 't384', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(385, 385, 385, 1798882404107, 1, 1, 4, 2, 'm', 't385', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(386, 386, 386, 1798882404107, 1, 1, 4, 2, 'm', 't386', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(387, 387, 387, 1798882404108, 1, 1, 4, 2, 'm', 't387', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(388, 388, 388, 1798882404108, 1, 1, 4, 2, 'm', 't388', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(389, 389, 389, 1798882404108, 1, 1, 4, 2, 'm', 't389', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(390, 390, 390, 1798882404110, 1, 1, 4, 2, 'm', 't390', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(391, 391, 391, 1798882404110, 1, 1, 4, 2, 'm', 't391', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(392, 392, 392, 1798882404113, 1, 1, 4, 2, 'm', 't392', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(393, 393, 393, 1798882404114, 1, 1, 4, 2, 'm', 't393', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(394, 394, 394, 1798882404115, 1, 1, 4, 2, 'm', 't394', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(395, 395, 395, 1798882404115, 1, 1, 4, 2, 'm', 't395', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(396, 396, 396, 1798882404115, 1, 1, 4, 2, 'm', 't396', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(397, 397, 397, 1798882404116, 1, 1, 4, 2, 'm', 't397', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(398, 398, 398, 1798882404116, 1, 1, 4, 2, 'm', 't398', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(399, 399, 399, 1798882404116, 1, 1, 4, 2, 'm', 't399', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(400, 400, 400, 1798882404117, 1, 1, 4, 2, 'm', 't400', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(401, 401, 401, 1798882404117, 1, 1, 4, 2, 'm', 't401', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(402, 402, 402, 1798882404117, 1, 1, 4, 2, 'm', 't402', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(403, 403, 403, 1798882404118, 1, 1, 4, 2, 'm', 't403', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(404, 404, 404, 1798882404118, 1, 1, 4, 2, 'm', 't404', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(405, 405, 405, 1798882404122, 1, 1, 4, 2, 'm', 't405', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(406, 406, 406, 1798882404122, 1, 1, 4, 2, 'm', 't406', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(407, 407, 407, 1798882404123, 1, 1, 4, 2, 'm', 't407', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(408, 408, 408, 1798882404123, 1, 1, 4, 2, 'm', 't408', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(409, 409, 409, 1798882404124, 1, 1, 4, 2, 'm', 't409', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(410, 410, 410, 1798882404124, 1, 1, 4, 2, 'm', 't410', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(411, 411, 411, 1798882404125, 1, 1, 4, 2, 'm', 't411', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(412, 412, 412, 1798882404125, 1, 1, 4, 2, 'm', 't412', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(413, 413, 413, 1798882404125, 1, 1, 4, 2, 'm', 't413', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(414, 414, 414, 1798882404126, 1, 1, 4, 2, 'm', 't414', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(415, 415, 415, 1798882404126, 1, 1, 4, 2, 'm', 't415', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(416, 416, 416, 1798882404126, 1, 1, 4, 2, 'm', 't416', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(417, 417, 417, 1798882404127, 1, 1, 4, 2, 'm', 't417', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(418, 418, 418, 1798882404127, 1, 1, 4, 2, 'm', 't418', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(419, 419, 419, 1798882404128, 1, 1, 4, 2, 'm', 't419', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(420, 420, 420, 1798882404129, 1, 1, 4, 2, 'm', 't420', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(421, 421, 421, 1798882404129, 1, 1, 4, 2, 'm', 't421', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(422, 422, 422, 1798882404129, 1, 1, 4, 2, 'm', 't422', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(423, 423, 423, 1798882404130, 1, 1, 4, 2, 'm', 't423', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(424, 424, 424, 1798882404130, 1, 1, 4, 2, 'm', 't424', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(425, 425, 425, 1798882404131, 1, 1, 4, 2, 'm', 't425', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(426, 426, 426, 1798882404132, 1, 1, 4, 2, 'm', 't426', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(427, 427, 427, 1798882404134, 1, 1, 4, 2, 'm', 't427', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(428, 428, 428, 1798882404134, 1, 1, 4, 2, 'm', 't428', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(429, 429, 429, 1798882404135, 1, 1, 4, 2, 'm', 't429', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(430, 430, 430, 1798882404135, 1, 1, 4, 2, 'm', 't430', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(431, 431, 431, 1798882404136, 1, 1, 4, 2, 'm', 't431', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(432, 432, 432, 1798882404136, 1, 1, 4, 2, 'm', 't432', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(433, 433, 433, 1798882404137, 1, 1, 4, 2, 'm', 't433', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(434, 434, 434, 1798882404137, 1, 1, 4, 2, 'm', 't434', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(435, 435, 435, 1798882404137, 1, 1, 4, 2, 'm', 't435', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(436, 436, 436, 1798882404138, 1, 1, 4, 2, 'm', 't436', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(437, 437, 437, 1798882404138, 1, 1, 4, 2, 'm', 't437', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(438, 438, 438, 1798882404138, 1, 1, 4, 2, 'm', 't438', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(439, 439, 439, 1798882404139, 1, 1, 4, 2, 'm', 't439', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(440, 440, 440, 1798882404139, 1, 1, 4, 2, 'm', 't440', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(441, 441, 441, 1798882404140, 1, 1, 4, 2, 'm', 't441', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(442, 442, 442, 1798882404141, 1, 1, 4, 2, 'm', 't442', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(443, 443, 443, 1798882404142, 1, 1, 4, 2, 'm', 't443', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(444, 444, 444, 1798882404142, 1, 1, 4, 2, 'm', 't444', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(445, 445, 445, 1798882404143, 1, 1, 4, 2, 'm', 't445', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(446, 446, 446, 1798882404145, 1, 1, 4, 2, 'm', 't446', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(447, 447, 447, 1798882404146, 1, 1, 4, 2, 'm', 't447', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(448, 448, 448, 1798882404147, 1, 1, 4, 2, 'm', 't448', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(449, 449, 449, 1798882404147, 1, 1, 4, 2, 'm', 't449', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(450, 450, 450, 1798882404148, 1, 1, 4, 2, 'm', 't450', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(451, 451, 451, 1798882404148, 1, 1, 4, 2, 'm', 't451', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(452, 452, 452, 1798882404149, 1, 1, 4, 2, 'm', 't452', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(453, 453, 453, 1798882404149, 1, 1, 4, 2, 'm', 't453', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(454, 454, 454, 1798882404149, 1, 1, 4, 2, 'm', 't454', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(455, 455, 455, 1798882404149, 1, 1, 4, 2, 'm', 't455', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(456, 456, 456, 1798882404150, 1, 1, 4, 2, 'm', 't456', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(457, 457, 457, 1798882404150, 1, 1, 4, 2, 'm', 't457', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(458, 458, 458, 1798882404151, 1, 1, 4, 2, 'm', 't458', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(459, 459, 459, 1798882404152, 1, 1, 4, 2, 'm', 't459', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(460, 460, 460, 1798882404152, 1, 1, 4, 2, 'm', 't460', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(461, 461, 461, 1798882404153, 1, 1, 4, 2, 'm', 't461', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(462, 462, 462, 1798882404153, 1, 1, 4, 2, 'm', 't462', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(463, 463, 463, 1798882404154, 1, 1, 4, 2, 'm', 't463', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(464, 464, 464, 1798882404155, 1, 1, 4, 2, 'm', 't464', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(465, 465, 465, 1798882404156, 1, 1, 4, 2, 'm', 't465', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(466, 466, 466, 1798882404157, 1, 1, 4, 2, 'm', 't466', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(467, 467, 467, 1798882404158, 1, 1, 4, 2, 'm', 't467', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(468, 468, 468, 1798882404160, 1, 1, 4, 2, 'm', 't468', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(469, 469, 469, 1798882404161, 1, 1, 4, 2, 'm', 't469', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(470, 470, 470, 1798882404161, 1, 1, 4, 2, 'm', 't470', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(471, 471, 471, 1798882404163, 1, 1, 4, 2, 'm', 't471', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(472, 472, 472, 1798882404163, 1, 1, 4, 2, 'm', 't472', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(473, 473, 473, 1798882404165, 1, 1, 4, 2, 'm', 't473', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(474, 474, 474, 1798882404165, 1, 1, 4, 2, 'm', 't474', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(475, 475, 475, 1798882404166, 1, 1, 4, 2, 'm', 't475', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(476, 476, 476, 1798882404166, 1, 1, 4, 2, 'm', 't476', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(477, 477, 477, 1798882404167, 1, 1, 4, 2, 'm', 't477', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(478, 478, 478, 1798882404168, 1, 1, 4, 2, 'm', 't478', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(479, 479, 479, 1798882404168, 1, 1, 4, 2, 'm', 't479', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(480, 480, 480, 1798882404170, 1, 1, 4, 2, 'm', 't480', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(481, 481, 481, 1798882404170, 1, 1, 4, 2, 'm', 't481', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(482, 482, 482, 1798882404171, 1, 1, 4, 2, 'm', 't482', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(483, 483, 483, 1798882404171, 1, 1, 4, 2, 'm', 't483', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(484, 484, 484, 1798882404172, 1, 1, 4, 2, 'm', 't484', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(485, 485, 485, 1798882404175, 1, 1, 4, 2, 'm', 't485', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(486, 486, 486, 1798882404176, 1, 1, 4, 2, 'm', 't486', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(487, 487, 487, 1798882404176, 1, 1, 4, 2, 'm', 't487', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(488, 488, 488, 1798882404177, 1, 1, 4, 2, 'm', 't488', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(489, 489, 489, 1798882404177, 1, 1, 4, 2, 'm', 't489', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(490, 490, 490, 1798882404177, 1, 1, 4, 2, 'm', 't490', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(491, 491, 491, 1798882404178, 1, 1, 4, 2, 'm', 't491', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(492, 492, 492, 1798882404178, 1, 1, 4, 2, 'm', 't492', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(493, 493, 493, 1798882404179, 1, 1, 4, 2, 'm', 't493', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(494, 494, 494, 1798882404180, 1, 1, 4, 2, 'm', 't494', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(495, 495, 495, 1798882404181, 1, 1, 4, 2, 'm', 't495', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(496, 496, 496, 1798882404182, 1, 1, 4, 2, 'm', 't496', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(497, 497, 497, 1798882404183, 1, 1, 4, 2, 'm', 't497', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(498, 498, 498, 1798882404183, 1, 1, 4, 2, 'm', 't498', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(499, 499, 499, 1798882404183, 1, 1, 4, 2, 'm', 't499', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(500, 500, 500, 1798882404184, 1, 1, 4, 2, 'm', 't500', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(501, 501, 501, 1798882404184, 1, 1, 4, 2, 'm', 't501', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(502, 502, 502, 1798882404184, 1, 1, 4, 2, 'm', 't502', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(503, 503, 503, 1798882404185, 1, 1, 4, 2, 'm', 't503', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(504, 504, 504, 1798882404185, 1, 1, 4, 2, 'm', 't504', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(505, 505, 505, 1798882404186, 1, 1, 4, 2, 'm', 't505', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(506, 506, 506, 1798882404186, 1, 1, 4, 2, 'm', 't506', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(507, 507, 507, 1798882404187, 1, 1, 4, 2, 'm', 't507', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(508, 508, 508, 1798882404187, 1, 1, 4, 2, 'm', 't508', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(509, 509, 509, 1798882404188, 1, 1, 4, 2, 'm', 't509', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(510, 510, 510, 1798882404188, 1, 1, 4, 2, 'm', 't510', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(511, 511, 511, 1798882404188, 1, 1, 4, 2, 'm', 't511', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(512, 512, 512, 1798882404189, 1, 1, 4, 2, 'm', 't512', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(513, 513, 513, 1798882404189, 1, 1, 4, 2, 'm', 't513', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(514, 514, 514, 1798882404192, 1, 1, 4, 2, 'm', 't514', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(515, 515, 515, 1798882404192, 1, 1, 4, 2, 'm', 't515', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(516, 516, 516, 1798882404193, 1, 1, 4, 2, 'm', 't516', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(517, 517, 517, 1798882404193, 1, 1, 4, 2, 'm', 't517', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(518, 518, 518, 1798882404193, 1, 1, 4, 2, 'm', 't518', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(519, 519, 519, 1798882404194, 1, 1, 4, 2, 'm', 't519', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(520, 520, 520, 1798882404194, 1, 1, 4, 2, 'm', 't520', 'command', 'tick', 'qg1bqnn6vfir9g70', '47DEQpj8HBSa-_TImW-5JC', NULL, NULL, '{"status":"committed"}', '[{"type":"ticked"}]'),
	(1, 1, 1, 1798882404196, 1, 3, 5, 3, '''; DROP TABLE wow_log; -- "\ é😀
', '''; DROP TABLE wow_log; -- "\ é😀
0', 'command', 'write', 'qg1bqnn6vfir9g70', 'Eq4yyx7ALQHto1gbEnwf7j', '{"text":""}', NULL, '{"status":"committed"}', '[{"type":"written","data":""}]'),
	(1, 1, 1, 1798882404198, 2, 1, 2, 1, 'author', 'wow:royalties:Kg9i1cFithK1NVRYAqk36r', 'command', 'credit', 'qg1bqnn6vfir9g70', '-bH9imV-KVOsIOJpGNQa4M@2', NULL, NULL, '{"status":"committed","value":1}', '[{"type":"credited","data":{"cents":1}}]'),
	(2, 2, 2, 1798882404200, 1, 3, 5, 3, '''; DROP TABLE wow_log; -- "\ é😀
', '''; DROP TABLE wow_log; -- "\ é😀
1', 'command', 'write', 'qg1bqnn6vfir9g70', 'cAF0smhQ0iTHoVbLakXOoI', '{"text":"\u0000"}', NULL, '{"status":"committed"}', '[{"type":"written","data":"\u0000"}]'),
	(2, 2, 2, 1798882404201, 2, 1, 2, 1, 'author', 'wow:royalties:CIeJMahHb5mHM0swbU-jsH', 'command', 'credit', 'qg1bqnn6vfir9g70', '-bH9imV-KVOsIOJpGNQa4M@2', NULL, NULL, '{"status":"committed","value":2}', '[{"type":"credited","data":{"cents":1}}]'),
	(3, 3, 3, 1798882404201, 1, 3, 5, 3, '''; DROP TABLE wow_log; -- "\ é😀
', '''; DROP TABLE wow_log; -- "\ é😀
2', 'command', 'write', 'qg1bqnn6vfir9g70', 'jAxZ3Q0nWq3NRipf4S6zUs', '{"text":"\ud800"}', NULL, '{"status":"committed"}', '[{"type":"written","data":"\ud800"}]'),
	(3, 3, 3, 1798882404202, 2, 1, 2, 1, 'author', 'wow:royalties:wTC5wABIBS053ac8IPG1pu', 'command', 'credit', 'qg1bqnn6vfir9g70', '-bH9imV-KVOsIOJpGNQa4M@2', NULL, NULL, '{"status":"committed","value":3}', '[{"type":"credited","data":{"cents":1}}]'),
	(4, 4, 4, 1798882404203, 1, 3, 5, 3, '''; DROP TABLE wow_log; -- "\ é😀
', '''; DROP TABLE wow_log; -- "\ é😀
3', 'command', 'write', 'qg1bqnn6vfir9g70', '6Rh34o4NhBj7Z_dNBj7U_I', '{"text":" \r\n\t"}', NULL, '{"status":"committed"}', '[{"type":"written","data":" \r\n\t"}]'),
	(5, 5, 5, 1798882404205, 2, 1, 2, 1, 'author', 'wow:royalties:RD9h_ZlqVCcqxHKVzOhUXW', 'command', 'credit', 'qg1bqnn6vfir9g70', '-bH9imV-KVOsIOJpGNQa4M@2', NULL, NULL, '{"status":"committed","value":5}', '[{"type":"credited","data":{"cents":1}}]'),
	(6, 6, 6, 1798882404206, 1, 3, 5, 3, '''; DROP TABLE wow_log; -- "\ é😀
', '''; DROP TABLE wow_log; -- "\ é😀
5', 'command', 'write', 'qg1bqnn6vfir9g70', 'sKeBkNEvYeMgLtZIRKuvxc', '{"text":"é 😀 漢 עברית"}', NULL, '{"status":"committed"}', '[{"type":"written","data":"é 😀 漢 עברית"}]'),
	(8, 8, 8, 1798882404217, 2, 1, 2, 1, 'author', 'wow:royalties:Wwo7888wjsZ6wKid14mF5-', 'command', 'credit', 'qg1bqnn6vfir9g70', '-bH9imV-KVOsIOJpGNQa4M@2', NULL, NULL, '{"status":"committed","value":8}', '[{"type":"credited","data":{"cents":1}}]'),
	(2, 2, 2, 1798882404226, 1, 3, 1, 3, 'stuck', 'two', 'command', 'write', 'qg1bqnn6vfir9g70', 'uF043HGoAncAvr08MNOUJI', NULL, NULL, '{"status":"committed"}', '[{"type":"written","data":"two"}]'),
	(4, 4, 4, 1798882404204, 2, 1, 2, 1, 'author', 'wow:royalties:8JrO6PGAQPWu-eDKhTyjIe', 'command', 'credit', 'qg1bqnn6vfir9g70', '-bH9imV-KVOsIOJpGNQa4M@2', NULL, NULL, '{"status":"committed","value":4}', '[{"type":"credited","data":{"cents":1}}]'),
	(5, 5, 5, 1798882404205, 1, 3, 5, 3, '''; DROP TABLE wow_log; -- "\ é😀
', '''; DROP TABLE wow_log; -- "\ é😀
4', 'command', 'write', 'qg1bqnn6vfir9g70', '6S2Y6jV6KghBkprIza1o8m', '{"text":"''\"\\u0000 $$ %"}', NULL, '{"status":"committed"}', '[{"type":"written","data":"''\"\\u0000 $$ %"}]'),
	(6, 6, 6, 1798882404208, 2, 1, 2, 1, 'author', 'wow:royalties:foYd3MfRXkzhbsReoyiETV', 'command', 'credit', 'qg1bqnn6vfir9g70', '-bH9imV-KVOsIOJpGNQa4M@2', NULL, NULL, '{"status":"committed","value":6}', '[{"type":"credited","data":{"cents":1}}]'),
	(7, 7, 7, 1798882404210, 2, 1, 2, 1, 'author', 'wow:royalties:xwuq8Jxwsn27fyfVp_AM6E', 'command', 'credit', 'qg1bqnn6vfir9g70', '-bH9imV-KVOsIOJpGNQa4M@2', NULL, NULL, '{"status":"committed","value":7}', '[{"type":"credited","data":{"cents":1}}]'),
	(8, 2, 1, 1798882404210, 1, 3, 5, 3, 'gone', 'wow:erase:qg1bqnn6vfir9g70-1', 'erased', 'erase', 'qg1bqnn6vfir9g70', NULL, '{"ticket":"7"}', NULL, NULL, NULL),
	(7, 1, 1, 1798882404209, 1, 3, 5, 3, 'gone', 'g1', 'command', 'write', 'qg1bqnn6vfir9g70', NULL, NULL, NULL, NULL, NULL),
	(1, 1, 1, 1798882404215, 1, 3, 1, 3, 'stuck', 'one', 'command', 'write', 'qg1bqnn6vfir9g70', 'Sen8-1YXqtMy1W1Y_9DHAg', NULL, NULL, '{"status":"committed"}', '[{"type":"written","data":"one"}]'),
	(9, 9, 9, 1798882404229, 2, 1, 2, 1, 'author', 'wow:royalties:G1x-fGFRsc1Bt-nkKvTLMG', 'command', 'credit', 'qg1bqnn6vfir9g70', '-bH9imV-KVOsIOJpGNQa4M@2', NULL, NULL, '{"status":"committed","value":9}', '[{"type":"credited","data":{"cents":1}}]'),
	(10, 10, 10, 1798882404236, 2, 1, 2, 1, 'author', 'wow:royalties:j9XSecz2O_6KOvR94IKm-k', 'command', 'credit', 'qg1bqnn6vfir9g70', '-bH9imV-KVOsIOJpGNQa4M@2', NULL, NULL, '{"status":"committed","value":10}', '[{"type":"credited","data":{"cents":1}}]'),
	(1, 1, 1, 1798882404265, 1, 3, 4, 3, 'late', 'l1', 'command', 'write', '0lk7qobac5r7ol2d', 'uWDR__lTR3iJdeCjxroSvG', NULL, NULL, '{"status":"committed"}', '[{"type":"written","data":"Not yet handled"}]'),
	(3, 3, 3, 1798882404234, 1, 3, 1, 3, 'stuck', 'three', 'command', 'write', 'qg1bqnn6vfir9g70', 'CXpN-39DD_PkSqI5lUmgOM', NULL, NULL, '{"status":"committed"}', '[{"type":"written","data":"three"}]');


--
-- Data for Name: wow_log_checkpoints; Type: TABLE DATA; Schema: shop; Owner: -
--

INSERT INTO shop.wow_log_checkpoints VALUES
	(1, 0, 0, 0),
	(1, 2, 0, 0),
	(1, 3, 0, 0),
	(1, 4, 0, 0),
	(1, 6, 0, 0),
	(1, 7, 0, 0),
	(2, 0, 0, 0),
	(2, 2, 0, 0),
	(2, 3, 0, 0),
	(2, 4, 0, 0),
	(2, 6, 0, 0),
	(2, 7, 0, 0),
	(1, 5, 8, 8),
	(1, 1, 2, 3),
	(2, 1, 3, 3),
	(2, 5, 8, 8);


--
-- Data for Name: wow_log_format; Type: TABLE DATA; Schema: shop; Owner: -
--

INSERT INTO shop.wow_log_format VALUES
	(4);


--
-- Data for Name: wow_log_partitions; Type: TABLE DATA; Schema: shop; Owner: -
--

INSERT INTO shop.wow_log_partitions VALUES
	(1, 7, 5),
	(3, 5, 8),
	(3, 1, 3),
	(3, 4, 1),
	(1, 4, 520),
	(1, 2, 10);


--
-- Data for Name: wow_log_set_aside; Type: TABLE DATA; Schema: shop; Owner: -
--

INSERT INTO shop.wow_log_set_aside VALUES
	(1, 1, 1, 2, true, 'stuck', 'The index is full');


--
-- Data for Name: wow_log_snapshots; Type: TABLE DATA; Schema: shop; Owner: -
--

INSERT INTO shop.wow_log_snapshots VALUES
	(512, 512, 2, 'm', '-vG9oWBWbOt9GR_pvBi6mm', '{"ticks":512}');


--
-- Data for Name: wow_log_subscriptions; Type: TABLE DATA; Schema: shop; Owner: -
--

INSERT INTO shop.wow_log_subscriptions OVERRIDING SYSTEM VALUE VALUES
	('shop', 'desk', 'note', 'index', 1),
	('shop', 'desk', 'note', 'royalties', 2);


--
-- Data for Name: wow_log_types; Type: TABLE DATA; Schema: shop; Owner: -
--

INSERT INTO shop.wow_log_types VALUES
	('shop', 'bank', 'account', 1, 1),
	('shop', 'bank', 'meter', 2, 1),
	('shop', 'desk', 'note', 3, 3);


--
-- Name: wow_log_subscriptions_subscription_key_seq; Type: SEQUENCE SET; Schema: shop; Owner: -
--

SELECT pg_catalog.setval('shop.wow_log_subscriptions_subscription_key_seq', 2, true);


--
-- Name: wow_lease_format wow_lease_format_pkey; Type: CONSTRAINT; Schema: shop; Owner: -
--

ALTER TABLE ONLY shop.wow_lease_format
    ADD CONSTRAINT wow_lease_format_pkey PRIMARY KEY (version);


--
-- Name: wow_lease_members wow_lease_members_pkey; Type: CONSTRAINT; Schema: shop; Owner: -
--

ALTER TABLE ONLY shop.wow_lease_members
    ADD CONSTRAINT wow_lease_members_pkey PRIMARY KEY (service, node);


--
-- Name: wow_lease_services wow_lease_services_pkey; Type: CONSTRAINT; Schema: shop; Owner: -
--

ALTER TABLE ONLY shop.wow_lease_services
    ADD CONSTRAINT wow_lease_services_pkey PRIMARY KEY (service);


--
-- Name: wow_leases wow_leases_pkey; Type: CONSTRAINT; Schema: shop; Owner: -
--

ALTER TABLE ONLY shop.wow_leases
    ADD CONSTRAINT wow_leases_pkey PRIMARY KEY (service, context, partition);


--
-- Name: wow_log_checkpoints wow_log_checkpoints_pkey; Type: CONSTRAINT; Schema: shop; Owner: -
--

ALTER TABLE ONLY shop.wow_log_checkpoints
    ADD CONSTRAINT wow_log_checkpoints_pkey PRIMARY KEY (subscription_key, partition);


--
-- Name: wow_log_format wow_log_format_pkey; Type: CONSTRAINT; Schema: shop; Owner: -
--

ALTER TABLE ONLY shop.wow_log_format
    ADD CONSTRAINT wow_log_format_pkey PRIMARY KEY (version);


--
-- Name: wow_log_partitions wow_log_partitions_pkey; Type: CONSTRAINT; Schema: shop; Owner: -
--

ALTER TABLE ONLY shop.wow_log_partitions
    ADD CONSTRAINT wow_log_partitions_pkey PRIMARY KEY (context_key, partition);


--
-- Name: wow_log wow_log_pkey; Type: CONSTRAINT; Schema: shop; Owner: -
--

ALTER TABLE ONLY shop.wow_log
    ADD CONSTRAINT wow_log_pkey PRIMARY KEY (context_key, partition, partition_offset);


--
-- Name: wow_log_set_aside wow_log_set_aside_pkey; Type: CONSTRAINT; Schema: shop; Owner: -
--

ALTER TABLE ONLY shop.wow_log_set_aside
    ADD CONSTRAINT wow_log_set_aside_pkey PRIMARY KEY (subscription_key, id);


--
-- Name: wow_log_snapshots wow_log_snapshots_pkey; Type: CONSTRAINT; Schema: shop; Owner: -
--

ALTER TABLE ONLY shop.wow_log_snapshots
    ADD CONSTRAINT wow_log_snapshots_pkey PRIMARY KEY (type_key, id);


--
-- Name: wow_log_subscriptions wow_log_subscriptions_pkey; Type: CONSTRAINT; Schema: shop; Owner: -
--

ALTER TABLE ONLY shop.wow_log_subscriptions
    ADD CONSTRAINT wow_log_subscriptions_pkey PRIMARY KEY (service, context, aggregate, name);


--
-- Name: wow_log_types wow_log_types_pkey; Type: CONSTRAINT; Schema: shop; Owner: -
--

ALTER TABLE ONLY shop.wow_log_types
    ADD CONSTRAINT wow_log_types_pkey PRIMARY KEY (service, context, aggregate);


--
-- Name: wow_log_by_position; Type: INDEX; Schema: shop; Owner: -
--

CREATE UNIQUE INDEX wow_log_by_position ON shop.wow_log USING btree (type_key, id, "position") WHERE ("position" IS NOT NULL);


--
-- Name: wow_log_by_request; Type: INDEX; Schema: shop; Owner: -
--

CREATE UNIQUE INDEX wow_log_by_request ON shop.wow_log USING btree (request_id, id, type_key) WHERE (request_id IS NOT NULL);


--
-- PostgreSQL database dump complete
--


