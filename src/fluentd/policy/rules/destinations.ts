import { type Directive, type Parameter, parameterOf, textOf } from '../../syntax/directive.js';
import { type HostPort, isLocal, readAddress, readPort } from '../address.js';
import { readArray, readHash } from '../../syntax/fluentd-types.js';
import type { PolicyReview } from '../review.js';
import { checkSettings, type ParameterPlace } from '../rule.js';

const addressName =
  /^(?:hosts?|hec_host|brokers|ip_address|company_name|(?:\w+_)?(?:endpoint|url|uri|proxy|domain))$/;
const kafkaAddresses = ['bootstrap.servers', 'metadata.broker.list', 'sasl.oauthbearer.token.endpoint.url'];
const portNames = ['port', 'ssl_port', 'hec_port'];
const forwardPort = 24_224;

function addressesIn(
  { name, value, risks }: Parameter,
  { type, section }: ParameterPlace,
): readonly string[] {
  if (name === 'rdkafka_options') {
    const options = readHash(value.text);
    return kafkaAddresses.flatMap((key) => options?.get(key)?.split(/[, ]/) ?? []);
  }
  // With no host, plugins connect to the local one.
  if (portNames.includes(name)) return hasHost(section) ? [] : [`localhost:${value.text}`];
  if (type === 'splunk_hec' && name === 'host') return [];
  const isAddress = addressName.test(name) || (risks.includes('network') && value.text.includes(':'));
  return isAddress ? [value.text, ...(readArray(value.text) ?? [])].filter((text) => text !== '') : [];
}

function hasHost(section: Directive): boolean {
  return ['host', 'hosts', 'hec_host', 'ip_address'].some((name) => parameterOf(section, name)?.value.text);
}

function portsOf({ port }: HostPort, { section, within }: ParameterPlace): readonly number[] {
  if (port !== undefined) return [port];
  const given = portNames.flatMap((name) => textOf(section, name) ?? []).map(readPort);
  return given.length === 0 && within === 'server' ? [forwardPort] : given;
}

/** A pod's name is a label before its Service's, and any cluster domain can follow `.svc`. */
function isAggregator(host: string, { context }: PolicyReview): boolean {
  const short = host.replace(/\.svc(?:\..*)?$/s, '');
  const names = [host, short, short.slice(short.indexOf('.') + 1)];
  return isLocal(host) || context.aggregator.hosts.some((own) => names.includes(own));
}

/** No Output or proxy points at a port that the aggregator itself listens on. */
export const destinations = checkSettings((parameter, place, review) => {
  const own = addressesIn(parameter, place)
    .map(readAddress)
    .filter(({ host }) => isAggregator(host, review))
    .some((address) =>
      portsOf(address, place).some((port) => review.context.aggregator.ports.includes(port)),
    );
  if (own)
    review.violation(parameter.path, 'This leads to the aggregator itself, which a tenant may not send to.');
});
