import { expect, test } from 'vitest';
import { proxyFor } from './proxy.js';

test.each([
  ['https://api.example.com', '', true],
  ['https://api.example.com', 'example.com', false],
  ['https://example.com', 'other.org, EXAMPLE.com', false],
  ['https://example.com', '.example.com', true],
  ['https://api.example.com', '*.example.com', false],
  ['https://badexample.com', 'example.com', true],
  ['https://example.com', 'example.com:443', false],
  ['https://example.com:6443', 'example.com:443', true],
  ['https://10.96.0.1', '10.96.0.0/12', false],
  ['https://10.96.0.1', '10.0.0.0/16,10.96.0.1/99,0.1', true],
  ['https://[fd00::1]:6443', 'fd00::/8', false],
  ['https://[fd00::1]:6443', '[fd00:0::1]:6443', false],
  ['https://localhost:6443', '', false],
  ['https://127.0.0.2', '', false],
  ['https://[::1]', '', false],
  ['http://example.com', '', false],
])('%s with NO_PROXY=%s goes through HTTPS_PROXY: %s', (server, NO_PROXY, proxied) => {
  const proxy = proxyFor(new URL(server), { HTTPS_PROXY: 'proxy:3128', NO_PROXY });
  expect(proxy).toBe(proxied ? 'http://proxy:3128' : undefined);
});
