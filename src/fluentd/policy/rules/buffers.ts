import { outputFields } from '../../plugins/registry.js';
import {
  type Directive,
  type Parameter,
  parameterOf,
  plainDirective,
  sectionsOf,
  textOf,
  withParameter,
} from '../../syntax/directive.js';
import { clamped } from '../clamp.js';
import { readInteger, readSize } from '../../syntax/fluentd-types.js';
import { type PolicyReview, shown } from '../review.js';
import { type PolicyRule, typeOf, withText } from '../rule.js';

const mebibyte = 2 ** 20;

/** Those for files are Fluentd's defaults. The namespace's disk budget applies on top. */
const bufferSizes = {
  memory: { chunk: 8 * mebibyte, total: 64 * mebibyte },
  file: { chunk: 256 * mebibyte, total: 65_536 * mebibyte },
};

/** These hand records on, or drop them, and never wait. */
const needsNoBuffer = new Set(['null', 'relabel']);

function changed(parameter: Parameter, review: PolicyReview): Parameter | undefined {
  const { name, value, path } = parameter;
  if (name === 'path') {
    review.adjusted(path, 'The default buffer path is used, so that no two Outputs share files.');
    return undefined;
  }
  if (name === 'overflow_action' && value.text === 'block') {
    review.adjusted(
      path,
      '"block" would stop the input for all tenants, so overflow goes to the hold instead.',
    );
    return withText(parameter, 'throw_exception');
  }
  if (name === '@type' && value.text !== 'file' && value.text !== 'memory') {
    // file_single, for one, ignores the file name in its path and would take up other Outputs' chunks.
    review.adjusted(
      path,
      `A file buffer is used in place of ${shown(value)}. Tenants have file and memory buffers.`,
    );
    return withText(parameter, 'file');
  }
  return parameter;
}

function withSizes(buffer: Directive, review: PolicyReview): Directive {
  const inMemory = textOf(buffer, '@type') !== 'file';
  const { chunk, total } = inMemory ? bufferSizes.memory : bufferSizes.file;
  const chunkSize = Math.min(chunk, readSize(textOf(buffer, 'chunk_limit_size') ?? String(chunk)));
  const ranges = new Map([
    ['chunk_limit_size', { read: readSize, most: chunk, unit: 'bytes' }],
    ['total_limit_size', { read: readSize, most: total, unit: 'bytes' }],
    // Fluentd multiplies this by the chunk size, and takes that as the total.
    ['queue_limit_length', { read: readInteger, most: Math.floor(total / Math.max(1, chunkSize)) }],
  ]);
  const sized = {
    ...buffer,
    parameters: buffer.parameters.map((each) => clamped(each, ranges.get(each.name), review)),
  };
  const needsTotal = inMemory && parameterOf(buffer, 'total_limit_size') === undefined;
  return needsTotal ? withParameter(sized, 'total_limit_size', String(total)) : sized;
}

/**
 * Without the section, most plugins get a memory buffer of 512 MiB, `file` buffers under its own `path`,
 * which is then a glob, and `rabbitmq` publishes on the input's thread.
 */
function impliedBuffer(output: Directive, review: PolicyReview): Directive {
  const type = typeOf(output);
  const path = [...output.path, 'buffer'];
  if (type === 'rabbitmq') {
    review.adjusted(
      [...path, 'disabled'],
      'A memory buffer is used, so that the shared input never waits for the broker.',
    );
    return { ...plainDirective('buffer', 'tag', { '@type': 'memory', flush_mode: 'immediate' }), path };
  }
  const buffer = plainDirective('buffer', '', { '@type': type === 'file' ? 'file' : 'memory' });
  const interval = output.parameters.filter(({ name }) => name === 'flush_interval');
  return { ...buffer, parameters: [...buffer.parameters, ...interval], path };
}

/** Every Output of a tenant has a bounded buffer of its own, which never makes the input wait. */
export const buffers: PolicyRule = (directive, review) => {
  const isOutput = directive.plugin !== undefined && Object.hasOwn(outputFields, directive.plugin);
  if (!isOutput || needsNoBuffer.has(typeOf(directive))) return directive;
  const implied = sectionsOf(directive, 'buffer').length > 0 ? [] : [impliedBuffer(directive, review)];
  const sections = [...directive.sections, ...implied].map((section) => {
    if (section.name !== 'buffer') return section;
    const parameters = section.parameters.flatMap((parameter) => changed(parameter, review) ?? []);
    return withSizes({ ...section, parameters }, review);
  });
  return { ...directive, sections };
};
