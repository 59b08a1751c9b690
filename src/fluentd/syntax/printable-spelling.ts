import { printable } from '../../base/printable.js';
import { inQuotes } from './quote.js';
import type { Respell } from './render-directives.js';

/**
 * Fluentd's syntax has no escape for most unprintable characters, so they become embedded Ruby. That is for
 * showing a config, and never for a piece.
 */
export const printableSpelling: Respell = (written, text) => {
  if (printable(written) === written) return written;
  if (text !== undefined) {
    return printable(inQuotes(text.toWellFormed()), '', (character) => `#{"${printable(character)}"}`);
  }
  // No escape holds in every part of Ruby that is embedded already, so Fluentd reads the original from a string.
  // That is ASCII, since Fluentd takes the length of embedded code in characters for its length in bytes.
  const source = written
    .toWellFormed()
    .replace(/["\\#]/g, '\\$&')
    .replace(/[^ -~]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
  return `"#{Fluent::Config::LiteralParser.new(StringScanner.new("${source}"), self).parse_literal}"`;
};
