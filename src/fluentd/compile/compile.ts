import { hash } from 'node:crypto';
import { trimmed } from '../../base/problems/finding-quota.js';
import { type FieldPath, type Findings, mergeFindings, noFindings } from '../../base/problems/problem.js';
import type { Files, Piece } from '../../formats/pipeline.js';
import { filterFields, type FilterPlugins, outputFields, type OutputPlugins } from '../plugins/registry.js';
import type { Compiled, PieceContext, Trust } from '../plugins/writing/compiled.js';
import { Writer } from '../plugins/writing/writer.js';
import { applyPolicy } from '../policy/apply-policy.js';
import { allParameters, type Directive, type Parameter } from '../syntax/directive.js';
import { renderDirectives } from '../syntax/render-directives.js';
import { fieldAt } from './field-at.js';
import { labelUses, metricProblems, metricUses } from './uses.js';
import { type Plugins, writeChoice } from './write-plugin.js';

type Write = (writer: Writer) => readonly Directive[];

/** The directives that will run. */
interface CompileResult extends Findings {
  readonly directives: readonly Directive[];
  readonly confinedTo?: string;
}

function writeAndAdjust(write: Write, context: PieceContext): CompileResult {
  const writer = new Writer(context);
  const directives = write(writer);
  if (context.trust === 'trusted')
    return { directives, problems: writer.problems, warnings: writer.warnings };
  const judged = applyPolicy(directives, context);
  return { directives: judged.directives, confinedTo: judged.confinedTo, ...mergeFindings(writer, judged) };
}

function filesOf(parameters: readonly Parameter[]): Files {
  const files: Record<string, string> = {};
  for (const { value } of parameters) if (value.kind === 'file') files[value.file.name] = value.file.base64;
  return files;
}

function pieceOf(kind: Piece['kind'], result: CompileResult, files: Files, trust: Trust): Piece {
  const values = allParameters(result.directives).map(({ value }) => value);
  const secrets = values.filter((value) => value.secrets).flatMap((value) => value.secrets ?? []);
  const content = {
    kind,
    config: renderDirectives(result.directives),
    files: Object.keys(files).toSorted(),
    secrets: [...new Set(secrets)].toSorted(),
    // Under `policy: warn`, a tenant's embedded Ruby runs too.
    trusted: trust === 'trusted' || values.some((value) => value.kind === 'embedded'),
    ...(result.confinedTo === undefined ? {} : { confinedTo: result.confinedTo }),
  };
  return { hash: hash('sha256', JSON.stringify(content)), ...content };
}

/** In a function of their own, so that these closures keep the spec alive and not the directives. */
function onDemand(
  write: Write,
  root: FieldPath,
  context: PieceContext,
): Pick<Compiled, 'directives' | 'fieldAt'> {
  return {
    directives: () => write(new Writer(context)),
    fieldAt: (at) => fieldAt(writeAndAdjust(write, context).directives, at, root),
  };
}

function compile(kind: Piece['kind'], write: Write, root: FieldPath, context: PieceContext): Compiled {
  const result = writeAndAdjust(write, context);
  const { directives } = result;
  const { problems, warnings } = trimmed(mergeFindings(result, { problems: metricProblems(directives) }));
  const isValid = problems.length === 0;
  const parameters = allParameters(directives);
  const files = isValid ? filesOf(parameters) : {};
  const plugins: Plugins = outputFields;
  const { directives: asWritten, fieldAt: trace } = onDemand(write, root, context);
  return {
    piece: isValid ? pieceOf(kind, result, files, context.trust) : undefined,
    problems,
    warnings,
    files,
    labels: labelUses(parameters),
    metrics: isValid ? metricUses(directives) : [],
    idSuffix: plugins[directives[0]?.plugin ?? '']?.plugin.idSuffix ?? '',
    directives: asWritten,
    fieldAt: trace,
  };
}

/** `spec` is the whole spec of an Output or a ClusterOutput, after the schema check. */
export function compileOutput(spec: OutputPlugins, context: PieceContext): Compiled {
  const write: Write = (writer) => writeChoice('output', outputFields, spec, ['spec'], writer);
  return compile('output', write, ['spec'], context);
}

/** `path` is that of the list. */
export function compileFilters(
  filters: readonly FilterPlugins[],
  path: FieldPath,
  context: PieceContext,
): Compiled {
  const write: Write = (writer) =>
    filters.flatMap((filter, index) => writeChoice('filter', filterFields, filter, [...path, index], writer));
  return compile('filters', write, path, context);
}

/** For a spec that is not read. */
export const notCompiled: Compiled = {
  ...noFindings,
  files: {},
  labels: [],
  metrics: [],
  idSuffix: '',
  directives: () => [],
  fieldAt: () => ['spec'],
};
