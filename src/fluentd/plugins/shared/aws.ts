import { harmless, identity, object, secret, secretFile, string } from '../define.js';

export const awsKeys = harmless({
  aws_key_id: secret('The access key id.'),
  aws_sec_key: secret('The secret access key.'),
});

export const assumeRole = object(
  'A role to assume.',
  harmless({
    role_arn: string('Its ARN.', { required: true }),
    role_session_name: string('A name for the session.', { required: true }),
    policy: string('A JSON policy that narrows it.'),
    duration_seconds: string('How long a session lasts.'),
    external_id: string('The external id that the role asks for.'),
  }),
  { section: 'assume_role_credentials', risk: 'network' },
);

/** How the search outputs sign their requests, less the `url`. */
export const awsEndpointFields = {
  assume_role_web_identity_token_file: secretFile('A web identity token.'),
  ecs_container_credentials_relative_uri: secret('The path to ask ECS for credentials at.', {
    risk: 'network',
  }),
  ...harmless({
    region: string('The AWS region.'),
    access_key_id: secret('The access key id.'),
    secret_access_key: secret('The secret access key.'),
    assume_role_arn: identity('A role to assume.'),
    assume_role_session_name: identity('A name for the session.'),
    sts_credentials_region: identity('The region to ask STS in.'),
  }),
};
