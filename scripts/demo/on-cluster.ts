import { randomBytes } from 'node:crypto';
import { messageOf } from '../../src/base/message-of.js';
import { askCluster } from '../../src/cli/cluster.js';
import type { KubeClient } from '../../src/kube/client.js';
import type { ClusterChoice } from '../../src/kube/credentials.js';
import { BorrowedCrds } from './borrowed-crds.js';
import { ClusterVenue, type LoggingExtras, type Names } from './cluster-venue.js';
import { otherOperators } from './other-operators.js';
import { type Print, tell } from './story.js';

/** Someone who watches the story, which waits for each of these. */
interface Audience {
  /** Added to the Logging's spec. */
  readonly spec?: LoggingExtras;
  /** Fluentd is ready, and there is no Flow yet. */
  opened?(venue: ClusterVenue): Promise<void>;
  /** The first team's records are held, and the second's go by its last good version. */
  broken?(venue: ClusterVenue): Promise<void>;
  /** Every promise has held, and nothing is removed yet. */
  mended?(venue: ClusterVenue): Promise<void>;
}

interface ClusterDemo extends ClusterChoice {
  /** What `buildOperator` returned. */
  readonly build: string;
  readonly print: Print;
  readonly signal?: AbortSignal;
  readonly audience?: Audience;
  /** For a cluster that is the demo's own: these names are used, and nothing is removed. */
  readonly own?: Names;
}

function unusedNames(): Names {
  const name = `bulkhead-demo-${randomBytes(2).toString('hex')}`;
  return { name, teams: [`${name}-a`, `${name}-b`, `${name}-c`] };
}

/** Two operators would fight over the demo's Logging. Returns whether the cluster's own will run it. */
async function hasBulkhead(client: KubeClient, print: Print): Promise<boolean> {
  const others = await otherOperators(client);
  const rival = others.find(({ product }) => product !== 'bulkhead');
  if (rival) {
    throw new Error(
      `kube-logging runs in this cluster (Deployment ${rival.name}), and would take up the demo's Logging too. ` +
        'Nothing was changed. Use another cluster, or run `npm run demo -- --local`.',
    );
  }
  if (others[0])
    print(`Bulkhead runs in this cluster (Deployment ${others[0].name}), so the demo starts no operator.`);
  return others.length > 0;
}

/** Returns whether every promise held. */
export async function demoOnCluster(demo: ClusterDemo): Promise<boolean> {
  const { build, print, audience, own, signal = new AbortController().signal } = demo;
  const client = await askCluster(demo, (connected) =>
    connected.get({ kind: 'Namespace' }, { query: { limit: '1' } }).then(() => connected),
  );
  const isServed = await hasBulkhead(client, print);
  const crds = new BorrowedCrds(client, print);
  const venue = new ClusterVenue(client, own ?? unusedNames(), demo);
  const namespaces = [venue.name, ...venue.teams].join(' ');
  try {
    await crds.install(signal);
    if (!own) print(`Creating the Logging ${venue.name}, and the namespaces ${namespaces}.`);
    await venue.create(signal, audience?.spec);
    print('Waiting for Fluentd…');
    if (!isServed) await venue.startOperator(build, signal);
    await venue.untilReady(signal);
    await audience?.opened?.(venue);
    const held = await tell(venue, { print, signal, whileBroken: () => audience?.broken?.(venue) });
    if (held) await audience?.mended?.(venue);
    else print(await venue.diagnostics());
    return held;
  } catch (error) {
    if (!signal.aborted && venue.exists) print(await venue.diagnostics());
    throw error;
  } finally {
    await venue.close();
    if (!own) await tidy(venue, crds, print);
  }
}

async function tidy(venue: ClusterVenue, crds: BorrowedCrds, print: Print): Promise<void> {
  print('Removing what the demo has made…');
  try {
    await venue.remove();
    await crds.remove();
  } catch (error) {
    const command = `kubectl delete logging/${venue.name}; kubectl delete namespace -l ${venue.label}=${venue.name}`;
    throw new Error(`Not everything could be removed: ${messageOf(error)}\nTo finish: ${command}`, {
      cause: error,
    });
  }
}
