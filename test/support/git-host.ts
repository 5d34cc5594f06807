import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { commit, listening, scratchFolder } from './scratch.js';

export function selfSignedCertificate() {
  const folder = scratchFolder();
  const [key, cert] = [path.join(folder, 'key.pem'), path.join(folder, 'cert.pem')];
  const subject = ['-subj', '/CN=127.0.0.1', '-addext', 'subjectAltName=IP:127.0.0.1'];
  const options = ['-x509', '-newkey', 'rsa:2048', '-nodes', '-days', '2', '-keyout', key, '-out', cert];
  execFileSync('openssl', ['req', ...options, ...subject], { stdio: 'pipe' });
  return { key: fs.readFileSync(key), cert: fs.readFileSync(cert), file: cert };
}

async function runBackend(root, request, body, response) {
  const url = new URL(request.url, 'http://host');
  const env = {
    PATH: process.env.PATH,
    GIT_PROJECT_ROOT: root,
    GIT_HTTP_EXPORT_ALL: '1',
    GIT_PROTOCOL: request.headers['git-protocol'],
    REQUEST_METHOD: request.method,
    PATH_INFO: url.pathname,
    QUERY_STRING: url.search.slice(1),
    CONTENT_TYPE: request.headers['content-type'],
    HTTP_CONTENT_ENCODING: request.headers['content-encoding'],
  };
  const backend = spawn('git', ['http-backend'], { env, stdio: ['pipe', 'pipe', 'ignore'] });
  backend.stdin.on('error', () => {}).end(body);
  const output = await buffer(backend.stdout);
  const end = output.indexOf('\r\n\r\n');
  const lines = output.toString('latin1', 0, end).split('\r\n');
  const { Status: status = '200', ...headers } = Object.fromEntries(lines.map((line) => line.split(': ')));
  response.writeHead(parseInt(status), headers).end(output.subarray(end + 4));
}

/** git's own HTTP server on loopback. `intercept` may answer a request first, by giving true, or delay it. */
export async function startGitHost({ tls = false, token, address = '127.0.0.1' } = {}) {
  const root = scratchFolder();
  const certificate = tls ? selfSignedCertificate() : undefined;
  const host = { requests: [], intercept: undefined, certificate: certificate?.file };

  async function answer(request, response) {
    const body = await buffer(request);
    const login = Buffer.from(request.headers.authorization?.slice(6) ?? '', 'base64').toString();
    const seen = { url: request.url, login, isFetch: body.includes('command=fetch') };
    host.requests.push(seen);
    if (await host.intercept?.(seen, response)) return;
    if (token && !login.endsWith(`:${token}`))
      response.writeHead(401, { 'www-authenticate': 'Basic realm="git"' }).end();
    else await runBackend(root, request, body, response);
  }

  const listener = (request, response) => void answer(request, response).catch(() => response.destroy());
  const port = await listening(
    tls ? https.createServer(certificate, listener) : http.createServer(listener),
    address,
  );
  return Object.assign(host, {
    url: (name) => `${tls ? 'https' : 'http'}://${address}:${port}/${name}`,
    commit: (name, files) => commit(files, path.join(root, name)),
    /** Holds the next download of objects, which leaves its scan half done, until `release` is called. */
    holdNextFetch() {
      const hold = {};
      const released = new Promise((resolve) => (hold.release = resolve));
      hold.reached = new Promise((resolve) => {
        host.intercept = async ({ isFetch }) => {
          if (!isFetch) return;
          host.intercept = undefined;
          resolve();
          await released;
        };
      });
      return hold;
    },
  });
}
