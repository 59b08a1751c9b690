/** The Dockerfile's image, made without Docker: Node 24 and the packed files. */
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { mustRun } from '../command.js';
import { packInto } from '../package.js';
import { inCache, inRepository } from '../paths.js';

/** What the last stage says about running the image. */
function imageConfig(): object {
  const stage =
    readFileSync(inRepository('Dockerfile'), 'utf8')
      .split(/^FROM /m)
      .at(-1) ?? '';
  const given = (instruction: string): string =>
    new RegExp(`^${instruction} (.*)$`, 'm').exec(stage)?.[1] ?? '';
  const env = (stage.match(/^ENV .*$/gm) ?? []).flatMap((line) => line.match(/\w+=(?:"[^"]*"|\S+)/g) ?? []);
  return {
    User: given('USER'),
    WorkingDir: given('WORKDIR'),
    Env: ['PATH=/usr/local/bin', ...env.map((pair) => pair.replaceAll('"', ''))],
    Entrypoint: JSON.parse(given('ENTRYPOINT')) as unknown,
    Cmd: JSON.parse(given('CMD')) as unknown,
  };
}

/** Gives the local cluster's node an image of the folder `root`. */
export async function importImage(name: string, root: string, config: object): Promise<void> {
  const cluster = dirname(process.env['KUBECONFIG'] ?? '');
  await mustRun(['scripts/rig/node.sh', 'image', cluster, name, root, JSON.stringify(config)]);
}

/** `fill` writes the package to the image's /app. */
async function importWithNode(name: string, fill: (app: string) => Promise<unknown>): Promise<void> {
  const scratch = mkdtempSync(inCache('image-'));
  try {
    const [root, node] = [join(scratch, 'root'), inCache('node')];
    const libraries = (await mustRun(['ldd', join(node, 'bin/node')])).match(/\/\S+(?= \()/g) ?? [];
    for (const file of [join(node, 'bin/node'), ...libraries]) {
      const target = join(root, file.replace(node, '/usr/local'));
      mkdirSync(dirname(target), { recursive: true });
      copyFileSync(file, target);
    }
    mkdirSync(join(root, 'app'));
    await fill(join(root, 'app'));
    await importImage(name, root, imageConfig());
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** The working tree's operator. */
export function importOperatorImage(name: string): Promise<void> {
  return importWithNode(name, async (app) =>
    mustRun(['tar', '-xzf', await packInto(join(app, '../..')), '--strip-components=1', '-C', app]),
  );
}

/** The operator of a commit, bundled as today's is, with today's libraries. Returns the folder of its source. */
export async function importReleasedImage(name: string, commit: string, scratch: string): Promise<string> {
  const source = mkdtempSync(join(scratch, 'release-'));
  await mustRun(['git', 'archive', `--output=${source}.tar`, commit]);
  await mustRun(['tar', '-xf', `${source}.tar`, '-C', source]);
  symlinkSync(inRepository('node_modules'), join(source, 'node_modules'));
  copyFileSync(inRepository('scripts/build.ts'), join(source, 'scripts/build.ts'));
  await mustRun(['npm', '--prefix', source, 'run', 'build']);
  const parts = ['package.json', 'dist', 'templates', 'runtime', 'crds'].map((part) => join(source, part));
  await importWithNode(name, (app) => mustRun(['cp', '-r', ...parts, app]));
  return source;
}
