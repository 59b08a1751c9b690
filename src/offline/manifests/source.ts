export interface SourceFile {
  /** The path as the user gave it, or `<stdin>`. */
  readonly file: string;
  readonly text: string;
}

/** Lines and columns count from 1. */
export interface Position {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/** A fault in the files that keeps something from being read as it is written. */
export interface InputError {
  readonly position: Position;
  readonly message: string;
  /** The input is too large to go on with. */
  readonly isFatal?: boolean;
  /** kubectl reads past it, and so does Bulkhead. */
  readonly isWarning?: boolean;
}

export function formatPosition({ file, line, column }: Position): string {
  return `${file}:${line}:${column}`;
}

export interface FoundFile extends SourceFile {
  /** It lay in a folder, where YAML that is no manifest is to be expected. */
  readonly discovered: boolean;
}

export interface SourceFiles {
  readonly sources: readonly FoundFile[];
  readonly errors: readonly InputError[];
}
