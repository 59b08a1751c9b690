import { type Advice, string } from '../define.js';

const retagged: Advice = (_given, { earlierPlugins }) => {
  const earlier = earlierPlugins.find(({ key }) => key === 'tag_normaliser' || key === 'detectExceptions');
  return (
    earlier !== undefined &&
    `This filter takes only the tags kubernetes.**, and ${earlier.key} before it has changed them. Set match_tag to fit the new tags.`
  );
};

export const matchTag = string('The tags of the records to take.', {
  argument: true,
  unset: 'kubernetes.**',
  risk: 'label',
  adviceIfUnset: retagged,
});
