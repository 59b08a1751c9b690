import { expect, test } from 'vitest';
import { readSamples, type SampleOptions, type SampleRecord } from './samples.js';

const pod = { namespace: 'a', name: 'web-0', container: 'nginx', host: 'n1', labels: { app: 'web' } };

function read(
  text: string,
  options: Partial<SampleOptions> = {},
): { samples: SampleRecord[]; notes: string[] } {
  const result = readSamples(text, { pod, logKey: 'message', plain: false, ...options });
  if ('error' in result) throw new Error(result.error);
  return { samples: [...result.samples], notes: [...result.notes] };
}

const messages = (text: string): unknown[] => read(text).samples.map(({ base }) => base['message']);

test("a plain line becomes a record of the pod, under the Logging's key for it", () => {
  const kubernetes = {
    namespace_name: 'a',
    pod_name: 'web-0',
    container_name: 'nginx',
    host: 'n1',
    labels: { app: 'web' },
  };
  expect(read('  hello\n', { logKey: 'log' })).toEqual({
    samples: [
      {
        tag: 'kubernetes.var.log.containers.web-0_a_nginx-0.log',
        namespace: 'a',
        base: { log: '  hello', stream: 'stdout', logtag: 'F', kubernetes },
      },
    ],
    notes: [],
  });
});

test('a JSON line adds its fields, unless the lines are said to be plain', () => {
  const line = '{"id":12345678901234567890}';
  expect(read(line)).toMatchObject({
    samples: [{ base: { message: line }, fields: line }],
    notes: [expect.stringContaining('enableDockerParserCompatibilityForCRI')],
  });
  expect(read(line, { logKey: 'log' }).notes).toEqual([]);
  expect(read(line, { plain: true }).samples[0]?.fields).toBeUndefined();
});

test('a whole record keeps its own origin, and gets nothing added', () => {
  const fields = '{"kubernetes":{"namespace_name":"b","pod_name":"p","container_name":"c"}}';
  expect(read(fields).samples).toEqual([
    { tag: 'kubernetes.var.log.containers.p_b_c-0.log', namespace: 'b', base: {}, fields },
  ]);
});

test.each(['\n', '\r\n', '\r'])(
  'lines may end in %j, and blank ones count only between plain lines',
  (end) => {
    expect(messages(['', 'a', '', 'b', ' ', ''].join(end))).toEqual(['a', '', 'b']);
    expect(messages(['{"a":1}', '', '{"b":2}', ''].join(end))).toEqual(['{"a":1}', '{"b":2}']);
  },
);

test('broken JSON is text, with a note that names its line, and brackets alone are no JSON', () => {
  expect(read('[INFO] up\n[1, 2]\n{"a":').notes).toEqual([
    expect.stringContaining('Line 3 starts like JSON'),
  ]);
});

test.each([
  ['nothing', ' \n\n', 'no log line'],
  ['too many lines', 'x\n'.repeat(10_001), 'more than 10000 lines'],
  ['binary data', 'a\0b', 'not text'],
  ['an array', '[{"a":1},{"a":2}]', 'jq -c'],
  ['an indented object', '{\n  "a": 1\n}\n', 'jq -c'],
  ['indented objects', '{\n  "a": 1\n}\n{\n  "a": 2\n}\n', 'jq -c'],
  ['deep nesting', `ok\n{"a":${'['.repeat(50_000)}${']'.repeat(50_000)}}`, 'Line 2 is nested'],
])('%s is refused', (_name, text, cause) => {
  expect(() => read(text)).toThrow(cause);
});
