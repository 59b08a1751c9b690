import { parseArgs } from 'node:util';

const parts = [
  'throughput',
  'idle',
  'edits',
  'rest',
  'fairness',
  'limits',
  'load',
  'aggregator',
  'burst',
  'stranded',
] as const;
export type Part = (typeof parts)[number];

export interface Options {
  /** Ascending. */
  readonly sizes: readonly number[];
  readonly parts: readonly Part[];
  readonly edits: number;
  readonly burst: number;
  readonly seconds: number;
  /** The program that runs the operator. By default it is the Node.js of the image. */
  readonly node: string | undefined;
  readonly json: string;
}

export function wholeNumber(flag: string, text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new Error(`--${flag} takes a whole number above 0, not "${text}".`);
  return Number(text);
}

function partNamed(name: string): Part {
  const part = parts.find((each) => each === name);
  if (!part) throw new Error(`--only takes some of ${parts.join(', ')}, not "${name}".`);
  return part;
}

export function readOptions(args: string[]): Options {
  const { values } = parseArgs({
    args,
    options: {
      tenants: { type: 'string', default: '10,1000,10000' },
      only: { type: 'string', default: parts.join() },
      edits: { type: 'string', default: '7' },
      burst: { type: 'string', default: '1000' },
      seconds: { type: 'string', default: '30' },
      node: { type: 'string' },
      json: { type: 'string', default: '.cache/bench.json' },
    },
  });
  const sizes = values.tenants.split(',').map((size) => wholeNumber('tenants', size));
  if (sizes.includes(1))
    throw new Error('--tenants takes sizes of 2 or more, since a tenant needs a neighbour.');
  return {
    sizes: sizes.toSorted((a, b) => a - b),
    parts: values.only.split(',').map(partNamed),
    edits: wholeNumber('edits', values.edits),
    burst: wholeNumber('burst', values.burst),
    seconds: wholeNumber('seconds', values.seconds),
    node: values.node,
    json: values.json,
  };
}
