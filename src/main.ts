#!/usr/bin/env node
// Not a static import, which the build would move into this file, where its relative paths are wrong.
const { dispatch } = await import('./cli/dispatch.js');

const closed = new AbortController();
// The reader has had enough, as in `bulkhead render . | head`.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  closed.abort();
});

process.exitCode = await dispatch(process.argv.slice(2), {
  stdin: () => process.stdin,
  out: (text) => void process.stdout.write(text),
  err: (text) => void process.stderr.write(text),
  colour: process.stdout.isTTY && process.stdout.hasColors(),
  closed: closed.signal,
  env: process.env,
});
