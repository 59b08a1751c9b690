import { chmodSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { folderWith } from '../cli/run-cli.js';
import { runCommand } from '../support/command.js';

test('without root, the demo says so and tells its story on a local Fluentd', async () => {
  const scratch = folderWith({});
  chmodSync(scratch, 0o777);
  // Another user's id in a user namespace: no privileges, and still able to read a clone in a private home.
  const asNobody = ['unshare', '--map-user=65534', '--map-group=65534'];
  const { status, output } = await runCommand([...asNobody, 'scripts/run.sh', 'scripts/demo/main.ts'], {
    env: { ...process.env, TMPDIR: scratch },
  });
  expect(output).toMatch(/^A local cluster cannot start here: .*needs root/m);
  expect(output).toMatch(/✓ It is Serving: Holding\.[^]*look-behind[^]*✓ It is Serving: LastKnownGood\./);
  expect(output.match(/✓ team-[abc] sent \d+ records: 0 missing, 0 doubled, 0 from another/g)).toHaveLength(
    3,
  );
  expect(output).toMatch(/invalid time format[^]*✓ It mends the format, and gets all \d+ rejected/);
  expect([status, output.includes('✗')]).toEqual([0, false]);
  expect(readdirSync(scratch).filter((name) => !name.startsWith('tsx-'))).toEqual([]);
});
