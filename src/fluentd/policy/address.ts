import { readInteger } from '../syntax/fluentd-types.js';

export interface HostPort {
  readonly host: string;
  readonly port: number | undefined;
}

/** Ruby resolves no longer name, and encoding one takes quadratic time. */
const longestHost = 1025;
const schemePorts = new Map(Object.entries({ http: 80, https: 443 }));

/** The resolver keeps only the low 16 bits of a port. */
export function readPort(text: string): number {
  return readInteger(text) % 65_536;
}

/** In one spelling: `URL` turns `0x7f.1` and `2130706433` into `127.0.0.1`, as the resolver does. */
function canonical(host: string): string {
  if (host.length > longestHost) return host;
  const bare = host.replace(/^\[|\]$/g, '').replace(/%.*/s, '');
  const url = `http://${bare.includes(':') ? `[${bare}]` : bare}`;
  return (URL.canParse(url) ? new URL(url).hostname : bare.toLowerCase()).replace(/\.$/, '');
}

/** Reads a URL, `host:port` or a host. */
export function readAddress(text: string): HostPort {
  const [, scheme = '', authority = ''] = /^(?:([\w+.-]*):\/\/)?([^/?#]*)/.exec(text.trim()) ?? [];
  const hostAndPort = authority.slice(authority.lastIndexOf('@') + 1);
  const [, host = hostAndPort, port] = /^(\[.*\]|[^:]*):([^:]+)$/.exec(hostAndPort) ?? [];
  return {
    host: canonical(host),
    port: port === undefined ? schemePorts.get(scheme.toLowerCase()) : readPort(port),
  };
}

/** Loopback and unspecified addresses, also IPv4 ones inside IPv6, and the names for them. */
export function isLocal(host: string): boolean {
  return (
    /^(?:|0\.0\.0\.0|127(?:\.\d+){3}|\[::1?\]|\[::ffff:(?:7f[\da-f]{2}:[\da-f]+|0:0)\])$/.test(host) ||
    /(?:^|\.)localhost(?:\.localdomain)?$|^ip6-(?:localhost|loopback)$/.test(host)
  );
}
