import { once } from 'node:events';
import { createServer } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { buffer } from 'node:stream/consumers';
import { deflateSync, gzipSync } from 'node:zlib';
import { afterAll, describe, expect, test } from 'vitest';
import { fluentdInstall } from '../../support/fluentd-install.js';
import { freePort } from '../../support/free-port.js';
import { mebibyte, neighbourOf, peakMemory, usualMemory } from './bounds.js';
import { aggregatorForFile } from './fixtures.js';
import { flow, http, output, quickBuffer } from './pipelines.js';

const host = await aggregatorForFile();
const ok =
  'HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Type: application/json\r\nX-Elastic-Product: Elasticsearch\r\n';
const filler = 'x'.repeat(0x4000);

function* endless(start: string, part: string): Generator<string> {
  yield start;
  for (;;) yield part;
}

function encoded(encoding: string, body: Buffer): (string | Buffer)[] {
  return [`${ok}Content-Encoding: ${encoding}\r\nContent-Length: ${body.length}\r\n\r\n`, body];
}

const zeros = Buffer.alloc(400 * mebibyte);
const bombs = { gzip: gzipSync(zeros), deflate: deflateSync(zeros) };
const answers: Record<string, () => Iterable<string | Buffer>> = {
  'endless-body': () => endless(`${ok}\r\n`, filler),
  'huge-body': () => endless(`${ok}Content-Length: 99999999999\r\n\r\n`, filler),
  'endless-chunks': () => endless(`${ok}Transfer-Encoding: chunked\r\n\r\n`, `4000\r\n${filler}\r\n`),
  'huge-chunk': () => endless(`${ok}Transfer-Encoding: chunked\r\n\r\nfffffffff\r\n`, filler),
  'endless-headers': () => endless(ok, 'X-More: more\r\n'.repeat(1000)),
  'endless-header': () => endless(`${ok}X-Long: `, filler),
  'gzip-bomb': () => encoded('gzip', bombs.gzip),
  'deflate-bomb': () => encoded('deflate', bombs.deflate),
};
const fine = Buffer.from(JSON.stringify({ errors: false, items: [], note: 'x'.repeat(300_000) }));
const repaired = new Map<string, (string | Buffer)[]>();
const accepted = new Map<string, string>();

const server = createServer((request) => {
  const [, name = '', kind = ''] = request.url?.split('/') ?? [];
  buffer(request)
    .then((body) => {
      if (repaired.has(name)) accepted.set(name, body.toString());
      return pipeline(repaired.get(name) ?? answers[kind]?.() ?? [], request.socket);
    })
    .catch(() => request.socket.destroy());
});
const port = await freePort();
await once(server.listen(port, '127.0.0.1'), 'listening');
afterAll(() => server.close().closeAllConnections());

const known = 'verify_es_version_at_startup false; default_elasticsearch_version 8';
const clients = {
  http: (path: string) => http(`http://127.0.0.1:${port}${path}`),
  elasticsearch: (path: string) =>
    output(
      `@type elasticsearch; host 127.0.0.1; port ${port}; path ${path}; ${known}; <buffer>; ${quickBuffer}; </buffer>`,
    ),
};

describe.for(['http', 'elasticsearch'] as const)('an answer to %s', (client) => {
  const installed = client === 'http' || fluentdInstall().version === '1.19';

  test.runIf(installed).for(Object.keys(answers))('is cut short, and named: %s', async (kind) => {
    const name = `${client}-${kind}`;
    const unharmed = await neighbourOf(host, `beside-${name}`);
    await host.deploy(flow(name, { sink: clients[client](`/${name}/${kind}`) }));
    await host.source(name).send();
    await host.flowWhere(`flow:${name}:logs`, ({ outputs }) =>
      Object.values(outputs).some(({ message }) => message?.includes('answer is too large')),
    );
    repaired.set(
      name,
      kind === 'deflate-bomb' ? encoded('deflate', deflateSync(fine)) : encoded('gzip', gzipSync(fine)),
    );
    await host.slotIn('ok', name);
    expect(accepted.get(name)).toContain('line 1');
    await unharmed();
    expect(peakMemory(host)).toBeLessThan(usualMemory);
  });
});
