import fc from 'fast-check';
import { expect, test } from 'vitest';
import { printable } from '../../src/base/printable.js';
import { formatFinding } from '../../src/base/problems/problem.js';
import { createLog } from '../../src/cli/run/run-log.js';
import { guarded, painter } from '../../src/cli/terminal.js';
import type { Assessment } from '../../src/core/status/assessment.js';
import { statusOf } from '../../src/core/status/status-patch.js';
import { rawCharactersIn } from '../support/echo.js';
import { caseCount } from '../support/long.js';
import { trickyText } from '../support/tricky-text.js';
import { bulkhead, flow, folderWith, logging, output, yaml } from './run-cli.js';

const runs = { seed: 13, numRuns: caseCount(300, 30_000) };
const isOneCleanLine = (text: string): boolean =>
  rawCharactersIn(text).length === 0 && !text.includes('\n') && text.isWellFormed();

test('printable text stays as it is, and JSON keeps its values', () => {
  expect(printable('é 😀 עברית \\u001b 👩‍💻')).toBe('é 😀 עברית \\u001b 👩‍💻');
  fc.assert(
    fc.property(trickyText, (text) => {
      const json = printable(JSON.stringify({ [text]: text }));
      expect([isOneCleanLine(json), JSON.parse(json)]).toEqual([true, { [text]: text }]);
    }),
    runs,
  );
});

test('a finding and a condition are one clean line, whatever a report says', () => {
  fc.assert(
    fc.property(trickyText, fc.nat(1000), (text, padding) => {
      const message = 'x'.repeat(padding) + text;
      const conditions = [{ type: 'Ready', status: 'False', reason: 'OutputFailing', message }];
      const assessment = { source: { kind: 'Flow' }, problems: [], warnings: [], conditions };
      const status = statusOf(assessment as unknown as Assessment, undefined, new Date());
      expect(status.conditions?.[0]?.message).toSatisfy(isOneCleanLine);
      expect(formatFinding({ reason: 'OutputFailing', path: [text], message })).toSatisfy(isOneCleanLine);
    }),
    runs,
  );
});

test("a line of the operator's log is clean, and its fields keep their values", () => {
  fc.assert(
    fc.property(trickyText, (text) => {
      let line = '';
      createLog({ verbose: false, logFormat: 'console' }, (all) => (line += all)).warn({ text }, `a ${text}`);
      const columns = line.slice(0, -1).split('\t');
      expect(columns.map(isOneCleanLine)).toEqual([true, true, true, true]);
      expect(JSON.parse(columns[3] ?? '')).toEqual({ text });
    }),
    runs,
  );
});

test("the terminal lets the painter's codes through, and no others", () => {
  let shown = '';
  const write = (text: string): unknown => (shown += text);
  const terminal = guarded({ stdin: () => process.stdin, out: write, err: write, colour: true, env: {} });
  terminal.out(painter(true)('red', '\u001B[2J\u202E'));
  expect(shown).toBe('\u001B[31m\\u001b[2J\\u202e\u001B[0m');
});

function manifests(text: string): string {
  const records = [{ note: text, 'key\u202E': 'value' }];
  return yaml(
    logging(),
    output('a/sink', { headers: { note: text } }),
    flow('a/app', { filters: [{ record_modifier: { records } }] }),
    flow('a/labels', { match: [{ select: { labels: { [text]: text }, hosts: [text] } }] }),
    flow('a/broken', { localOutputRefs: [text], flowLabel: text, [text]: 1, filters: [{ [text]: {} }] }),
  );
}

test.for([
  'validate',
  'validate -o json',
  'validate -o github',
  'render',
  'render -o json',
  'explain --namespace a',
  'explain --namespace a -o json',
])('%s prints nothing raw', async (command) => {
  const folder = folderWith({ 'a\u001B[2J\u202E.yaml': yaml(flow('b/broken')) });
  await fc.assert(
    fc.asyncProperty(trickyText, async (text) => {
      const { out, err } = await bulkhead(
        [...command.split(' '), '-', folder],
        manifests(`a${text.toWellFormed()}\nforged`),
      );
      expect(out).not.toBe('');
      expect(rawCharactersIn(out + err)).toEqual([]);
      expect(out + err).not.toMatch(/^forged/m);
      if (command.endsWith('json')) expect(JSON.parse(out)).toBeTypeOf('object');
    }),
    { ...runs, numRuns: caseCount(15, 1000) },
  );
});

test('render keeps the config itself in JSON, and prints no override that it would have to change', async () => {
  const flowConfigOverride = '# \u202E\r\n';
  const text = yaml(logging({ flowConfigOverride }));
  expect(JSON.parse((await bulkhead(['render', '-o', 'json', '-'], text)).out)).toMatchObject({
    config: flowConfigOverride,
  });
  expect(await bulkhead(['render', '-'], text)).toMatchObject({ status: 2, out: '' });
  expect(await bulkhead(['render', '-'], yaml(logging({ flowConfigOverride: '#\ta\r\n' })))).toMatchObject({
    status: 0,
    out: '#\ta\n',
  });
});
