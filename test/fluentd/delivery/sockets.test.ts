import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { freePort } from '../../support/free-port.js';
import { inRepository } from '../../support/paths.js';
import { buffer, deliveryForFile, lacksGems } from './delivery.js';

const delivery = await deliveryForFile({
  env: { RUBYLIB: inRepository('test/fluentd/delivery'), RUBYOPT: '-rsyslog_on_ruby3' },
});

describe.skipIf(lacksGems)(
  'a record larger than a socket takes at once arrives whole, after an outage',
  () => {
    test.for([
      ['gelf', { protocol: 'tcp', max_bytes: 9_000_000, buffer }],
      ['syslog', { transport: 'tcp', format: { log_field: 'message' }, buffer }],
    ] as const)('%s', async ([name, fields]) => {
      const port = await freePort();
      const source = await delivery.apply(name, {
        output: { [name]: { host: '127.0.0.1', port, ...fields } },
      });
      const message = `begin${'x'.repeat(7_000_000)}end`;
      await source.send(2, { message });
      await delivery.failsWith(name, /refused/);

      const sockets: Socket[] = [];
      let text = '';
      const server = createServer((socket) => {
        sockets.push(socket.setEncoding('utf8').on('data', (more: string) => (text += more)));
      });
      await once(server.listen(port, '127.0.0.1'), 'listening');
      onTestFinished(() => {
        for (const socket of sockets) socket.destroy();
        server.close();
      });
      const parts = await delivery.arrived(2, () => text.split(message).slice(1));
      expect(parts).toHaveLength(2);
    });
  },
);
