/** Stands in for Fluent Bit, which no package has: a pod that shows its config, and a sender that follows that. */
import { copyFileSync, mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fluentBitProgram } from '../../../src/workloads/common/owner.js';
import { mustRun, runCommand } from '../command.js';
import type { ForwardClient } from '../forward-client.js';
import { inCache } from '../paths.js';
import { waitFor } from '../wait-for.js';
import { importImage } from './operator-image.js';
import { apiPace } from './resource.js';

/** Also for a sidecar, since it stays up whatever its arguments are. */
export const idleImage = { repository: 'rig.test/idle', tag: '1' };

const script = `#!/busybox sh
trap exit TERM
[ "$1" = -c ] && /busybox sed -n '/^.OUTPUT/,$p' "$2"
/busybox sleep 3600 & wait
`;

export async function importIdleImage(scratch: string): Promise<void> {
  const root = mkdtempSync(join(scratch, 'idle-'));
  mkdirSync(dirname(join(root, fluentBitProgram)), { recursive: true });
  writeFileSync(join(root, fluentBitProgram), script, { mode: 0o755 });
  copyFileSync(inCache('debian/root/bin/busybox'), join(root, 'busybox'));
  await mustRun(['chmod', '-R', 'a+rX', root]);
  await importImage(`${idleImage.repository}:${idleImage.tag}`, root, { Entrypoint: [fluentBitProgram] });
}

/** Sends as the DaemonSet's pod would, with the config that it started on. While there is no pod, nothing is sent. */
export function asCollector(
  client: ForwardClient,
  namespace: string,
  daemonSet: string,
): Pick<ForwardClient, 'send'> {
  const logs = ['kubectl', '-n', namespace, 'logs', `daemonset/${daemonSet}`, '-c', 'fluent-bit'];
  return {
    send: async (tag, records) => {
      const probe = async (): Promise<string | undefined> =>
        /\[OUTPUT\][^]*/.exec((await runCommand(logs)).output)?.[0];
      const output = await waitFor('a collector', probe, apiPace);
      await client.send(/^\s*Tag\s+(\S+)/m.exec(output)?.[1] ?? tag, records);
    },
  };
}
