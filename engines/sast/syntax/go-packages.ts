/** The name of a Go package, by the conventions that most follow: `yaml.v3`, `echo/v4`, `go-redis`. */
export function packageName(path: string): string {
  const segment =
    path
      .replace(/[/.]v\d+$/, '')
      .split('/')
      .at(-1) ?? path;
  return segment.replace(/^go-|[-.]go$/g, '').replace(/[-.]/g, '');
}
