import { existsSync } from 'node:fs';
import { machine } from 'node:os';
import { join } from 'node:path';
import { inCache, inRepository } from './paths.js';

export const fluentdVersions = ['1.16', '1.19', '1.20'] as const;
export type FluentdVersion = (typeof fluentdVersions)[number];

interface FluentdInstall {
  readonly version: FluentdVersion;
  readonly ruby: string;
  /** A Ruby script: `spawn(ruby, [fluentd, '-c', file], { env })`. */
  readonly fluentd: string;
  readonly env: NodeJS.ProcessEnv;
}

/** 1.19, unless `npm test -- fluentd --fluentd VERSION` chose another. */
function chosenVersion(): FluentdVersion {
  return fluentdVersions.find((version) => version === process.env['BULKHEAD_TEST_FLUENTD']) ?? '1.19';
}

/** Only 1.19 has every plugin gem. The others have those of scripts/rig/gems/base.txt. */
export function fluentdInstall(version: FluentdVersion = chosenVersion()): FluentdInstall {
  const prefix = inCache(version === '1.19' ? 'fluentd' : `fluentd-${version}`, 'ruby');
  const gems = join(prefix, 'share/rubygems');
  return {
    version,
    ruby: join(prefix, 'bin/ruby'),
    fluentd: join(gems, 'bin/fluentd'),
    env: { PATH: `${gems}/bin:${prefix}/bin:/usr/bin:/bin`, GEM_HOME: gems, LANG: 'C.UTF-8' },
  };
}

/** A program of a server that scripts/rig/servers.txt lists, with the environment that it needs. */
export function serverProgram(server: string, program: string): { path: string; env: NodeJS.ProcessEnv } {
  const prefix = inCache('servers', server);
  const folders = ['bin', 'root/usr/bin', 'root/usr/sbin'].map((folder) => join(prefix, folder));
  const path = folders.map((folder) => join(folder, program)).find((candidate) => existsSync(candidate));
  if (!path) throw new Error(`${prefix} has no ${program}. Is ${server} in scripts/rig/servers.txt?`);
  const libraries = join(prefix, 'root/usr/lib', `${machine()}-linux-gnu`);
  return { path, env: { PATH: [...folders, '/usr/bin', '/bin'].join(':'), LD_LIBRARY_PATH: libraries } };
}

/** The environment for the plugins that the default image lacks. */
export const gemsApart = {
  GEM_PATH: inCache('gems-apart'),
  RUBYOPT: `-r${inRepository('test/support/old_gems.rb')}`,
};
