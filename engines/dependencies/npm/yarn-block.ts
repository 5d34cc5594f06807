/** An entry of a yarn.lock, in either syntax. */
export interface YarnBlock {
  /** The requests that it answers, each as `name@specifier`. */
  descriptors: string[];
  name: string;
  version: string | undefined;
  line: number;
  own: boolean;
  /** Set on a workspace member whose dependencies the lockfile records. The root is ''. */
  folder?: string | undefined;
  dependencies: Map<string, string>;
}

export interface YarnLockfile {
  blocks: YarnBlock[];
  /** Why the file seems to have lost its end, if it does. */
  cut: string | undefined;
}
