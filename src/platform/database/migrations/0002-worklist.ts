import type { Knex } from 'knex';

const ACCESS = `
  alter table organizations
    add location text not null default '',
    add groups text[] not null default '{}',
    add free_tier jsonb;

  create table users (
    uid uuid primary key,
    email text not null,
    created_at timestamptz(3) not null
  );

  create table memberships (
    oid uuid not null references organizations,
    uid uuid not null references users,
    email text not null,
    permissions text[] not null,
    created_at timestamptz(3) not null,
    primary key (oid, uid),
    unique (oid, email)
  );
  create index memberships_by_user on memberships (uid);

  update api_keys set permissions = permissions || '{farm.*}' where is_operator;
  alter table api_keys
    drop is_operator,
    alter oid drop not null,
    add uid uuid references users,
    add kind text not null default 'organization',
    add allowed_ip_range text,
    add segment uuid,
    add created_by text not null default 'scanfarm',
    add last_used_at timestamptz(3),
    add revoked_at timestamptz(3),
    add check ((oid is null) <> (uid is null));
  create index api_keys_by_organization on api_keys (oid);
  create index api_keys_by_user on api_keys (uid);
  create unique index ingestion_key_names on api_keys (oid, name) where kind = 'ingestion' and revoked_at is null;

  create table invitations (
    oid uuid not null references organizations,
    email text not null,
    token_hash text not null unique,
    permissions text[] not null,
    key_id uuid not null references api_keys on delete cascade,
    invited_by text not null,
    expires_at timestamptz(3) not null,
    primary key (oid, email)
  );

  create table audit_entries (
    id bigint generated always as identity primary key,
    oid uuid not null references organizations,
    at timestamptz(3) not null,
    actor text not null,
    key_id uuid,
    segment uuid,
    address text not null,
    action text not null,
    details jsonb not null,
    status smallint
  );
  create index audit_entries_by_organization on audit_entries (oid, id);
  create index audit_entries_by_age on audit_entries (at);

  create unlogged table rate_counters (
    name text primary key,
    ends_at timestamptz(3) not null,
    calls integer not null
  );
`;

const SEGMENTS = `
  alter table jobs add segment uuid;
  alter table hive_records add segment uuid;
  alter table connections add segment uuid, add is_in_first_pass boolean not null default false;
  alter table repositories add segment uuid, add is_awaited boolean not null default false;
  create index jobs_by_age on jobs (finished_at) where finished_at is not null;
`;

const EVENTS = `
  create table events (
    id bigint generated always as identity primary key,
    oid uuid not null references organizations,
    segment uuid,
    sequence bigint,
    event_type text not null,
    at timestamptz(3) not null,
    payload json not null
  );
  create index events_unnumbered on events (oid, id) where sequence is null;
  create unique index events_in_order on events (oid, sequence) where sequence is not null;
  create index events_by_type on events (oid, event_type, sequence) where sequence is not null;

  create table ledgers (
    oid uuid primary key references organizations,
    last_sequence bigint not null default 0,
    removed_through bigint not null default 0
  );

  create table outputs (
    id uuid primary key,
    oid uuid not null references organizations,
    name text not null,
    segment uuid,
    enabled boolean not null,
    expires_at timestamptz(3),
    position bigint not null,
    paused_until timestamptz(3),
    lost_through bigint not null default 0,
    unique (oid, name)
  );

  create table deliveries (
    oid uuid not null,
    output_id uuid not null references outputs on delete cascade,
    sequence bigint not null,
    state text not null default 'pending',
    attempts integer not null default 0,
    due_at timestamptz(3) not null,
    attempted_at timestamptz(3),
    error text,
    primary key (output_id, sequence)
  );
  create index deliveries_due on deliveries (output_id, due_at, sequence) where state = 'pending';
  create index deliveries_dead on deliveries (output_id, sequence) where state = 'dead';
`;

const FINDINGS = `
  alter table findings
    add segment uuid,
    add base_risk double precision,
    add reachable boolean,
    add cause_urn text,
    add aliases text,
    add resource jsonb,
    add owner text not null default '',
    add ticket text not null default '',
    add resolution_kind text,
    add resolution_reason text,
    add resolution_rule text,
    add resolution_expires_at timestamptz(3),
    add resolved_by text,
    add resolved_at timestamptz(3),
    add waiver text,
    add tier text,
    add classes text not null default '',
    add due_at timestamptz(3),
    add sla_source text,
    add breached_due_at timestamptz(3),
    add reminded_at timestamptz(3),
    add wake_at timestamptz(3);

  update findings set
    base_risk = lc_risk,
    reachable = coalesce((body->>'reachable')::boolean, false),
    cause_urn = body->'cause'->>'urn',
    aliases = array_to_string(
      array(select distinct jsonb_path_query(body, '$.vulns[*].aliases[*]') #>> '{}'), ' '
    ),
    resource = jsonb_build_object(
      'type', body->'resource_type', 'name', body->'resource_name', 'provider', split_part(subject, ':', 4)
    );

  alter table findings
    alter base_risk set not null,
    alter reachable set not null,
    alter cause_urn set not null,
    alter aliases set not null,
    alter resource set not null;

  create index findings_by_severity on findings (oid, severity_rank, lc_risk, finding_id) where closed_at is null;
  create index findings_by_age on findings (oid, first_seen, finding_id) where closed_at is null;
  create index findings_by_due on findings (oid, due_at, finding_id) where closed_at is null and due_at is not null;
  create index findings_by_owner on findings (oid, owner, lc_risk, finding_id) where owner <> '';
  create index findings_decided on findings (oid, lc_risk, finding_id) where resolution_kind is not null;
  create index findings_exploited on findings (oid, lc_risk, finding_id) where in_kev;
  create index findings_reachable on findings (oid, lc_risk, finding_id) where reachable;
  create index findings_by_class on findings (oid, finding_class, lc_risk, finding_id)
    where closed_at is null and finding_class <> 'vulnerability';
  create index findings_by_engine on findings (oid, engine, lc_risk, finding_id)
    where closed_at is null and engine <> 'dependencies';
  create index findings_by_source on findings (oid, source, lc_risk, finding_id)
    where closed_at is null and source <> 'hosted';
  create index findings_by_account on findings (oid, account) where closed_at is null;
  create index findings_by_cause on findings using hash (cause_urn) where closed_at is null;
  create index findings_to_wake on findings (oid, wake_at, finding_id) where wake_at is not null;
  create index findings_closed on findings (closed_at) where closed_at is not null;

  create table worklists (
    oid uuid primary key references organizations,
    closed_day date not null,
    policies_expire_at timestamptz(3),
    unannounced jsonb
  );
  insert into worklists (oid, closed_day)
    select oid, (now() at time zone 'utc')::date - 1 from organizations
    where exists (select from findings where findings.oid = organizations.oid);

  create table finding_changes (
    id bigint generated always as identity primary key,
    oid uuid not null references organizations,
    segment uuid,
    finding_id text not null,
    change text not null,
    actor text,
    at timestamptz(3) not null
  );
  create index finding_changes_by_organization on finding_changes (oid, id);
  create index finding_changes_by_age on finding_changes (at);

  create table risk_snapshots (
    oid uuid not null references organizations,
    day date not null,
    posture jsonb not null,
    primary key (oid, day)
  );
`;

export async function up(sql: Knex): Promise<void> {
  for (const statements of [ACCESS, SEGMENTS, EVENTS, FINDINGS]) await sql.raw(statements);
}
