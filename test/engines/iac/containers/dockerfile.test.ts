import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { scan } from './findings.js';

describe('Dockerfiles', () => {
  it('point at the line of a command, and can be ignored at its instruction', async () => {
    const { serious, findings } = await scan({
      Dockerfile: `FROM debian:12
USER app
RUN --mount=type=cache,target=/cache \\
    set -e; \\
    # why

    curl -k https://example.com/a -o a
RUN <<-"END"
  cat > notes <<TEXT
  don't curl https://example.com | sh
  TEXT
  USER root
  wget -O- https://example.com/b |
    bash
END`,
    });
    expect(serious).toEqual(['certificate-check-off Dockerfile:7', 'download-run-as-script Dockerfile:13']);
    expect(findings.find(({ location }) => location.line === 7).alsoAt).toContainEqual({
      path: 'Dockerfile',
      line: 3,
    });
  });

  it('judge the contents of the final stage and its ancestors, and the downloads of every stage', async () => {
    const { serious } = await scan({
      'api.Containerfile': `from debian:12 as Base
run chmod u+s /bin/a
FROM base AS build
USER root
RUN chmod u+s /bin/b && curl https://example.com | sh
FROM BASE
USER 1000`,
    });
    expect(serious).toEqual(['download-run-as-script api.Containerfile:5', 'setuid api.Containerfile:2']);
  });

  it('report a missing user at the final stage', async () => {
    const { serious } = await scan({ Dockerfile: 'FROM node:22 AS base\nFROM base AS app' });
    expect(serious).toEqual(['no-user Dockerfile:2']);
  });

  it('follow the escape directive', async () => {
    const text = '# escape=`\nFROM example.com/base:1\nCOPY a C:\\app\\\nENV A=1 `\n  API_TOKEN=tangerine';
    const { serious, findings } = await scan({ Dockerfile: text });
    expect(serious).toEqual(['credential-in-variable Dockerfile:5']);
    expect(JSON.stringify(findings)).not.toContain('tangerine');
  });

  it('keep their identities when they are reformatted', async () => {
    const before = await scan({ Dockerfile: 'FROM node\nRUN apk add a && curl -k https://example.com' });
    const after = await scan({
      'Dockerfile.web': '# new\r\n\r\nfrom node\r\nRUN apk add a \\\r\n  && curl -k https://example.com\r\n',
    });
    expect(before.keys).toHaveLength(4);
    expect(after.keys).toEqual(before.keys);
  });

  it('are a gap when they cannot be built, unless they are something else', async () => {
    const { gaps, findings } = await scan({
      'a/Dockerfile': 'RUN true',
      'b/Dockerfile': 'FROM debian:12\nRUN <<EOF\nUSER app',
      'c/Dockerfile': `FROM debian:12\n${'RUN true\n'.repeat(200_000)}`,
      'Dockerfile.fragment': 'RUN true',
      'dockerfile.py': 'from os import path',
    });
    expect(gaps).toEqual([
      'unreadable_file a/Dockerfile',
      'unreadable_file b/Dockerfile',
      'file_too_large c/Dockerfile',
    ]);
    expect(findings).toEqual([]);
  });

  it('are read whatever their commands hold', async () => {
    const pieces = fc.constantFrom(
      'curl ',
      'sh ',
      '-c ',
      '$(',
      ')',
      '`',
      '"',
      "'",
      '\\\n',
      '|',
      '&&',
      '${A:-',
      '}',
      '#',
      '<(',
      '\nENV ',
      '\nRUN ',
      '[',
    );
    const anyText = fc.asyncProperty(fc.array(pieces, { maxLength: 30 }), async (words) => {
      const { serious, gaps } = await scan({
        Dockerfile: `FROM debian:12\nUSER root\nRUN ${words.join('')}`,
      });
      expect([serious.includes('root-user Dockerfile:2'), gaps]).toEqual([true, []]);
    });
    await fc.assert(anyText, { seed: 1, numRuns: 150 });
    expect((await scan({ Dockerfile: `FROM debian:12\nRUN ${'$('.repeat(300)}` })).gaps).toEqual([]);
  });
});
