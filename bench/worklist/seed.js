// Dependency findings in repositories of 1,000 each. `draw` is a fixed number from 0 to 999 for each row and purpose.
const INSERT = `
  with drawn as (
    select
      encode(sha256(n::text::bytea), 'hex') as fingerprint,
      'team-' || (n / 1000 % 10) as account,
      'team-' || (n / 1000 % 10) || '/repo-' || (n / 1000) as repo,
      'package-' || draw(n, 'package') as package,
      'GHSA-' || substr(md5((n % 5000)::text), 1, 12) as rule,
      'CVE-2026-' || (n % 5000) as cve,
      width_bucket(draw(n, 'severity'), array[0, 50, 250, 650, 950]) as rank,
      draw(n, 'epss') / 5 as epss,
      draw(n, 'kev') < 15 as in_kev,
      draw(n, 'owner') as owner,
      now() - draw(n, 'age') * interval '2 hours' as first_seen
    from generate_series(0, $2::int - 1) as n
  ), judged as (
    select *,
      'lcrn:1:' || $1::uuid || ':git:Repository:' || repo as urn,
      (array[10, 80, 200, 400, 600])[rank] as points,
      (array[10, 80, 200, 400, 600])[rank] + epss + in_kev::int * 200 as risk,
      package || ' 1.0.0: a crafted input makes the parser use unbounded memory' as title
    from drawn
  )
  insert into findings (
    oid, finding_id, fingerprint, subject, source, engine, trace, rule_id, aliases, finding_class, severity_rank,
    lc_risk, base_risk, in_kev, reachable, account, repo, resource, cause_urn, search_text, owner,
    first_seen, last_seen, body_digest, body
  )
  select
    $1, 'fnd_' || left(fingerprint, 24), fingerprint, urn, 'hosted', 'dependencies',
    jsonb_build_object('anchor', 'package-lock.json', 'keys', array[package || ' ' || rule, package || ' ' || cve],
      'paths', array['package-lock.json'], 'items', array['npm', 'npm:' || package]),
    rule, cve, 'vulnerability', rank, risk, risk, in_kev, false, account, repo,
    jsonb_build_object('type', 'Repository', 'name', repo, 'provider', 'git'),
    urn || '/package-lock.json#' || package, concat_ws(' ', title, rule, repo, cve),
    case when owner < 200 then 'owner-' || (owner % 10) else '' end,
    first_seen, now(), fingerprint,
    jsonb_build_object(
      'rule_id', rule, 'finding_class', 'vulnerability', 'classification', 'dependencies', 'engine', 'dependencies',
      'severity', (array['INFO', 'LOW', 'MEDIUM', 'HIGH', 'CRITICAL'])[rank], 'lc_risk', risk, 'title', title,
      'risk_breakdown', jsonb_build_object('severity', points, 'epss', epss, 'kev', in_kev::int * 200),
      'resource_urn', urn, 'resource_name', repo, 'resource_type', 'Repository', 'account', account, 'repo', repo,
      'location', jsonb_build_object('path', 'package-lock.json', 'line', 1),
      'cause', jsonb_build_object('kind', 'package', 'urn', urn || '/package-lock.json#' || package, 'name', package),
      'cwe', array['CWE-400'], 'in_kev', in_kev, 'evidence', '{}'::jsonb, 'remediation', 'Upgrade ' || package || ' to 1.0.1.',
      'vulns', jsonb_build_array(jsonb_build_object(
        'id', rule, 'aliases', array[cve], 'cve', cve, 'package', package, 'package_version', '1.0.0', 'line', 1,
        'purl', 'pkg:npm/' || package || '@1.0.0', 'fix_version', '1.0.1', 'direct', true, 'dev', false, 'chain', '[]'::jsonb
      ))
    )
  from judged
`;

export async function seed(sql, oid, count) {
  await sql.query(`
    create function draw(n int, purpose text) returns int immutable language sql
    as 'select ((hashtextextended(purpose, n) % 1000 + 1000) % 1000)::int'
  `);
  await sql.query(INSERT, [oid, count]);
  await sql.query('vacuum analyze findings');
}
