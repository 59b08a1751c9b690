import { isRecord } from '../../../base/is-record.js';
import { type FieldPath, quoted } from '../../../base/problems/problem.js';
import { type Directive, mapParameters, plainDirective, type Value } from '../../syntax/directive.js';
import { harmless, map, plugin, secret, type Spec, string, type Written } from '../define.js';
import { buffered } from '../shared/buffer.js';
import { rawRisks, writeRaw } from '../writing/raw-config.js';
import { secretValue } from '../writing/secrets.js';
import { hiding } from '../writing/user-value.js';
import type { Writer } from '../writing/writer.js';

const reference = /\$\{secrets\.([\w.-]+)\}/g;
/** The Outputs inside these would have buffers that the aggregator does not keep. */
const innerOutputs = new Set(['store', 'secondary']);

/** Secrets go in after the text is parsed, so that no value can change its structure. */
function filled(
  value: Value,
  secrets: ReadonlyMap<string, Value | undefined>,
  path: FieldPath,
  writer: Writer,
): Value {
  const hidden: string[] = [];
  let whole: Value | undefined;
  const text = value.text.replace(reference, (written, name: string) => {
    const found = secrets.get(name);
    if (!secrets.has(name)) writer.refuse('InvalidField', path, `raw.secrets has no entry ${quoted(name)}.`);
    if (written === value.text) whole = found;
    else if (found?.kind === 'file' || found?.kind === 'embedded' || value.kind === 'embedded') {
      writer.refuse(
        'InvalidField',
        path,
        `${written} must be the whole value beside a mounted file or "#{…}".`,
      );
    }
    if (found?.kind !== 'file') hidden.push(found?.text ?? '');
    return value.kind === 'json' ? JSON.stringify(found?.text ?? '').slice(1, -1) : (found?.text ?? '');
  });
  return text === value.text ? value : hiding(whole ?? { ...value, kind: 'secret', text }, hidden);
}

function writeConfig(config: unknown, path: FieldPath, writer: Writer): Written {
  const { parameters = [], sections = [] } = writeRaw(config, path, writer, 'match');
  for (const { name } of sections.filter((section) => innerOutputs.has(section.name))) {
    writer.refuse(
      'InvalidField',
      path,
      `<${name}> is not supported. Give each destination an Output of its own.`,
    );
  }
  const { secrets: given } = writer.plugin.spec;
  const secrets = new Map(
    Object.entries(isRecord(given) ? given : {}).map(([name, source]) => [
      name,
      isRecord(source) ? secretValue(source, [...path.slice(0, -1), 'secrets', name], writer) : undefined,
    ]),
  );
  const directive: Directive = { ...plainDirective('match', '', {}), parameters, sections };
  const result = mapParameters(directive, (each) => ({
    ...each,
    value: filled(each.value, secrets, path, writer),
  }));
  return { parameters: result.parameters, sections: result.sections };
}

function prepare(spec: Spec, path: FieldPath, writer: Writer): Spec | undefined {
  if (writer.context.trust !== 'trusted') {
    const message =
      'A raw Output can do all that Fluentd can, so it needs a ClusterOutput, or a namespace in tenancy.trustedNamespaces.';
    writer.refuse('PolicyViolation', path, message);
    return undefined;
  }
  if (!/^\s*<buffer[\s>]/m.test(String(spec.config))) return spec;
  if (spec.buffer)
    writer.refuse('InvalidField', [...path, 'buffer'], 'Set either this or <buffer> in config, not both.');
  return { ...spec, buffer: { disabled: true } };
}

export const raw = plugin(
  {
    gem: 'fluentd',
    description:
      'Any output plugin of the image, in Fluentd syntax. For ClusterOutputs and trusted namespaces.',
    prepare,
  },
  {
    config: string('What goes inside <match>, with @type. ${secrets.NAME} stands for an entry of secrets.', {
      required: true,
      risk: rawRisks,
      placeholders: 'unknown',
      write: writeConfig,
    }),
    ...harmless({
      secrets: map('Values and files from Secrets, by name.', secret('One value.'), { param: false }),
    }),
    ...buffered,
  },
);
