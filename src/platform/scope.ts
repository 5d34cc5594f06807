/**
 * The rows that a caller may see, in the form that `where` takes. A key with the `segment` flair has a segment:
 * its own id, which marks all that it creates and all that follows from that.
 */
export interface Scope {
  oid: string;
  segment?: string;
}

/** The scope of a stored row. */
export function scopeFrom({ oid, segment }: { oid: string; segment?: string | null }): Scope {
  return segment ? { oid, segment } : { oid };
}
