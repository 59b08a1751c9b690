/**
 * Writes the `bulkhead` command, with every library, to `dist` or to the folder given. Loaded file by file it starts a
 * third slower, and npm's global install from git discards a package's dependencies: see prepare.js.
 */
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { build, type Plugin } from 'esbuild';

const root = join(import.meta.dirname, '..');
const outdir = process.argv[2] ?? join(root, 'dist');

/** The Kubernetes client does not declare that its modules can be left out when nothing uses them. */
const onlyWhatIsUsed: Plugin = {
  name: 'only-what-is-used',
  setup(bundler) {
    bundler.onResolve({ filter: /^\./ }, ({ path, resolveDir }) =>
      resolveDir.includes('client-node/dist')
        ? { path: join(resolveDir, path), sideEffects: false }
        : undefined,
    );
  },
};

/** It also imports node-fetch, for calls that we never make, and Node.js 24 warns of what that loads. */
const builtInFetch: Plugin = {
  name: 'built-in-fetch',
  setup(bundler) {
    const contents = `const { Error } = globalThis;
      export default (...args) => fetch(...args);
      export function Headers(init) { return new globalThis.Headers(init); }
      export { Error as AbortError, Error as FetchError };`;
    bundler.onResolve({ filter: /^node-fetch$/ }, ({ path }) => ({ path, namespace: 'built-in' }));
    bundler.onLoad({ filter: /./, namespace: 'built-in' }, () => ({ contents }));
  },
};

rmSync(join(outdir, 'parts'), { recursive: true, force: true });
await build({
  absWorkingDir: root,
  entryPoints: ['src/main.ts'],
  outdir,
  // As deep as src/base/package-file.ts, which finds templates and runtime by a relative path.
  chunkNames: 'parts/[name]-[hash]',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  plugins: [onlyWhatIsUsed, builtInFetch],
  // For the CommonJS libraries in the bundle.
  banner: {
    js: "import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);",
  },
  logLevel: 'warning',
});
