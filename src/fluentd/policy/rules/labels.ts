import { changeSettings } from '../rule.js';

/** Which labels a piece may reach is decided across Flows. Here each use is marked, so that none is missed. */
export const labels = changeSettings((parameter) => {
  const isUse = parameter.name === '@label' || parameter.name === 'timeout_label';
  return isUse && !parameter.risks.includes('label')
    ? { ...parameter, risks: [...parameter.risks, 'label'] }
    : parameter;
});
