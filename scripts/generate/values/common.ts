import { array, choice, type Field, integer, map, open, string } from '../../../src/base/schema/field.js';

export function labels(description: string, given?: Readonly<Record<string, string>>): Field {
  return map(description, string(''), { default: given });
}

export function strings(description: string): Field {
  return array(description, string(''));
}

export function objects(description: string): Field {
  return array(description, open(''));
}

export function port(description: string, given: number): Field {
  return integer(description, { default: given, minimum: 1, maximum: 65535, required: true });
}

export const pullPolicy = choice('Always, IfNotPresent or Never.', ['Always', 'IfNotPresent', 'Never'], {
  default: 'IfNotPresent',
  required: true,
});
