import { isRecord } from '../../base/is-record.js';

export const largestSamplesMiB = 4;
const mostLines = 10_000;
const deepestRecord = 90;

export interface SamplePod {
  readonly namespace: string;
  readonly name: string;
  readonly container: string;
  readonly host: string;
  readonly labels: Readonly<Record<string, string>>;
}

export interface SampleRecord {
  readonly tag: string;
  readonly namespace: string;
  readonly base: Readonly<Record<string, unknown>>;
  /** A JSON object whose fields go over `base`. It stays text, which keeps integers beyond 2^53. */
  readonly fields?: string;
}

export interface SampleOptions {
  readonly pod: SamplePod;
  readonly logKey: 'log' | 'message';
  /** No line is read as JSON. */
  readonly plain: boolean;
}

type Samples =
  | { readonly samples: readonly SampleRecord[]; readonly notes: readonly string[] }
  | { readonly error: string };

function parsed(text: string): unknown {
  try {
    return /^\s*[[{]/.test(text) ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

function isDeeper(value: unknown, room: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return room === 0 || Object.values(value).some((item) => isDeeper(item, room - 1));
}

function tagOf({ name, namespace, container }: Pick<SamplePod, 'name' | 'namespace' | 'container'>): string {
  return `kubernetes.var.log.containers.${name}_${namespace}_${container}-0.log`;
}

/** Where a record says that it comes from. What it leaves out is empty. */
export function podOf(record: unknown): SamplePod {
  const metadata = isRecord(record) && isRecord(record['kubernetes']) ? record['kubernetes'] : {};
  const text = (value: unknown): string => (typeof value === 'string' ? value : '');
  const labels = Object.entries(isRecord(metadata['labels']) ? metadata['labels'] : {});
  return {
    namespace: text(metadata['namespace_name']),
    name: text(metadata['pod_name']),
    container: text(metadata['container_name']),
    host: text(metadata['host']),
    labels: Object.fromEntries(labels.map(([key, value]) => [key, text(value)])),
  };
}

function sampleOf(line: string, value: unknown, { pod, logKey }: SampleOptions): SampleRecord {
  if (isRecord(value) && 'kubernetes' in value) {
    const own = podOf(value);
    return { tag: tagOf(own), namespace: own.namespace, base: {}, fields: line };
  }
  const { namespace, name, container, host, labels } = pod;
  const kubernetes = { namespace_name: namespace, pod_name: name, container_name: container, host, labels };
  const base = { [logKey]: line, stream: 'stdout', logtag: 'F', kubernetes };
  return { tag: tagOf(pod), namespace, base, ...(isRecord(value) && { fields: line }) };
}

/** JSON that is an array of objects, or is spread over lines, would pass for plain lines. */
function isOtherJson(text: string, lines: readonly string[]): boolean {
  const whole = parsed(text);
  if (Array.isArray(whole)) return whole.length > 0 && whole.every(isRecord);
  return lines.length > 1 && (whole !== undefined || (lines[0] === '{' && lines.at(-1) === '}'));
}

function notesOn(lines: readonly string[], values: readonly unknown[], options: SampleOptions): string[] {
  if (options.plain) return [];
  const broken = lines.findIndex((line, at) => values[at] === undefined && /^\s*\{\s*"/.test(line));
  const merged = values.some((value) => isRecord(value) && !('kubernetes' in value));
  return [
    broken >= 0 && `Line ${broken + 1} starts like JSON and is not valid, so it was fed as plain text.`,
    merged &&
      options.logKey === 'message' &&
      'The fields of JSON lines were added to their records. On containerd and CRI-O, Fluent Bit does that only ' +
        'when the Logging sets enableDockerParserCompatibilityForCRI. --plain shows what happens without it.',
  ].filter((note) => note !== false);
}

export function readSamples(text: string, options: SampleOptions): Samples {
  const lines = text.split(/\r\n|\r|\n/);
  const isFilled = (line: string): boolean => line.trim() !== '';
  const filled = lines.filter(isFilled);
  if (filled.length === 0) return { error: 'There is no log line in it.' };
  const [first, last] = [lines.findIndex(isFilled), lines.findLastIndex(isFilled)];
  if (last - first >= mostLines)
    return { error: `It has more than ${mostLines} lines. Take a part, as with "head -n 1000".` };
  if (text.includes('\0')) return { error: 'It is not text. Save it uncompressed, as UTF-8.' };
  if (!options.plain && isOtherJson(text, filled)) {
    return {
      error: `It is JSON, but not one object on each line. Convert it with "jq -c" (an array: "jq -c '.[]'"), or pass --plain to feed the lines as they are.`,
    };
  }
  const values = lines.map((line) => (options.plain ? undefined : parsed(line)));
  const deep = values.findIndex((value) => isRecord(value) && isDeeper(value, deepestRecord));
  if (deep >= 0) return { error: `Line ${deep + 1} is nested more than ${deepestRecord} levels deep.` };

  // Within a stack trace a blank line counts. Between JSON lines it is only layout.
  const keepsBlanks = lines.some((line, at) => isFilled(line) && !isRecord(values[at]));
  const samples = lines.flatMap((line, at) =>
    isFilled(line) || (keepsBlanks && at > first && at < last) ? [sampleOf(line, values[at], options)] : [],
  );
  return { samples, notes: notesOn(lines, values, options) };
}
