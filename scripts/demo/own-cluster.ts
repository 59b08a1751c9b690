/**
 * own-cluster.ts story|playground BUILD: runs on the network of the demo's own cluster. The playground is
 * what `--keep` leaves running: the operator, and the three teams' logs.
 */
import { KubeClient } from '../../src/kube/client.js';
import { LogSource } from '../../test/support/log-source.js';
import { interrupted, runScript } from '../entry-point.js';
import { ClusterVenue } from './cluster-venue.js';
import { demoOnCluster } from './on-cluster.js';
import { teamNames } from './venue.js';

const [part, build = ''] = process.argv.slice(2);
const own = { name: 'demo', teams: teamNames };
const choice = { kubeconfig: process.env['KUBECONFIG'] };

if (part === 'story') {
  await runScript(async () =>
    (await demoOnCluster({ ...choice, build, own, print: console.log, signal: interrupted })) ? 0 : 1,
  );
} else {
  const venue = new ClusterVenue(await KubeClient.connect(choice), own, choice);
  await venue.startOperator(build, interrupted);
  for (const namespace of teamNames) new LogSource(venue, { namespace }).start(2000);
}
