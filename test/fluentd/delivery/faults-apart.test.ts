import { gemsApart } from '../../support/fluentd-install.js';
import { deliveryForFaults, testFaults } from './fault-cases.js';
import { productsApart } from './servers/apis.js';

testFaults(await deliveryForFaults(gemsApart), productsApart);
