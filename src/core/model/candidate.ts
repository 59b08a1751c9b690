/** A candidate is the current version of a Flow or an Output: read and validated, but not yet checked. */

import type { ClusterFlowSpec } from '../../api/resources.js';
import { Memo } from '../../base/memo.js';
import type { FieldPath, Findings } from '../../base/problems/problem.js';
import type { Compiled, Trust } from '../../fluentd/plugins/writing/compiled.js';
import type { DiskOwner, Pipeline, Route, Source, Stage } from '../../formats/pipeline.js';
import type { Applicant, Audience } from './audience.js';
import type { Settings } from './settings.js';
import type { Limits } from './tenancy.js';

/** What can be known of a resource without looking at any other but its Secrets. */
export interface Draft extends Findings {
  readonly source: Source;
  readonly generation: number;
  readonly trust: Trust;
  /** An Output's plugin, or a Flow's filters. */
  readonly compiled: Compiled;
  /** The spec was not looked at, and the one problem says why. */
  readonly unread?: boolean;
}

export interface OutputDraft extends Draft {
  readonly audience: Audience;
}

export interface Reference {
  readonly name: string;
  readonly path: FieldPath;
  /** `either` is the deprecated `outputRefs`. */
  readonly kind: 'Output' | 'ClusterOutput' | 'either';
}

/** A Flow, a ClusterFlow, or one of the three that a Logging has in its own spec. */
export interface FlowDraft extends Draft {
  readonly id: string;
  readonly role: Pipeline['role'];
  readonly created: string;
  /** Where the Flow is within its resource. */
  readonly path: FieldPath;
  readonly spec: ClusterFlowSpec;
  readonly route: Route;
  readonly references: readonly Reference[];
  /** Past the namespace's number of Flows, so it gets no pipeline, not even a hold. */
  readonly surplus?: boolean;
}

export interface OutputCandidate extends OutputDraft {
  /** Present exactly when there are no problems. */
  readonly stage: Stage | undefined;
}

export interface Use {
  readonly slotId: string;
  readonly path: FieldPath;
  readonly output: OutputCandidate;
}

export interface FlowCandidate extends FlowDraft {
  /** Present exactly when the Flow has no problems of its own. */
  readonly stage: Stage | undefined;
  /** Absent also when another Flow has the label. */
  readonly label: string | undefined;
  readonly uses: readonly Use[];
}

/** One tenant namespace, or everything that belongs to administrators. Labels are private to a tenant. */
export interface Tenant {
  readonly owner: DiskOwner;
  /** The owner's namespace, as ClusterOutputs judge its Flows. */
  readonly applicant: Applicant;
  readonly trust: Trust;
  readonly limits: Limits | undefined;
  readonly flows: readonly FlowCandidate[];
  readonly outputs: readonly OutputCandidate[];
  /** The id of the Flow behind each label. */
  readonly labels: ReadonlyMap<string, string>;
  /** By name. */
  readonly localOutputs: ReadonlyMap<string, OutputCandidate>;
  /** By name. The same in all of a Logging's tenants. */
  readonly clusterOutputs: ReadonlyMap<string, OutputCandidate>;
}

/** A tenant goes by its owner's namespace, which for administrators is the control namespace. */
export function tenantOf(flowId: string, { spec }: Pick<Settings, 'spec'>): string {
  return (flowId.startsWith('flow:') && flowId.split(':')[1]) || spec.controlNamespace;
}

const flowIds = new Memo<ReadonlySet<string>>();

export function hasFlow(tenant: Tenant, id: string): boolean {
  return flowIds.get(tenant, [], () => new Set(tenant.flows.map((flow) => flow.id))).has(id);
}

/** As messages and steps name a resource. */
export function nameOf({ source }: Pick<Draft, 'source'>): string {
  return `${source.kind} "${source.name}"`;
}
