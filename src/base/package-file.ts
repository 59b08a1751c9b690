/** A file or folder that ships with the program. The bundle keeps this module as deep as it is in `src`. */
export function packageFile(path: string): URL {
  return new URL(`../../${path}`, import.meta.url);
}
