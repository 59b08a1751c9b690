import { harmless, string } from '../define.js';

/** Both ends of the forward protocol take these. */
export const securityFields = harmless({
  self_hostname: string('The name that this end gives in the handshake.', { required: true }),
  shared_key: string('The key that both ends know.', { required: true, credential: true }),
});
