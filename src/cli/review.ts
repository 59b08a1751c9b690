/** Joins the operator's verdicts to the places in the files that they are about. */
import { parseSpec } from '../api/parse.js';
import {
  type Findings,
  formatFinding,
  formatPath,
  mergeFindings,
  type Problem,
  type Warning,
} from '../base/problems/problem.js';
import { unsupportedKind } from '../core/status/assess-collectors.js';
import type { Assessment } from '../core/status/assessment.js';
import type { DryRun } from '../offline/dry-run.js';
import { keyOf, type Manifest, type Manifests } from '../offline/manifests/load.js';
import { positionOf } from '../offline/manifests/objects.js';
import { formatPosition, type Position } from '../offline/manifests/source.js';

interface ReviewedIdentity {
  readonly kind: string;
  readonly namespace: string;
  readonly name: string;
}

interface ReviewedResource extends ReviewedIdentity {
  readonly active: boolean;
  readonly problems: readonly string[];
  readonly warnings: readonly string[];
}

export interface Diagnostic extends Position {
  readonly severity: 'error' | 'warning';
  readonly reason: string;
  /** Absent when the input could not be read as a resource. */
  readonly resource?: ReviewedIdentity;
  readonly field?: string;
  readonly message: string;
}

export interface ManifestReview {
  readonly resources: readonly ReviewedResource[];
  readonly diagnostics: readonly Diagnostic[];
}

function unassessed({ kind, resource }: Manifest): Findings & { readonly active: boolean } {
  if (!resource) return { active: false, problems: [unsupportedKind(kind)], warnings: [] };
  const findings = parseSpec(resource);
  if (kind !== 'FluentdConfig') return { ...findings, active: findings.problems.length === 0 };
  const message = 'No Logging has this as its control namespace, so this config is not used.';
  return {
    active: false,
    ...mergeFindings(findings, { warnings: [{ reason: 'NoEffect', path: [], message }] }),
  };
}

function distinct<Found extends Problem | Warning>(findings: readonly Found[]): Found[] {
  return [...new Map(findings.map((finding) => [formatFinding(finding), finding])).values()];
}

/** Several Loggings may take one resource. */
function verdictOn(
  object: Manifest,
  assessments: readonly Assessment[] | undefined,
): Findings & { readonly active: boolean } {
  const verdicts = assessments ?? [unassessed(object)];
  const { problems, warnings } = mergeFindings(...verdicts);
  const replaced = object.replaces && formatPosition(positionOf(object.replaces.origin, []));
  const message = `This overwrites the ${object.kind} of the same name at ${replaced}.`;
  return {
    active: verdicts.every(({ active = problems.length === 0 }) => active === true),
    problems: distinct(problems),
    warnings: distinct([
      ...warnings,
      ...(replaced ? [{ reason: 'NoEffect', path: ['metadata', 'name'], message } as const] : []),
    ]),
  };
}

export function inputDiagnostics({ errors }: Manifests): Diagnostic[] {
  return errors.map(({ position, message }) => ({
    severity: 'error',
    reason: 'InvalidInput',
    ...position,
    message,
  }));
}

function repeatedKeys({ warnings }: Manifests): Diagnostic[] {
  return warnings.map(({ position, message }) => ({
    severity: 'warning',
    reason: 'NoEffect',
    ...position,
    message,
  }));
}

export function review(manifests: Manifests, result: DryRun): ManifestReview {
  const assessments = new Map<string, Assessment[]>();
  for (const assessment of result.resources) {
    const key = keyOf(assessment.source);
    assessments.set(key, [...(assessments.get(key) ?? []), assessment]);
  }
  const resources: ReviewedResource[] = [];
  const diagnostics = [...inputDiagnostics(manifests), ...repeatedKeys(manifests)];
  for (const object of manifests.objects.filter(({ ours }) => ours)) {
    const { kind, namespace, name, origin } = object;
    const resource = { kind, namespace, name };
    const { active, problems, warnings } = verdictOn(object, assessments.get(keyOf(object)));
    resources.push({
      kind,
      namespace,
      name,
      active,
      problems: problems.map(formatFinding),
      warnings: warnings.map(formatFinding),
    });
    const place = (severity: Diagnostic['severity'], finding: Problem | Warning): Diagnostic => ({
      severity,
      reason: finding.reason,
      ...positionOf(origin, finding.path),
      resource,
      field: formatPath(finding.path),
      message: formatFinding({ ...finding, path: [] }),
    });
    const placed = [
      ...problems.map((found) => place('error', found)),
      ...warnings.map((found) => place('warning', found)),
    ];
    diagnostics.push(...placed.toSorted((a, b) => a.line - b.line));
  }
  return { resources, diagnostics };
}

const outsideReasons = new Set(['MissingOutput', 'MissingSecret']);

export function partialHint({ snapshot }: Manifests, diagnostics: readonly Diagnostic[]): string[] {
  return !snapshot.partial && diagnostics.some(({ reason }) => outsideReasons.has(reason))
    ? ['If what is missing is in the cluster and not in these files, pass --partial.']
    : [];
}
