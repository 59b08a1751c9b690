import fc from 'fast-check';

const ranges = [
  [0, 0x1f],
  [0x7f, 0x9f],
  [0x200e, 0x200f],
  [0x2028, 0x202e],
  [0x2066, 0x2069],
  [0xd800, 0xd801],
] as const;

/** Control and direction characters, among what quotes and escapes them. */
export const trickyText = fc.string({
  minLength: 1,
  unit: fc.oneof(
    fc
      .constantFrom(...ranges)
      .chain(([min, max]) => fc.integer({ min, max }).map((code) => String.fromCharCode(code))),
    fc.constantFrom('\u001B[31m', '\u061C', '\\', '"', "'", '#{', '}', '[', ' ', 'a', '😀'),
  ),
});
