import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { mustRun } from '../support/command.js';
import { serveLists } from '../support/fake-api-server.js';
import { freePort } from '../support/free-port.js';
import { copyBuildContext, packInto } from '../support/package.js';
import { inRepository } from '../support/paths.js';
import { waitFor } from '../support/wait-for.js';

// Outside the repository, where a missing dependency would be found in its node_modules.
const scratch = mkdtempSync(join(tmpdir(), 'bulkhead-package-'));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

async function gitUrl(): Promise<string> {
  const folder = join(scratch, 'repository');
  const git = ['git', '-C', folder, '-c', 'user.name=test', '-c', 'user.email=test@example.test'];
  copyBuildContext(folder);
  cpSync(inRepository('.gitignore'), join(folder, '.gitignore'));
  for (const step of ['init', 'add .', 'commit --no-gpg-sign -m test'])
    await mustRun([...git, ...step.split(' ')]);
  return `git+file://${folder}`;
}

function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' }).toSorted();
}

describe.each([
  { name: 'archive', source: () => packInto(scratch) },
  { name: 'git', source: gitUrl },
])('installed globally from $name', ({ name, source }) => {
  const folder = join(scratch, `from-${name}`);
  const command = join(folder, 'bin/bulkhead');

  beforeAll(async () => {
    mkdirSync(folder);
    const quick = { npm_config_prefer_offline: 'true', npm_config_audit: 'false', npm_config_fund: 'false' };
    const install = ['npm', 'install', '--global', '--engine-strict', '--prefix', folder, await source()];
    await mustRun(install, { env: { ...process.env, ...quick } });
  });

  test.each(['templates', 'runtime', 'crds'])('it has all of %s', (part) => {
    expect(filesIn(join(folder, 'lib/node_modules/bulkhead', part))).toEqual(filesIn(inRepository(part)));
  });

  test('the command line renders a config', async () => {
    const file = inRepository('test/golden/neighbour.yaml');
    expect(await mustRun(['env', '-C', folder, command, 'render', file])).toContain('@type label_router');
  });

  // The chart's cluster test has the packed operator do real work.
  test('the operator gets ready, and ends on SIGTERM', async () => {
    const address = `127.0.0.1:${await freePort()}`;
    const cluster = await serveLists(folder, []);
    onTestFinished(cluster.close);
    const flags = ['--kubeconfig', cluster.kubeconfig, '--metrics-addr', address];
    const operator = spawn(command, ['run', ...flags], {
      cwd: folder,
      stdio: ['ignore', 'ignore', 'inherit'],
    });
    onTestFinished(() => void operator.kill('SIGKILL'));
    await waitFor('/readyz', async () => (await fetch(`http://${address}/readyz`)).ok);
    expect(await (await fetch(`http://${address}/metrics`)).text()).toContain('bulkhead_api_requests_total');
    operator.kill();
    expect(await once(operator, 'close')).toEqual([0, null]);
  });
});
