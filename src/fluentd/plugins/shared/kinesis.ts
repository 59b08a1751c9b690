import { boolean, harmless, integer, object, secret, string } from '../define.js';
import { assumeRole, awsKeys } from './aws.js';
import { buffered } from './buffer.js';
import { format } from './format.js';

export const kinesisFields = {
  ...awsKeys,
  ...harmless({
    aws_ses_token: secret('A session token.'),
    aws_iam_retries: integer('Meant to limit credential look-ups.', {
      noEffect: 'The plugin has no such setting.',
    }),
    region: string('The AWS region.'),
    retries_on_batch_request: integer('The retries for records that a batch rejects.', { keepsZero: true }),
    reset_backoff_if_success: boolean('Shorten the wait again when some records get through.'),
    batch_request_max_count: integer('The most records in a request.'),
    batch_request_max_size: integer('The most bytes in a request.'),
  }),
  assume_role_credentials: assumeRole,
  process_credentials: object(
    'Credentials from a command.',
    { process: string('The command.', { required: true, risk: 'exec' }) },
    { section: 'process_credentials' },
  ),
  ...buffered,
  format,
};
