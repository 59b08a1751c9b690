/** What can move a cursor, start a line or turn text around, and halves of surrogate pairs. */
const unprintable = /[\p{Cc}\p{Cs}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

function jsonEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/**
 * For text that others wrote, on its way to a terminal, a status or a log. The characters in `keep` stay.
 * The escapes are JSON's, so JSON text keeps its meaning as long as its own white space is kept.
 */
export function printable(text: string, keep = '', spell = jsonEscape): string {
  return text.replace(unprintable, (character) => (keep.includes(character) ? character : spell(character)));
}

/** For a message, in which a line break only parts words. */
export function printableLine(text: string): string {
  return printable(text.replace(/[\t\n\r]+/g, ' '));
}
