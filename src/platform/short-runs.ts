import { setFlagsFromString } from 'node:v8';

/**
 * Node 20 optimizes code so early that, in a scan of a second or two, its compiler takes a core from the
 * analysis. Later versions wait by themselves, and have other flags.
 */
export function tuneForShortRuns(): void {
  if (!process.versions.node.startsWith('20.')) return;
  for (const flag of [
    '--interrupt-budget=1500000',
    '--semi-space-growth-factor=16',
    '--no-parallel-scavenge',
  ])
    setFlagsFromString(flag);
}
