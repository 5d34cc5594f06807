/** What one Go or Rust file uses of other packages. Lists of names are joined by spaces, to stay small. */
export interface CodeUse {
  path: string;
  ecosystem: 'Go' | 'crates.io';
  /** For each imported Go package or Rust crate, the names that are used from it; `*` where any may be. */
  imports: Record<string, string>;
  /** Methods that it calls, on whatever type. */
  methods: string;
  /** From a Cargo.toml: the crate behind each dependency that it renames. */
  renames?: Record<string, string>;
  /** The file could not be read, so it may use anything. */
  isUnread?: true;
}
