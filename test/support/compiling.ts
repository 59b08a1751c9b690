import { formatFinding, formatPath } from '../../src/base/problems/problem.js';
import { compileFilters, compileOutput } from '../../src/fluentd/compile/compile.js';
import type { FilterPlugins, OutputPlugins } from '../../src/fluentd/plugins/registry.js';
import type { Compiled, PieceContext } from '../../src/fluentd/plugins/writing/compiled.js';
import { pieceContext } from './piece-context.js';

export const pem = '-----BEGIN CERTIFICATE-----\nmade up\n-----END CERTIFICATE-----\n';
const secrets = { login: { password: 'made-up-password\r\n', ca: pem, binary: Buffer.from([0xff, 0xfe]) } };
export const endpoint = 'https://logs.example.com';

export const output = (spec: OutputPlugins, changes: Partial<PieceContext> = {}): Compiled =>
  compileOutput(spec, pieceContext(changes, secrets));
export const filters = (specs: readonly FilterPlugins[], changes: Partial<PieceContext> = {}): Compiled =>
  compileFilters(specs, ['spec', 'filters'], pieceContext(changes, secrets));
export const lines = ({ piece }: Compiled): string[] =>
  piece?.config.split('\n').map((line) => line.trim()) ?? [];
export const problems = (compiled: Compiled): string[] => compiled.problems.map(formatFinding);
export const warned = ({ warnings }: Compiled): string[] =>
  warnings.map(({ reason, path }) => `${reason} ${formatPath(path)}`);
