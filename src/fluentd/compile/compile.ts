import { hash } from 'node:crypto';
import { trimmed } from '../../base/problems/finding-quota.js';
import { type FieldPath, type Findings, mergeFindings, noFindings } from '../../base/problems/problem.js';
import { compact, sharing } from '../../base/sharing.js';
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

/** From the spec at `root` to its directives. */
type Write<Spec> = (spec: Spec, root: FieldPath, writer: Writer) => readonly Directive[];

/** By hash: pieces that are in memory already, of which no second copy is to be kept. */
export type KnownPieces = ReadonlyMap<string, Piece>;

interface Method<Spec> {
  readonly kind: Piece['kind'];
  readonly write: Write<Spec>;
  readonly known: KnownPieces | undefined;
}

/** The directives that will run. */
interface CompileResult extends Findings {
  readonly directives: readonly Directive[];
  readonly confinedTo?: string;
}

function writeAndAdjust(
  write: (writer: Writer) => readonly Directive[],
  context: PieceContext,
): CompileResult {
  const writer = new Writer(context);
  const directives = write(writer);
  if (context.trust === 'trusted')
    return { directives, problems: writer.problems, warnings: writer.warnings };
  const judged = applyPolicy(directives, context);
  return { directives: judged.directives, confinedTo: judged.confinedTo, ...mergeFindings(writer, judged) };
}

const noFiles: Files = {};
const specPath = ['spec'];

function filesOf(parameters: readonly Parameter[]): Files {
  const files: Record<string, string> = {};
  for (const { value } of parameters) if (value.kind === 'file') files[value.file.name] = value.file.base64;
  return Object.keys(files).length > 0 ? files : noFiles;
}

function pieceOf(kind: Piece['kind'], result: CompileResult, files: Files, trust: Trust): Piece {
  const values = allParameters(result.directives).map(({ value }) => value);
  const secrets = values.filter((value) => value.secrets).flatMap((value) => value.secrets ?? []);
  const content = {
    kind,
    config: renderDirectives(result.directives),
    files: compact(Object.keys(files).toSorted()),
    secrets: compact([...new Set(secrets)].toSorted()),
    // Under `policy: warn`, a tenant's embedded Ruby runs too.
    trusted: trust === 'trusted' || values.some((value) => value.kind === 'embedded'),
    ...(result.confinedTo === undefined ? {} : { confinedTo: result.confinedTo }),
  };
  return { hash: hash('sha256', JSON.stringify(content)), ...content };
}

/** One is kept for each Flow and Output. So it has the spec and not the directives, and methods and not closures. */
class CompiledSpec<Spec> implements Compiled {
  readonly piece: Piece | undefined;
  readonly problems: Compiled['problems'];
  readonly warnings: Compiled['warnings'];
  readonly files: Files;
  readonly labels: Compiled['labels'];
  readonly metrics: Compiled['metrics'];
  readonly idSuffix: string;
  readonly #write: Write<Spec>;
  readonly #spec: Spec;
  readonly #root: FieldPath;
  readonly #context: PieceContext;

  constructor({ kind, write, known }: Method<Spec>, spec: Spec, root: FieldPath, context: PieceContext) {
    this.#write = write;
    this.#spec = spec;
    this.#root = root;
    this.#context = context;
    const result = this.#adjusted();
    const { directives } = result;
    const { problems, warnings } = trimmed(mergeFindings(result, { problems: metricProblems(directives) }));
    const isValid = problems.length === 0;
    const parameters = allParameters(directives);
    const plugins: Plugins = outputFields;
    this.files = isValid ? filesOf(parameters) : noFiles;
    const piece = isValid ? pieceOf(kind, result, this.files, context.trust) : undefined;
    this.piece = piece && sharing(piece, known?.get(piece.hash));
    this.problems = problems;
    this.warnings = warnings;
    this.labels = compact(labelUses(parameters));
    this.metrics = compact(isValid ? metricUses(directives) : []);
    this.idSuffix = plugins[directives[0]?.plugin ?? '']?.plugin.idSuffix ?? '';
  }

  directives(): readonly Directive[] {
    return this.#write(this.#spec, this.#root, new Writer(this.#context));
  }

  fieldAt(at: string | undefined): FieldPath {
    return fieldAt(this.#adjusted().directives, at, this.#root);
  }

  #adjusted(): CompileResult {
    return writeAndAdjust((writer) => this.#write(this.#spec, this.#root, writer), this.#context);
  }
}

const writeOutput: Write<OutputPlugins> = (spec, root, writer) =>
  writeChoice('output', outputFields, spec, root, writer);

const writeFilters: Write<readonly FilterPlugins[]> = (filters, root, writer) =>
  filters.flatMap((filter, index) => writeChoice('filter', filterFields, filter, [...root, index], writer));

/** `spec` is the whole spec of an Output or a ClusterOutput, after the schema check. */
export function compileOutput(spec: OutputPlugins, context: PieceContext, known?: KnownPieces): Compiled {
  return new CompiledSpec({ kind: 'output', write: writeOutput, known }, spec, specPath, context);
}

/** `path` is that of the list. */
export function compileFilters(
  filters: readonly FilterPlugins[],
  path: FieldPath,
  context: PieceContext,
  known?: KnownPieces,
): Compiled {
  return new CompiledSpec({ kind: 'filters', write: writeFilters, known }, filters, path, context);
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
