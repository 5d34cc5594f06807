/** A file of a chart. `path` is relative to the chart's folder. */
export interface ChartFile {
  path: string;
  content: Uint8Array;
}

/** `complaint` is helm's own text. It may quote values, so it is read for the cause and never passed on. */
export type Rendering =
  | { outcome: 'rendered'; manifests: string }
  | { outcome: 'failed'; complaint: string }
  | { outcome: 'too_large' | 'timed_out' | 'not_run' };

/** Runs `helm template`, which an engine cannot do itself. */
export interface ChartRenderer {
  /** Changes when the program does. */
  version: string;
  /** `valuesFile` is one of the files, laid over the chart's own values. */
  render(files: ChartFile[], valuesFile?: string): Promise<Rendering>;
}

export const RELEASE_NAME = 'release';
export const RELEASE_NAMESPACE = 'release';
