/** All Flows as one config for a Fluentd without the host plugin, in kube-logging's form. */

import { hashedLabel, wantedLabel } from '../../core/model/router-label.js';
import { forwardSource } from '../../fluentd/compile/forward-source.js';
import { namesLabel } from '../../fluentd/compile/uses.js';
import {
  type Directive,
  mapParameters,
  plainDirective,
  textOf,
  textValue,
  withParameter,
} from '../../fluentd/syntax/directive.js';
import { whyUnsafeArgument } from '../../fluentd/syntax/quote.js';
import { renderDirectives, type Respell } from '../../fluentd/syntax/render-directives.js';
import { defaultFlowId, errorsId, globalFiltersId, idOf, slotIdOf } from '../../formats/ids.js';
import type { StockFlow, StockInput, StockPipeline, StockStage } from './stock-input.js';
import { metricsLabels, routeSection } from './stock-router.js';
import { withMountNames, withSecretsMasked } from './stock-secrets.js';

interface Layout {
  /** By Flow id. */
  readonly labels: ReadonlyMap<string, string>;
  readonly workers: number;
}

const reservedLabels = ['@ERROR', '@ROOT', '@FLUENT_LOG'];

function inOrder(flows: readonly StockFlow[]): StockFlow[] {
  const key = ({ kind, namespace, name }: StockFlow): string =>
    `${kind === 'Flow' ? 0 : 1} ${namespace} ${name}`;
  return flows.toSorted((a, b) => (key(a) < key(b) ? -1 : 1));
}

/** Labels are private to a namespace, but this file has one scope: a later Flow gets a hash of its id. */
function distinctLabels(wanted: readonly (readonly [id: string, label: string])[]): Map<string, string> {
  const taken = new Set(reservedLabels);
  return new Map(
    wanted.map(([id, label]) => {
      let free = whyUnsafeArgument(label) === undefined ? label : hashedLabel(id);
      while (taken.has(free)) free = hashedLabel(id, free);
      taken.add(free);
      return [id, free];
    }),
  );
}

function directivesOf({ compiled, labels = {} }: StockStage, layout: Layout): Directive[] {
  return compiled.directives().map((directive) =>
    mapParameters(directive, (parameter) => {
      const { text } = parameter.value;
      const target = namesLabel(parameter) && Object.hasOwn(labels, text) ? labels[text] : undefined;
      const label = layout.labels.get(target ?? '');
      return label === undefined ? parameter : { ...parameter, value: textValue(label) };
    }),
  );
}

function filterDirectives(stage: StockStage, id: string, layout: Layout): Directive[] {
  return directivesOf(stage, layout).map((filter, index) => withParameter(filter, '@id', `${id}:${index}`));
}

function outputDirectives(stage: StockStage, id: string, layout: Layout): Directive[] {
  const fullId = id + stage.compiled.idSuffix;
  // With several workers, Fluentd derives a folder for each from the id.
  const needsPath = (section: Directive): boolean =>
    section.name === 'buffer' &&
    layout.workers <= 1 &&
    textOf(section, '@type') !== 'memory' &&
    textOf(section, 'path') === undefined;
  return directivesOf(stage, layout).map((output) => {
    const sections = output.sections.map((section) =>
      needsPath(section) ? withParameter(section, 'path', `/buffers/${fullId}.*.buffer`) : section,
    );
    return withParameter({ ...output, sections }, '@id', fullId);
  });
}

function labelDirective(pipeline: StockPipeline, id: string, layout: Layout): Directive {
  const outputs = pipeline.outputs.flatMap((output) =>
    outputDirectives(output, slotIdOf(id, output), layout),
  );
  const stores = outputs.map((output) => ({ ...output, name: 'store', argument: '' }));
  const ending = outputs.length > 1 ? [plainDirective('match', '**', { '@type': 'copy' }, stores)] : outputs;
  const filters = filterDirectives(pipeline.filters, id, layout);
  return plainDirective('label', layout.labels.get(id) ?? '', {}, [...filters, ...ending]);
}

export function stockDirectives(input: StockInput): Directive[] {
  const { logging, globalFilters, defaultFlow, errorOutput } = input;
  const flows = inOrder(input.flows);
  const defaultId = defaultFlowId(logging);
  const labels = distinctLabels([
    ...flows.map((flow) => [idOf(flow), wantedLabel(flow)] as const),
    ...(defaultFlow ? [[defaultId, defaultFlow.flowLabel || hashedLabel(logging)] as const] : []),
  ]);
  const layout = { labels, workers: input.fluentd.workers ?? 1 };
  const router = {
    '@type': 'label_router',
    '@id': 'main',
    metrics: String(input.metrics),
    default_route: labels.get(defaultId),
    default_metrics_labels: defaultFlow && metricsLabels(defaultId),
  };
  const routes = flows
    .filter((flow) => flow.routed)
    .map((flow) => routeSection(flow, labels.get(idOf(flow)) ?? ''));
  const errors = errorOutput
    ? outputDirectives(errorOutput, errorsId, layout)
    : [plainDirective('match', '**', { '@type': 'null', '@id': errorsId })];
  return withMountNames([
    forwardSource(input.fluentd).source,
    ...(globalFilters ? filterDirectives(globalFilters, globalFiltersId, layout) : []),
    plainDirective('match', '**', router, routes),
    ...flows.map((flow) => labelDirective(flow, idOf(flow), layout)),
    ...(defaultFlow ? [labelDirective(defaultFlow, defaultId, layout)] : []),
    plainDirective('label', '@ERROR', {}, errors),
  ]);
}

export function renderStockConfig(
  input: StockInput,
  options: { readonly showSecrets: boolean; readonly respell?: Respell },
): string {
  if (input.override !== undefined) return input.override;
  const directives = stockDirectives(input);
  return renderDirectives(options.showSecrets ? directives : withSecretsMasked(directives), options.respell);
}
