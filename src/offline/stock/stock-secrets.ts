import { hash } from 'node:crypto';
import {
  allParameters,
  type Directive,
  mapParameters,
  type MountedFile,
  type Value,
} from '../../fluentd/syntax/directive.js';
import { filesFolder } from '../../formats/pipeline.js';

const mask = '********';

/** Names each file `<namespace>-<secret>-<key>`. Where two contents would share a name, a hash follows. */
export function withMountNames(directives: readonly Directive[]): Directive[] {
  const plainName = ({ namespace, secret, key }: MountedFile): string => `${namespace}-${secret}-${key}`;
  const owners = new Map<string, string>();
  for (const { value } of allParameters(directives)) {
    if (value.kind === 'file' && !owners.has(plainName(value.file))) {
      owners.set(plainName(value.file), value.file.name);
    }
  }
  const named = (value: Value): Value => {
    if (value.kind !== 'file') return value;
    const { file } = value;
    // The hash is of the origin, since one of the content would give a weak password away.
    const suffix = owners.get(plainName(file)) === file.name ? '' : `-${originHash(file)}`;
    return { ...value, text: `${filesFolder}/${plainName(file)}${suffix}` };
  };
  return mapValues(directives, named);
}

function originHash({ namespace, secret, key }: MountedFile): string {
  return hash('sha256', `${namespace}/${secret}/${key}`).slice(0, 12);
}

export function withSecretsMasked(directives: readonly Directive[]): Directive[] {
  return mapValues(directives, (value) => {
    const longestFirst = (value.secrets ?? []).toSorted((a, b) => b.length - a.length);
    return {
      ...value,
      text: longestFirst.reduce((text, secret) => text.replaceAll(secret, mask), value.text),
    };
  });
}

function mapValues(directives: readonly Directive[], change: (value: Value) => Value): Directive[] {
  return directives.map((directive) =>
    mapParameters(directive, (parameter) => ({ ...parameter, value: change(parameter.value) })),
  );
}
