import type { Json } from './kube.js';

/** An Output's spec: JSON lines over HTTP, flushed every second and retried as often. */
export function httpOutput(endpoint: string, fields: Json = {}, buffer: Json = {}): Json {
  const prompt = { flush_mode: 'interval', flush_interval: '1s', retry_type: 'periodic', retry_wait: '1s' };
  return { http: { endpoint, buffer: { tags: '[]', ...prompt, ...buffer }, ...fields } };
}

/** A filter that marks each record, to show which version of a Flow it went through. */
export function stamp(version: string, key = 'version'): Json {
  return { record_transformer: { records: [{ [key]: version }] } };
}

/** Well-formed to everything but Ruby's regular expressions, whose look-behinds need a fixed length. */
export const refusedByFluentd: Json = { grep: { regexp: [{ key: 'message', pattern: '/(?<=line.*)\\d/' }] } };

/** A grok pattern that refers to itself, so that loading it never ends. */
export const endlessToLoad: Json = {
  parser: {
    parse: {
      type: 'grok',
      grok_pattern: '%{A:a}',
      custom_pattern_path: secretRef('grok', 'patterns', 'mountFrom'),
    },
  },
};
export const endlessPatterns = 'A x%{A}\n';

export function secretRef(name: string, key: string, how: 'valueFrom' | 'mountFrom' = 'valueFrom'): Json {
  return { [how]: { secretKeyRef: { name, key } } };
}
