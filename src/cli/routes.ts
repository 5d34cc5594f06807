export const FINDINGS = '/v1/cloudsec/{oid}/findings';

export function hiveRoute(hive: string, ...rest: string[]): string {
  return [`/v1/hive/${encodeURIComponent(hive)}/{oid}`, ...rest.map(encodeURIComponent)].join('/');
}
