import { plugin, string } from '../define.js';
import { matchTag } from '../shared/match-tag.js';

export const tagNormaliser = plugin(
  {
    type: 'tag_normaliser',
    gem: 'fluent-plugin-tag-normaliser',
    description: 'Gives each record a tag made from its Kubernetes metadata.',
    emitsAgain: true,
  },
  {
    match_tag: matchTag,
    format: string('The new tag. It must not fit match_tag.', {
      unset: '${namespace_name}.${pod_name}.${container_name}',
      risk: 'label',
    }),
  },
);
