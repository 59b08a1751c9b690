// npm's `prepare` step. Plain JavaScript, since it also runs where nothing is installed yet.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';

const { env } = process;
const root = dirname(import.meta.dirname);

function npm(...args) {
  // Standard output is for `npm pack` to name its archive.
  const options = { cwd: root, stdio: ['ignore', process.stderr, process.stderr] };
  execFileSync(process.execPath, [env.npm_execpath, ...args, '--global=false', `--prefix=${root}`], options);
}

// For a git URL, npm first runs `npm install` in a temporary clone, and then packs that, which runs this again. In a
// global install the first step is global too (npm/cli#8440): it installs no dependency, and puts a link to the clone
// where the package is about to be unpacked.
const modules = process.platform === 'win32' ? 'node_modules' : 'lib/node_modules';
const target = join(env.npm_config_global_prefix ?? '', modules, 'bulkhead');
if (env._PACOTE_NO_PREPARE_ && existsSync(target) && realpathSync(target) === root) {
  unlinkSync(target);
  mkdirSync(target);
} else {
  if (!existsSync(join(root, 'node_modules/esbuild')))
    npm('ci', '--include=dev', '--ignore-scripts', '--no-audit');
  npm('run', 'build');
}
