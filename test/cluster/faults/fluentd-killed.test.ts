import { rolePattern } from '../../../bench/processes.js';
import { apiPace } from '../../support/cluster/resource.js';
import { mustRun, runCommand } from '../../support/command.js';
import { waitFor } from '../../support/wait-for.js';
import { proveFaults } from './proof.js';

proveFaults('kill -9', 'killed', async (aggregator) => {
  const inPod = ['kubectl', 'exec', '-n', aggregator.namespace, `${aggregator.name}-0`, '--'];
  const before = await aggregator.incarnation();
  const processes = await mustRun([...inPod, 'ps', '-o', 'pid,args']);
  const ids = processes
    .split('\n')
    .filter((line) => rolePattern.test(line))
    .map((line) => String(Number.parseInt(line, 10)));
  if (ids.length < 3) throw new Error(`Expected a supervisor, an intake and a cell among:\n${processes}`);
  // The container ends with its supervisor, and may take this command along.
  await runCommand([...inPod, 'kill', '-9', ...ids.toReversed()]);
  await waitFor('the container to restart', async () => (await aggregator.incarnation()) !== before, apiPace);
  await aggregator.untilReady();
});
