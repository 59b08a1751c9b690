import { hash } from 'node:crypto';

/** Ten hex digits that change when the JSON of `content` does. */
export function shortHash(content: unknown): string {
  return hash('sha256', JSON.stringify(content)).slice(0, 10);
}
