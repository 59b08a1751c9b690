/** A destination that repeats the credentials it was sent, and ways to find what is left of its answer. */

export const terminalTricks = '\u001B[2J\u009B31m\u007F\u202E\u2066\u2028';

function base64(text: string): string {
  return Buffer.from(text).toString('base64');
}

function spellings(user: string, password: string): string[] {
  const json = JSON.stringify(password).slice(1, -1);
  const ascii = json.replace(/[^ -~]/g, (one) => `\\u${one.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return [
    base64(`${user}:${password}`),
    password,
    Buffer.from(password).toString('base64url'),
    base64(password).replace(/.{20}/g, '$&\r\n'),
    encodeURIComponent(base64(`${user}:${password}`)),
    encodeURIComponent(password).replace(/%../g, (one) => one.toLowerCase()),
    new URLSearchParams({ password }).toString().slice('password='.length),
    ascii.replaceAll('/', '\\/'),
    JSON.stringify(ascii).slice(1, -1),
    password.replace(/[^\w-]/gu, (one) => `&#${one.codePointAt(0)};`),
    password.slice(0, 12),
  ];
}

export function echoOf(authorization: string): string {
  const [user = '', ...rest] = Buffer.from(authorization.replace('Basic ', ''), 'base64')
    .toString()
    .split(':');
  return `${terminalTricks} Basic ${spellings(user, rest.join(':')).join(' | ')}... end of answer`;
}

/** Every ten characters of a spelling that the text has. */
export function leaksIn(text: string, user: string, password: string): string[] {
  return spellings(user, password)
    .flatMap((spelling) =>
      Array.from({ length: spelling.length - 9 }, (_, at) => spelling.slice(at, at + 10)),
    )
    .filter((part) => text.includes(part));
}

/** Control and direction characters, but for line feeds. */
export function rawCharactersIn(text: string): string[] {
  // oxlint-disable-next-line no-control-regex -- these are what is looked for
  return text.match(/[\0-\t\v-\u001F\u007F-\u009F\u061C\u200E\u200F\u2028-\u202E\u2066-\u2069]/g) ?? [];
}
