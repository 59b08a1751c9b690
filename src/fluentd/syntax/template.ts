// oxlint-disable-next-line import/no-nodejs-modules -- templates are part of the program, and are read once
import { readFileSync } from 'node:fs';
import Handlebars from 'handlebars';
import { packageFile } from '../../base/package-file.js';

const handlebars = Handlebars.create();

/** `templates/<name>.hbs`. It escapes nothing: give it quoted text. */
export function loadTemplate<View>(name: string): (view: View) => string {
  const source = readFileSync(packageFile(`templates/${name}.hbs`), 'utf8');
  return handlebars.compile<View>(source, { noEscape: true, strict: true, knownHelpersOnly: true });
}
