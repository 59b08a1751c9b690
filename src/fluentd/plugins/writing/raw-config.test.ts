import { expect, test } from 'vitest';
import { pieceContext } from '../../../../test/support/piece-context.js';
import { compileFilters } from '../../compile/compile.js';
import type { Compiled, PieceContext } from './compiled.js';

const raw = (config: string | undefined, changes: Partial<PieceContext> = {}): Compiled =>
  compileFilters([{ raw: { config } }], ['spec', 'filters'], pieceContext(changes));

test('is written again in the usual form, with what Fluentd would read from each line', () => {
  const config = [
    '# a comment',
    'twice first',
    '@id mine',
    '@type grep',
    'twice second # a comment',
    'flag',
    `home "#{ENV['HOME']}"`,
    "quoted 'a # b' # a comment",
    '<regexp one>\r',
    '  @id kept',
    '  list ["a #", 1] # a comment',
    '</regexp>',
  ].join('\n');
  expect(raw(config).piece?.config.split('\n')).toEqual([
    '<filter **>',
    '  @type grep',
    '  flag ""',
    `  home "#{ENV['HOME']}"`,
    '  quoted "a \\# b"',
    '  twice second',
    '  <regexp one>',
    '    @id kept',
    '    list "[\\"a \\#\\",1]"',
    '  </regexp>',
    '</filter>',
    '',
  ]);
});

test('keeps a password out of messages', () => {
  expect(raw('@type lookup\nuser me\npassword hush').piece?.secrets).toEqual(['hush']);
});

test('needs its gate', () => {
  expect(raw('@type stdout', { rawFilterEnabled: false }).problems).toMatchObject([
    { path: ['spec', 'filters', 0, 'raw'], message: expect.stringContaining('enableRawFluentdFilter') },
  ]);
});

test.each([
  [undefined, 'Name the plugin with @type.'],
  ['key value', 'Name the plugin with @type.'],
  ['<filter **>\n@type grep\n</filter>', 'Line 1: Give only what goes inside <filter>.'],
  ['@type grep\n</filter>\n<match **>', 'Line 2: No section "filter" is open here.'],
  ['@type grep\n<a>\n</b>', 'Line 3: No section "b" is open here.'],
  ['@type grep\n<a>', 'The section "a" is never closed.'],
  ['@type grep\n<a', 'Line 2: A section starts with <name> and ends with </name>, each on its own line.'],
  ['@type grep\n@other a', 'Line 2: Fluentd reserves keys that start with @, and does not know "@other".'],
  [
    '@type grep\n<a>\n@include /etc/hosts\n</a>',
    'The key "@include" cannot be used, because Fluentd would load the file that it names.',
  ],
  [`@type grep\n${'<a>\n'.repeat(33)}`, 'Line 34: Sections nest at most 32 deep.'],
  [`@type grep\na ${'é'.repeat(33_000)}`, 'Raw config has at most 65536 bytes.'],
])('refuses case %#', (config, message) => {
  expect(raw(config).problems).toMatchObject([{ path: ['spec', 'filters', 0, 'raw', 'config'], message }]);
});
