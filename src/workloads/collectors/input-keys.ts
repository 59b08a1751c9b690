/** How collectors show an aggregator its key, and how their pods show that they do. */
import type { Labels } from '../../api/objects/kube-object.js';
import type { InputGate } from '../../formats/input-gate.js';
import { type Agent, type ClusterFacts, otherHost } from './agent.js';
import type { SectionEntries } from './sections.js';

export const marksAnnotation = 'logging.banzaicloud.io/input-marks';

/** The names of the Loggings that these are collectors of, whether or not they have anything for them now. */
export function loggingsServedBy({ logging, routedTo = [] }: Agent): string[] {
  return [...new Set([logging.name, ...routedTo])];
}

/** The field by which the operator cannot tell where records go, and so must not hand out the Logging's key. */
export function keyObstacle({ spec, routedTo = [] }: Agent, logging: string): string | undefined {
  if (spec.customConfigSecret) return 'customConfigSecret';
  return otherHost(spec) && !routedTo.includes(logging) ? 'targetHost' : undefined;
}

/** Fluent Bit puts the tag together as it sends, so chunks that an earlier pod has left get the key too. */
export function tagEntries({ spec }: Agent, gate: InputGate | undefined): SectionEntries {
  const own = spec.forwardOptions?.Tag?.trim();
  return { Tag: gate?.mark ? `${own || '$TAG'}.${gate.key}` : own };
}

/** A new mark replaces the pods, also where they reload. Those need none for a new tenant, whose key came with it. */
function markFor({ spec, logging }: Agent, name: string, gate: InputGate | undefined): string | undefined {
  if (!spec.configHotReload || name === logging.name) return gate?.mark;
  if (!gate) return 'none';
  return gate.first ? undefined : gate.mark;
}

export function markAnnotations(agent: Agent, { gates }: ClusterFacts): Labels {
  const names = loggingsServedBy(agent).filter((name) => !keyObstacle(agent, name));
  if (!names.some((name) => gates?.get(name)?.mark)) return {};
  const marks = names.flatMap((name) => {
    const mark = markFor(agent, name, gates?.get(name));
    return mark ? [`${name}=${mark}`] : [];
  });
  return { [marksAnnotation]: marks.toSorted().join(',') };
}

/** Of one of the agent's pods, or of their template. */
export function showsKey(
  annotations: Labels | undefined,
  agent: Agent,
  name: string,
  gate: InputGate,
): boolean {
  const marks = annotations?.[marksAnnotation]?.split(',').map((each) => each.split('='));
  return marks !== undefined && marks.find(([each]) => each === name)?.[1] === markFor(agent, name, gate);
}
