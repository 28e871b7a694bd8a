/** The files that a configuration may read. Paths are relative to the root module, or absolute. */
export interface FileSystem {
  /** The root module's absolute path. */
  readonly root: string;
  /** The git commit that the files are of, if they are not those on the disk. */
  readonly revision?: string;
  /** Gives nothing when there is no such file. Throws an `InputError` when it may not or cannot be read. */
  read(path: string): Uint8Array | undefined;
  kindOf(path: string): "file" | "directory" | undefined;
  /** The names in a folder, sorted. */
  list(directory: string): readonly string[];
  /** Where a path leads, if there can be symbolic links. */
  realPath?(path: string): string;
  /** Told of each folder that a module is loaded from, whose repository may then be read too. */
  admit?(directory: string): void;
}
