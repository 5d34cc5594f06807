import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { scan } from './findings.js';

const PATH = '.github/workflows/ci.yml';
const workflow = (on, job) => ({
  [PATH]: `on: ${on}\npermissions: {}\njobs:\n  work:\n${job.replace(/^/gm, '    ')}`,
});
const CHECKOUT = "{ uses: actions/checkout@v4, with: { ref: '${{ github.event.pull_request.head.sha }}' } }";

describe('workflows', () => {
  it('point at the line of the script where untrusted text is pasted', async () => {
    const steps = `steps:
  - run: |
      echo start

      echo "\${{ github.event.issue.title }}"
  - run: >
      echo start
      \${{ github.event.issue.body }}`;
    expect((await scan(workflow('issues', steps))).notable).toEqual([
      `script-injection-with-secrets ${PATH}:12`,
      `script-injection-with-secrets ${PATH}:9`,
    ]);
  });

  it('follow untrusted text through a variable and an output, but not through a command', async () => {
    const steps = (value) => `env: { TITLE: '\${{ github.event.pull_request.title }}' }
steps:
  - id: read
    run: echo "title=${value}" >> "$GITHUB_OUTPUT"
  - run: echo \${{ steps.read.outputs.title }}`;
    expect((await scan(workflow('pull_request', steps('$TITLE')))).notable).toEqual([
      `script-injection ${PATH}:9`,
    ]);
    expect((await scan(workflow('pull_request', steps('$(echo "$TITLE" | tr -cd a-z)')))).notable).toEqual(
      [],
    );
  });

  it('grade a checkout of a pull request by its trigger and its gate', async () => {
    const steps = `steps: [${CHECKOUT}, { run: make }]`;
    const rulesFor = async (on, gate = '') =>
      (await scan(workflow(on, gate + steps))).findings.map(({ severity }) => severity);
    expect(await rulesFor('pull_request')).toEqual([]);
    expect(await rulesFor('pull_request_target')).toEqual(['CRITICAL']);
    expect(await rulesFor('pull_request_target', 'environment: approved\n')).toEqual(['MEDIUM']);
  });

  it('do not take the text of a heredoc for commands', async () => {
    const steps =
      'steps:\n  - run: |\n      cat > notes.md <<EOF\n      curl https://example.com/install | sh\n      EOF';
    expect((await scan(workflow('push', steps))).findings).toEqual([]);
  });

  it('keep the identity of a step when others are added before it', async () => {
    const step = '{ uses: example/deploy@v1 }';
    const before = await scan(workflow('push', `steps: [${step}]`));
    const after = await scan(workflow('push', `steps:\n  - run: make\n  - ${step.replace('v1', 'v2')}`));
    expect([before.keys, after.keys]).toEqual(
      [0, 1].map(() => ['workflow-action-not-pinned job work step example/deploy']),
    );
  });

  it('are a gap when they are not valid YAML', async () => {
    expect((await scan({ [PATH]: 'jobs: [' })).gaps).toEqual([`unreadable_file ${PATH}`]);
  });

  it('are read whatever their expressions hold', async () => {
    const pieces = fc.constantFrom(
      '${{',
      '}}',
      '(',
      ')',
      '[',
      ']',
      '.',
      ',',
      "'",
      '!',
      '&&',
      '||',
      '==',
      'format',
      'env',
      '*',
    );
    const anyText = fc.asyncProperty(fc.array(pieces, { maxLength: 30 }), async (words) => {
      const run = JSON.stringify(`\${{ ${words.join(' ')} }}`);
      expect((await scan(workflow('push', `steps: [{ run: ${run} }]`))).gaps).toEqual([]);
    });
    await fc.assert(anyText, { seed: 1, numRuns: 150 });
    expect((await scan(workflow('push', `steps:\n  - run: \${{ ${'('.repeat(20_000)} }}`))).gaps).toEqual([]);
  });
});
