export const POD_NAME = /^[\w.+@-]+(?:\/[\w.+@ -]+)*$/;
export const POD_VERSION = /^\d[\w.+-]*$/;

/** `Firebase/Auth` is a subspec of the pod `Firebase`. */
export function rootOf(name: string): string {
  return name.split('/', 1)[0] ?? name;
}

/** A pod at a path is the project's own, unless a package manager or a plugin put it there. */
export function isOwnPath(path: string): boolean {
  return !/(?:^|\/)(?:node_modules|Pods|Carthage|\.symlinks|\.pub-cache|Flutter)(?:\/|$)/.test(path);
}
