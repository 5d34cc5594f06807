/** Works each value out once. One that depends on itself is `circular()` where it is met again. */
export function memo<Result>(): (key: string, make: () => Result, circular: () => Result) => Result {
  const results = new Map<string, Result>();
  const pending = new Set<string>();
  return (key, make, circular) => {
    const known = results.get(key);
    if (known !== undefined) return known;
    if (pending.has(key)) return circular();
    pending.add(key);
    try {
      const result = make();
      results.set(key, result);
      return result;
    } finally {
      pending.delete(key);
    }
  };
}
