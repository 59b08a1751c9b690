import { compact } from '../../base/sharing.js';
import type { Steps } from '../../base/steps.js';
import type { Piece, Pipeline } from '../../formats/pipeline.js';
import { passed, type Verdict } from '../../formats/verdict.js';
import type { FlowCandidate } from '../model/candidate.js';
import type { NamespaceList } from '../model/snapshot.js';
import { type ReadCache, type ReadInput, readTenant } from '../model/tenants.js';
import { compressAhead } from '../shards/shard-load.js';
import { type ShardStore, stagesOf } from '../shards/store.js';
import { decideTenant, type Decision } from './decide.js';
import {
  blocks,
  type JudgedFlow,
  type JudgedTenant,
  judgeTenant,
  piecesOf,
  type PieceToCheck,
} from './judge.js';

/** All that a tenant's plan depends on. Nothing of another tenant is among it, but for the administrators' Outputs and labels. */
export interface TenantInput extends ReadInput {
  readonly deployed: ShardStore['entries'];
  /** For the administrators, whose Flows select namespaces by label. */
  readonly allNamespaces: NamespaceList;
  readonly verdictFor: (hash: string) => Verdict | undefined;
  readonly frozen: boolean;
  readonly imageAccepted: boolean;
}

export interface TenantPlan extends JudgedTenant {
  /** One for each Flow that gets a pipeline. */
  readonly decisions: readonly Decision[];
  /** The decisions that the shards do not have yet. */
  readonly changes: readonly Decision[];
  /** The ids of the deployed pipelines that are to go. */
  readonly removals: readonly string[];
  readonly checks: readonly PieceToCheck[];
  /** The invalid Flows that are not to be skipped. */
  readonly blockers: readonly JudgedFlow[];
  /** The pieces that have no verdict. The plan stands until one of them gets one. */
  readonly awaited: readonly Piece[];
  /** Whether it has a piece that is not deployed, whose verdict has to be stored apart from the shards. */
  readonly hasUndeployed: boolean;
  /** Whether all that is deployed has a verdict. */
  readonly rechecked: boolean;
}

export function verdictOn(piece: Piece, verdictFor: TenantInput['verdictFor']): Verdict | undefined {
  return piece.config === '' ? passed : verdictFor(piece.hash);
}

/** From one tenant's resources to the pieces to check and the pipelines to store. Absent where the Logging takes nothing. */
export function* planTenant(input: TenantInput, cache: ReadCache): Steps<TenantPlan | undefined> {
  const { settings, namespace, deployed, frozen, imageAccepted } = input;
  const tenant = yield* readTenant(input, cache);
  if (!tenant) return undefined;

  const deployedFor = ({ id, source }: FlowCandidate): Pipeline | undefined => {
    const pipeline = deployed.get(id)?.pipeline;
    return pipeline?.source.uid === source.uid && pipeline.owner.uid === tenant.owner.uid
      ? pipeline
      : undefined;
  };
  // Verdicts can arrive between two steps, and the whole plan has to go by the same ones.
  const pieces = piecesOf(tenant, deployedFor);
  const verdicts = new Map(pieces.map((piece) => [piece.hash, verdictOn(piece, input.verdictFor)]));
  const verdictOf = (piece: Piece): Verdict | undefined => verdicts.get(piece.hash);
  yield undefined;

  const { flows } = yield* judgeTenant(tenant, { verdictOf, deployedFor });
  const namespaces = input.admin ? [namespace] : input.allNamespaces;
  const context = {
    settings,
    admin: input.admin ?? tenant,
    verdictOf,
    frozen,
    imageAccepted,
    namespaces,
    deployed,
  };
  const decisions = yield* decideTenant({ tenant, flows }, context);
  yield* compressAhead(decisions.map(({ wanted }) => wanted));
  const running = new Set(flows.flatMap((flow) => stagesOf(flow.deployed).map(({ piece }) => piece.hash)));
  const kept = new Set(decisions.map(({ wanted }) => wanted.pipeline.id));
  return {
    tenant,
    flows,
    decisions,
    changes: compact(decisions.filter(({ wanted, judged }) => wanted.pipeline !== judged.deployed)),
    removals: compact([...deployed.keys()].filter((id) => !kept.has(id))),
    checks: compact([...new Set(decisions.flatMap(({ checks }) => checks))]),
    blockers: compact(flows.filter((flow) => blocks(flow, settings.spec))),
    awaited: compact(pieces.filter((piece) => !verdictOf(piece))),
    hasUndeployed: pieces.some(({ hash }) => !running.has(hash)),
    rechecked: [...running].every((hash) => verdicts.get(hash)),
  };
}
