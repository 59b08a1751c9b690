/**
 * Numbers the nodes of a directed graph, so that two have one number exactly when each can reach the other.
 * This is Kosaraju's algorithm, without recursion, since a chain can be thousands long.
 */
export function components(edges: ReadonlyMap<string, readonly string[]>): Map<string, number> {
  const sources = new Map<string, string[]>();
  const finished: string[] = [];
  const seen = new Set<string>();
  const stack = [{ node: '', targets: edges.keys() as Iterator<string> }];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const next = top.targets.next();
    if (next.done) {
      stack.pop();
      if (stack.length > 0) finished.push(top.node);
      continue;
    }
    if (!sources.has(next.value)) sources.set(next.value, []);
    if (stack.length > 1) sources.get(next.value)?.push(top.node);
    if (!seen.has(next.value))
      stack.push({ node: next.value, targets: (edges.get(next.value) ?? []).values() });
    seen.add(next.value);
  }
  const numbers = new Map<string, number>();
  for (const [number, root] of finished.toReversed().entries()) {
    const reached = [root];
    for (const node of reached) {
      if (numbers.has(node)) continue;
      numbers.set(node, number);
      for (const source of sources.get(node) ?? []) reached.push(source);
    }
  }
  return numbers;
}
