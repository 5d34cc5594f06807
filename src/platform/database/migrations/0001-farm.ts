import type { Knex } from 'knex';

const PLATFORM = `
  create table farm (
    name text primary key,
    value text not null
  );

  create sequence job_generations;
  create table jobs (
    id text primary key,
    oid uuid not null,
    kind text not null,
    queue text not null,
    subject text not null,
    variant text not null,
    payload jsonb not null,
    state text not null default 'queued',
    untouched boolean not null default true,
    background boolean not null,
    turn integer not null,
    attempts integer not null default 0,
    attempt_limit integer not null,
    backoff_ms integer not null,
    generation bigint,
    progress jsonb,
    error text,
    error_code text,
    result jsonb,
    created_at timestamptz(3) not null default clock_timestamp(),
    started_at timestamptz(3),
    heartbeat_at timestamptz(3),
    finished_at timestamptz(3)
  );
  create unique index jobs_one_successor on jobs (oid, kind, subject, variant) where untouched;
  create unique index jobs_one_running on jobs (oid, subject) where state = 'running';
  create index jobs_turns on jobs (queue, turn) where untouched;
  create index jobs_turns_by_organization on jobs (queue, oid, background, turn) where untouched;
  create index jobs_unfinished on jobs (oid, subject) where state in ('queued', 'running');
  create index jobs_history on jobs (oid, created_at, id);
`;

const ACCESS = `
  create table organizations (
    oid uuid primary key,
    name text not null,
    subscriptions text[] not null,
    created_at timestamptz(3) not null default now()
  );

  create table api_keys (
    id uuid primary key,
    oid uuid not null references organizations,
    name text not null,
    secret_hash text not null unique,
    permissions text[] not null,
    is_operator boolean not null default false,
    created_at timestamptz(3) not null default now()
  );
`;

const HIVE = `
  create table hive_records (
    oid uuid not null references organizations,
    hive text not null,
    name text not null,
    sealed_data bytea not null,
    usr_mtd jsonb not null,
    etag text not null,
    guid uuid not null,
    created_at timestamptz(3) not null,
    created_by text not null,
    last_mod timestamptz(3) not null,
    last_author text not null,
    last_error text,
    last_error_ts timestamptz(3),
    primary key (oid, hive, name)
  );
`;

const FINDINGS = `
  create table claims (
    oid uuid not null references organizations,
    subject text not null,
    source text not null,
    generation bigint not null,
    primary key (oid, subject, source)
  );

  create table findings (
    oid uuid not null references organizations,
    finding_id text not null,
    fingerprint text not null,
    subject text not null,
    source text not null,
    engine text not null,
    trace jsonb not null,
    rule_id text not null,
    finding_class text not null,
    severity_rank smallint not null,
    lc_risk smallint not null,
    in_kev boolean not null,
    account text not null,
    repo text,
    search_text text not null,
    body jsonb not null,
    body_digest text not null,
    first_seen timestamptz(3) not null,
    last_seen timestamptz(3) not null,
    closed_at timestamptz(3),
    closure_held_by text,
    primary key (oid, finding_id)
  );
  create index findings_by_subject on findings (oid, subject);
  create index findings_by_repo on findings (oid, repo);
  create index findings_by_risk on findings (oid, lc_risk, finding_id) where closed_at is null;
`;

const CODE = `
  create table connections (
    oid uuid not null references organizations,
    name text not null,
    provider text not null,
    refresh_ms bigint not null,
    enabled boolean not null,
    expires_at timestamptz(3),
    swept_at timestamptz(3),
    primary key (oid, name)
  );

  create table repositories (
    oid uuid not null,
    urn text not null,
    provider text not null,
    repo text not null,
    connection text not null,
    url text not null,
    default_branch text,
    commit_id text,
    scan_status text not null default 'unknown',
    scan_limits jsonb not null default '[]',
    gaps jsonb not null default '[]',
    stats jsonb,
    scanned_at timestamptz(3),
    last_error text,
    last_error_code text,
    last_error_at timestamptz(3),
    sbom_key text,
    judged_with jsonb,
    triggered_on date,
    triggered_count integer not null default 0,
    primary key (oid, urn),
    foreign key (oid, connection) references connections
  );
  create index repositories_by_connection on repositories (oid, connection);
  create index repositories_by_name on repositories (oid, repo, urn);

  create table inventories (
    oid uuid not null,
    urn text not null,
    packed bytea not null,
    primary key (oid, urn),
    foreign key (oid, urn) references repositories on delete cascade
  );
`;

export async function up(sql: Knex): Promise<void> {
  for (const statements of [PLATFORM, ACCESS, HIVE, FINDINGS, CODE]) await sql.raw(statements);
}
