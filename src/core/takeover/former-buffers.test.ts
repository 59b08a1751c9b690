import { expect, test } from 'vitest';
import { patternOf, sortBuffers } from './former-buffers.js';
import { readRunningConfig } from './running-config.js';

const slot = (namespace: string): string => `flow:${namespace}:app:output:${namespace}:sink`;

function output(namespace: string, path?: string, type = 'file'): string {
  const buffer = ['<buffer tag,time>', `@type ${type}`, ...(path ? [`path ${path}`] : []), '</buffer>'];
  return [
    '<match **>',
    '@type file',
    `@id ${slot(namespace)}`,
    'path /tmp/out',
    ...buffer,
    '</match>\n',
  ].join('\n  ');
}

function sorted(...outputs: string[]): { former: string[]; stranded: string[] } {
  const { former, stranded } = sortBuffers(readRunningConfig(outputs.join('')).buffers);
  return {
    former: former.buffers.map((each) => `${each.slot} ${each.pattern}`),
    stranded: stranded.map((each) => each.slot),
  };
}

test('every kind of plugin id leads to its Flow', () => {
  const ids = ['globalFilter:0', 'flow:a:app:1', 'clusterflow:l:all:clusteroutput:l:s', 'logging::main:0'];
  expect([...readRunningConfig(ids.map((id) => `  @id ${id}\n`).join('')).flows]).toEqual([
    'globalFilter',
    'flow:a:app',
    'clusterflow:l:all',
    'logging::main',
  ]);
});

test.each([
  ['/buffers/mine', '/buffers/mine/buffer.*.log'],
  ['/buffers/x/../mine//', '/buffers/mine/buffer.*.log'],
  ['/buffers/mine # note', '/buffers/mine/buffer.*.log'],
  ["'/buffers/my own'", '/buffers/my own/buffer.*.log'],
  ['/buffers/mine.*', '/buffers/mine.*.log'],
  ['/buffers/mine.*.buffer', '/buffers/mine.*.buffer'],
  ['/buffers/*.*.buffer', undefined],
  ['/buffers/*', undefined],
  ['/buffers/a.*.{buffer,log}', undefined],
  ['/buffers/a.*./../b', '/buffers/b/buffer.*.log'],
  ['"/buffers/#{ENV[\'A\']}"', undefined],
])('the path %s has its chunks at %s', (path, pattern) => {
  expect(patternOf(path)).toBe(pattern);
});

test('only a path that is not the default is recorded', () => {
  const outputs = [
    output('a', `/buffers/${slot('a')}.*.buffer`),
    output('b'),
    output('c', '/buffers/c', 'memory'),
  ];
  expect(sorted(...outputs, output('d', '/buffers/d'))).toEqual({
    former: [`${slot('d')} /buffers/d/buffer.*.log`],
    stranded: [],
  });
});

test('two spellings of one place go to neither Output', () => {
  expect(sorted(output('a', '/buffers/x'), output('b', '/buffers/./x/buffer.*'))).toEqual({
    former: [],
    stranded: [slot('a'), slot('b')],
  });
});

test.each([
  `/buffers/${slot('gone')}.*.buffer`,
  `/buffers/worker0/${slot('gone')}/buffer`,
  '/buffers/bulkhead/v1/worker0/0a/parked.*.chunk',
  '/buffers/main-fluentd-error.*.buffer',
])("a path that leads to another's default place, %s, gets nothing", (path) => {
  expect(sorted(output('thief', path))).toEqual({ former: [], stranded: [slot('thief')] });
});

test('the chunks of a file_single buffer cannot be taken', () => {
  expect(sorted(output('a', '/buffers/a', 'file_single')).stranded).toEqual([slot('a')]);
});
