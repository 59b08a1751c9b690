import { setTimeout as delay } from 'node:timers/promises';
import { readFileSync, readdirSync } from 'node:fs';
import { Aggregator } from '../../test/fluentd/host/aggregator.js';
import { treeOf, threadCount } from '../processes.js';
import { loggingFor, namespaceOf } from '../throughput/contenders.js';
const host = await Aggregator.create({ settings: 'idle_after 3' });
await host.deploy(...loggingFor(10000, host.sink.url('')).pipelines);
await host.start();
const sources = Array.from({ length: 200 }, (_, i) => host.source(namespaceOf(i)).start(1000));
await delay(3000);
await Promise.all(sources.map((s) => s.stop()));
await host.until('x', () => treeOf(host.pid).every((pid) => threadCount(pid) < 25));
const snap = () => new Map(treeOf(host.pid).flatMap((p,i) => readdirSync(`/proc/${p}/task`).map((t) => [`${i} ${t} ${readFileSync(`/proc/${p}/task/${t}/comm`,'utf8').trim()}`, readFileSync(`/proc/${p}/task/${t}/schedstat`,'utf8').split(' ').map(Number)] as const)));
for (const s of [10,20]) {
const a = snap(); await delay(s*1000); const b = snap(); let sum=0;
for (const [k, v] of b) { const d=(v[0]!-(a.get(k)?.[0]??0))/1e6/s; sum+=d; if (d>0.01) console.log(k, d.toFixed(2), 'ms/s', ((v[2]!-(a.get(k)?.[2]??0))/s).toFixed(1), 'wakes/s'); }
console.log('sum',sum)}
await host.dispose();
process.exit(0);
