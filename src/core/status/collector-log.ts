const failure =
  /^(?:\[[^\]]*\] )?\[(?:error| warn)\] \[(engine|net|upstream|tls|output:forward[^\]]*)\] (.+)/;
const retry = /^failed to flush chunk/;
/** These follow every failure to connect, and say nothing of its cause. */
const vague = /^no upstream connections available|^failed to flush chunk/;

/**
 * Why a Fluent Bit sends nothing, from the last lines of its log, or nothing if it does send. It retries for
 * ever, which neither its health check nor its count of errors shows.
 */
export function whyNotSending(lines: readonly string[]): string | undefined {
  if (lines.some((line) => /\[engine\] flush chunk .* succeeded at retry/.test(line))) return undefined;
  const errors = lines.flatMap((line) => {
    const [, part, text] = failure.exec(line) ?? [];
    return part && text && (part !== 'engine' || retry.test(text)) ? [{ part, text }] : [];
  });
  if (!errors.some(({ part }) => part === 'engine' || part.startsWith('output'))) return undefined;
  const telling = errors.findLast(({ text }) => !vague.test(text));
  return (telling ?? errors.findLast(({ text }) => !retry.test(text)))?.text ?? 'its chunks are not taken';
}
