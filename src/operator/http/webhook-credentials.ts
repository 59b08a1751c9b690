import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createSecureContext } from 'node:tls';
import { messageOf } from '../../base/message-of.js';

export interface WebhookCredentials {
  readonly cert: string;
  readonly key: string;
  /** The API server shows no certificate of its own to a webhook, so it proves itself by this part of the URL. */
  readonly token: string;
}

export const shortestToken = 16;

export async function readCredentials(folder: string): Promise<WebhookCredentials> {
  const read = (name: string): Promise<string> => readFile(join(folder, name), 'utf8');
  try {
    const [cert, key, line] = await Promise.all([read('tls.crt'), read('tls.key'), read('token')]);
    const token = line.trim();
    if (!cert || !key) throw new Error('tls.crt or tls.key is empty');
    if (token.length < shortestToken) throw new Error(`the token needs ${shortestToken} characters`);
    createSecureContext({ cert, key });
    return { cert, key, token };
  } catch (error) {
    const cause = messageOf(error);
    throw new Error(`The webhook cannot use the tls.crt, tls.key and token in ${folder}: ${cause}`);
  }
}
