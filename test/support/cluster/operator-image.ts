/** The Dockerfile's image, made without Docker: Node 24, the packed files and the locked dependencies. */
import { hash } from 'node:crypto';
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { mustRun } from '../command.js';
import { packInto } from '../package.js';
import { inCache, inRepository } from '../paths.js';

interface LockFile {
  readonly packages: Readonly<Record<string, { readonly dev?: boolean }>>;
}

/** What the last stage says about running the image. */
function imageConfig(): object {
  const stage =
    readFileSync(inRepository('Dockerfile'), 'utf8')
      .split(/^FROM /m)
      .at(-1) ?? '';
  const given = (instruction: string): string =>
    new RegExp(`^${instruction} (.*)$`, 'm').exec(stage)?.[1] ?? '';
  return {
    User: given('USER'),
    WorkingDir: given('WORKDIR'),
    Env: ['PATH=/usr/local/bin', ...given('ENV').split(' ')],
    Entrypoint: JSON.parse(given('ENTRYPOINT')) as unknown,
    Cmd: JSON.parse(given('CMD')) as unknown,
  };
}

/** Node.js and the dependencies, as an archive that is kept until either changes. */
async function baseLayer(scratch: string): Promise<string> {
  const node = inCache('node');
  const lock = readFileSync(inRepository('package-lock.json'), 'utf8');
  const libraries = (await mustRun(['ldd', join(node, 'bin/node')])).match(/\/\S+(?= \()/g) ?? [];
  const layer = inCache('operator-image', `${hash('sha256', lock + libraries.join())}.tar`);
  if (existsSync(layer)) return layer;

  const root = join(scratch, 'base');
  for (const file of [join(node, 'bin/node'), ...libraries]) {
    const target = join(root, file.replace(node, '/usr/local'));
    mkdirSync(dirname(target), { recursive: true });
    copyFileSync(file, target);
  }
  const packages = Object.entries((JSON.parse(lock) as LockFile).packages)
    .filter(
      ([path, { dev }]) => path.lastIndexOf('node_modules/') === 0 && !dev && existsSync(inRepository(path)),
    )
    .map(([path]) => path);
  const [archive, list] = [join(scratch, 'base.tar'), join(scratch, 'packages')];
  writeFileSync(list, packages.join('\n'));
  await mustRun(['tar', '-cf', archive, '-C', root, '.']);
  // Types and source maps are most of the files, and each file costs time in every import.
  const idle = ['--exclude=*.d.ts', '--exclude=*.map'];
  await mustRun(['tar', '-rf', archive, ...idle, '--transform=s,^,app/,S', '--files-from', list]);
  rmSync(dirname(layer), { recursive: true, force: true });
  mkdirSync(dirname(layer));
  renameSync(archive, layer);
  return layer;
}

/** Gives the local cluster's node the working tree's operator, as `name`. */
export async function importOperatorImage(name: string): Promise<void> {
  const scratch = mkdtempSync(inCache('image-'));
  try {
    const [base, packed] = await Promise.all([baseLayer(scratch), packInto(scratch)]);
    const layer = join(scratch, 'layer.tar');
    mkdirSync(join(scratch, 'app'));
    copyFileSync(base, layer);
    await mustRun(['tar', '-xzf', packed, '--strip-components=1', '-C', join(scratch, 'app')]);
    await mustRun(['tar', '-rf', layer, '-C', scratch, 'app']);
    const cluster = dirname(process.env['KUBECONFIG'] ?? '');
    await mustRun(['scripts/rig/node.sh', 'image', cluster, name, layer, JSON.stringify(imageConfig())]);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
