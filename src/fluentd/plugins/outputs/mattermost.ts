import { boolean, harmless, plugin, secret, secretFile, string } from '../define.js';

export const mattermost = plugin(
  {
    type: 'mattermost',
    gem: 'fluent-plugin-mattermost',
    description: 'Posts records to a Mattermost channel.',
  },
  {
    webhook_url: secret('The URL of an incoming webhook.', { required: true, risk: 'network' }),
    ca_path: secretFile('The CA certificates.'),
    ...harmless({
      channel_id: string('The channel.'),
      message_title: string('The title of each post.'),
      message: string('Its text, with %s for the records.'),
      message_color: string('Its colour, in hex.'),
      enable_tls: boolean('Use TLS.'),
    }),
  },
);
