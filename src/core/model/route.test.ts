import { expect, test } from 'vitest';
import { formatFinding } from '../../base/problems/problem.js';
import { readRoute } from './route.js';

const web = { labels: { app: 'web' } };

test("every rule of a Flow is bound to its namespace, and a ClusterFlow's to none", () => {
  expect(readRoute({ match: [{ exclude: web }, { select: { hosts: [''] } }] }, 'a').route.rules).toEqual([
    { exclude: true, namespaces: ['a'], ...web },
    { exclude: false, namespaces: ['a'] },
  ]);
  expect(readRoute({ selectors: web.labels }, undefined).route.rules).toEqual([{ exclude: false, ...web }]);
});

test.each([
  [{ match: [{ select: web, exclude: web }] }, 'spec.match[0]: This item has both'],
  [
    { match: [{ select: {} }], selectors: web.labels },
    'spec.selectors: selectors cannot be used beside match',
  ],
  [
    { match: [{ select: { namespaces_regex: ['(?<x>a++)\\h', 'team-(a'] } }] },
    'namespaces_regex[1]: This is not a regular expression',
  ],
  [{ match: [{ select: { namespaces_regex: ['*-dev'] } }] }, 'Write ".*"'],
])('%j is refused, and all that it could mean is held', (spec, problem) => {
  const { route, problems } = readRoute(spec, undefined);
  expect(problems.map(formatFinding)).toEqual([expect.stringContaining(problem)]);
  expect(route).toEqual({ rules: [{ exclude: false }], provisional: true });
});

test.each([
  [{ match: [{ exclude: web }] }, ['End the list with "select: {}"']],
  [{ match: [] }, ['no logs are picked']],
  [
    { match: [{ select: {} }, { exclude: web }] },
    ['spec.match[1].exclude: This rule is never reached, because match[0]'],
  ],
  [
    { match: [{ exclude: web }, { select: { labels: { app: 'web', tier: 'x' } } }] },
    ['spec.match[1].select: This rule is never'],
  ],
  [{ match: [{ select: web }, { exclude: { hosts: ['n'] } }] }, ['An exclude after the last select']],
  [{ match: [{ select: web }], flowLabel: '@x' }, ['Set includeLabelInRouter: true']],
  [{ includeLabelInRouter: false }, ['no record can reach it']],
  [{ match: [{ exclude: { labels: { app: 'web', tier: 'x' } } }, { select: web }] }, []],
  [{ flowLabel: '@x' }, []],
])('%j is warned about with %j', (spec, texts) => {
  const { problems, warnings } = readRoute(spec, 'a');
  expect(problems).toEqual([]);
  expect(warnings.map(formatFinding)).toEqual(texts.map((text) => expect.stringContaining(text)));
});
