import { isLongRun } from '../../support/long.js';
import { deliveryForFaults, testFaults } from './fault-cases.js';
import { kinesisPorts, products } from './servers/apis.js';

// Mattermost's Output has no buffer settings, so each of its retries takes seconds.
const { mattermost: _, ...quick } = products;

testFaults(
  await deliveryForFaults({
    AWS_ENDPOINT_URL_KINESIS: `https://localhost:${kinesisPorts.streams}`,
    AWS_ENDPOINT_URL_FIREHOSE: `https://localhost:${kinesisPorts.firehose}`,
  }),
  isLongRun ? products : quick,
);
