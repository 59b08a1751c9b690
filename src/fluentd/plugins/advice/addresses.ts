import type { Advice } from '../define.js';

const scheme = /^[a-z][\w+.-]*:\/\//i;

function isShortName(address: string): boolean {
  const host = address
    .replace(scheme, '')
    .replace(/[/?].*/s, '')
    .replace(/^.*@/s, '')
    .replace(/:\d*$/, '');
  return /^[a-z][a-z\d-]*$/i.test(host) && host !== 'localhost';
}

/** For a host, a URL, or several with commas between. */
export const resolvable: Advice = (given, { context: { namespace, controlNamespace } }) =>
  namespace !== controlNamespace &&
  given.split(/, */).some(isShortName) &&
  `Fluentd runs in another namespace, and looks for a name without dots there. For a Service of yours, write NAME.${namespace}.svc.`;

export const url: Advice = (given, scope) =>
  /^https?:\/\/[^/]/i.test(given)
    ? resolvable(given, scope)
    : 'This takes a URL. Start it with http:// or https://.';

export const host: Advice = (given, scope) =>
  given.includes('/') || /^[^:]*:\d+$/.test(given)
    ? "This takes only a host's name or address. Put the scheme, the port and the path in their own fields."
    : resolvable(given, scope);

export const bucket: Advice = (given) =>
  given.includes('/') &&
  !given.startsWith('arn:') &&
  "This takes only the bucket's name. Put a folder in path.";

export function without(path: string): Advice {
  return (given) =>
    given.replace(/\/$/, '').endsWith(path) && `The plugin adds ${path} by itself. Take it off.`;
}

/** An `adviceIfUnset`, for an address that may also be given in one of `others`. */
export function fallsBackTo(where: string, ...others: readonly string[]): Advice {
  return (_given, { neighbours }) =>
    !others.some((other) => neighbours[other]) && `Without this, records go to ${where}. Name your server.`;
}

export const thePod = "localhost, which is Fluentd's own pod";
