/** flooder.ts FLOOD INPUT NAMESPACE PORT: a flood's pods and its destination, apart from the process that takes the times. */
import { createServer } from 'node:http';
import { nodeAddress } from '../../test/support/cluster/environment.js';
import { ForwardClient } from '../../test/support/forward-client.js';
import { LogSource } from '../../test/support/log-source.js';
import { floods } from './floods.js';

const [name = '', host = '', namespace = '', port = ''] = process.argv.slice(2);
const flood = floods[name];
if (!flood) throw new Error(`There is no flood "${name}".`);

createServer((request, response) => request.resume().on('end', () => response.end())).listen(
  Number(port),
  nodeAddress,
);
await Promise.all(
  Array.from({ length: flood.connections }, async (_, index) => {
    const source = new LogSource(new ForwardClient({ host, port: 24_240 }), {
      namespace,
      pod: `app-${index}`,
    });
    for (;;) await flood.send(source);
  }),
);
