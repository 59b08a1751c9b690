/** The input, filters and outputs of Fluent Bit. Most keys are Fluent Bit's own, and its switches are On or Off. */
import { array, boolean, choice, integer, object, string } from '../../base/schema/field.js';
import { strings } from './kubernetes.js';

const match = string('The tags that the filter applies to.');
const retryLimit = string('How often a chunk is tried again: a number, or no_limits.');
const workers = integer('The number of threads that send.');

export const inputTail = object('How container log files are read.', {
  Path: string('The files to read, as a glob.'),
  Exclude_Path: string('Globs of files to leave out, separated by commas.'),
  Path_Key: string('The record key that gets the name of the file.'),
  Key: string('The record key that gets a line that is not parsed.'),
  Tag: string('The tag of the records.'),
  Tag_Regex: string('Takes parts of the file name for use in the tag.'),
  Read_From_Head: boolean('Reads a file that has no saved position from its start.'),
  Refresh_Interval: string('The seconds between searches for new files.'),
  Rotate_Wait: string('The seconds for which a rotated file is still read.'),
  Ignore_Older: string('Leaves out files that have not changed for this long.'),
  Buffer_Chunk_Size: string('The first size of the buffer for each file.'),
  Buffer_Max_Size: string('The largest size of that buffer, and so the longest line.'),
  Skip_Long_Lines: string('On skips a line that is too long. Off stops reading its file.'),
  Mem_Buf_Limit: string('The memory for unsent records, at which reading pauses.'),
  File_Cache_Advise: string('On lets the kernel drop what was read from its page cache.'),
  DB: string('The database file that keeps the position in each log file.'),
  DB_Sync: string('How carefully that database is synced: Extra, Full, Normal or Off.'),
  'DB.locking': boolean('Keeps other processes out of that database, which is faster.'),
  'DB.journal_mode': string('The SQLite journal mode of that database.'),
  Parser: string('The parser for each line.'),
  'multiline.parser': strings('The multiline parsers to try, such as cri and docker.'),
  Multiline: string('On joins lines with Parser_Firstline and Parser_N.'),
  Multiline_Flush: string('The seconds to wait for more lines of a message.'),
  Parser_Firstline: string('The parser that recognises the first line of a message.'),
  Parser_N: strings('The parsers for the lines after the first.'),
  Docker_Mode: string('On joins the lines that Docker split.'),
  Docker_Mode_Flush: string('The seconds to wait for the rest of a split line.'),
  Docker_Mode_Parser: string('The parser that recognises a first line in Docker mode.'),
  'storage.type': string('Where records wait: memory or filesystem.'),
  'storage.pause_on_chunks_overlimit': string('On pauses reading at storage.max_chunks_up.'),
});

export const filterKubernetes = object("How a pod's metadata is added to its records.", {
  Match: match,
  Kube_Tag_Prefix: string('The part of the tag that comes before the name of the log file.'),
  Regex_Parser: string('The parser that finds the pod, namespace and container in the tag.'),
  Kube_URL: string('The address of the API server.'),
  Kube_CA_File: string("The file with the API server's certificate authority."),
  Kube_CA_Path: string('A folder of certificate authorities.'),
  Kube_Token_File: string('The file with the ServiceAccount token.'),
  Kube_Token_TTL: string('How long the token is used before it is read again.'),
  'tls.verify': string("On checks the API server's certificate."),
  'tls.debug': string('How much TLS logs, from 0 to 4.'),
  DNS_Retries: string('How often the name of the API server is looked up at start.'),
  DNS_Wait_Time: string('The seconds between those look-ups.'),
  Use_Kubelet: string("On asks the node's kubelet and not the API server."),
  Kubelet_Host: string('The address of the kubelet.'),
  Kubelet_Port: string('The port of the kubelet.'),
  Buffer_Size: string('The largest answer that is read. 0 is no limit.'),
  Labels: string("On adds the pod's labels."),
  Annotations: string("On adds the pod's annotations."),
  namespace_labels: string("On adds the namespace's labels."),
  namespace_annotations: string("On adds the namespace's annotations."),
  Kube_Meta_Cache_TTL: string("How long a pod's metadata is remembered."),
  kube_meta_namespace_cache_ttl: string("How long a namespace's metadata is remembered."),
  Kube_meta_preload_cache_dir: string('A folder of metadata files to start with.'),
  Cache_Use_Docker_Id: string('On fetches the metadata again for each new container.'),
  Merge_Log: string('On adds the keys of a JSON log line to the record.'),
  Merge_Log_Key: string('The key that those go under.'),
  Merge_Log_Trim: string('On cuts line breaks off the end of merged values.'),
  Merge_Parser: string('The parser for the line that is merged.'),
  Keep_Log: string('Off removes the line once it is merged.'),
  'K8S-Logging.Parser': string('On lets a pod choose its parser with an annotation.'),
  'K8S-Logging.Exclude': string('On lets a pod opt out with an annotation.'),
  Use_Journal: string('On reads records in the format of the systemd journal.'),
  Dummy_Meta: string('On adds made-up metadata, for tests.'),
});

export const filterAws = object('Adds facts about the EC2 instance to each record.', {
  Match: match,
  imds_version: string('The version of the instance metadata service: v1 or v2.'),
  account_id: boolean('Adds the account.'),
  ami_id: boolean('Adds the machine image.'),
  az: boolean('Adds the availability zone.'),
  ec2_instance_id: boolean('Adds the id of the instance.'),
  ec2_instance_type: boolean('Adds the type of the instance.'),
  hostname: boolean('Adds the host name.'),
  private_ip: boolean('Adds the private address.'),
  vpc_id: boolean('Adds the VPC.'),
});

export const filterGrep = object('Keeps or drops records on the node.', {
  Match: match,
  Regex: strings('Keeps the records that match. Each entry is a key, a space and a regular expression.'),
  Exclude: strings('Drops the records that match. Entries are written as for Regex.'),
  LogicalOp: choice('How the entries combine.', ['legacy', 'AND', 'OR'], { default: 'legacy' }),
});

const key = { key: string('The key, or the pattern for keys.') };
const pair = { ...key, value: string('The value, the pattern for values, or the second key.') };

const modifyCondition = object('', {
  Key_exists: object('The key is there.', key),
  Key_does_not_exist: object('The key is not there.', pair),
  A_key_matches: object('Some key matches the pattern.', key),
  No_key_matches: object('No key matches the pattern.', key),
  Key_value_equals: object('The key has this value.', pair),
  Key_value_does_not_equal: object('The key has another value.', pair),
  Key_value_matches: object("The key's value matches the pattern.", pair),
  Key_value_does_not_match: object("The key's value does not match the pattern.", pair),
  Matching_keys_have_matching_values: object('All matching keys have matching values.', pair),
  Matching_keys_do_not_have_matching_values: object('Not all matching keys have matching values.', pair),
});

const modifyRule = object('', {
  Set: object('Sets a key, whether it is there or not.', pair),
  Add: object('Sets a key that is not there.', pair),
  Remove: object('Removes a key.', key),
  Remove_wildcard: object('Removes the keys that fit a wildcard.', key),
  Remove_regex: object('Removes the keys that match a regular expression.', key),
  Rename: object('Renames a key, unless the new name is taken.', pair),
  Hard_rename: object('Renames a key, over any that has the new name.', pair),
  Copy: object('Copies a key, unless the new name is taken.', pair),
  Hard_copy: object('Copies a key, over any that has the new name.', pair),
});

export const modifyConditions = Object.keys(modifyCondition.fields ?? {});
export const modifyRules = Object.keys(modifyRule.fields ?? {});

export const filterModify = array(
  'Changes to records on the node.',
  object('', {
    conditions: array('What must all hold for the rules to apply.', modifyCondition),
    rules: array('The changes, in order.', modifyRule),
  }),
);

export const forwardOptions = object('How records are sent to Fluentd.', {
  Tag: string('A tag to send in place of the real one.'),
  Time_as_Integer: boolean('Sends times in whole seconds.'),
  Send_options: boolean('Sends the options part of the forward protocol.'),
  Require_ack_response: boolean('Keeps each chunk until Fluentd acknowledges it.'),
  Retain_Metadata_In_Forward_Mode: boolean("Sends each record's metadata along."),
  Retry_Limit: retryLimit,
  Workers: workers,
  'storage.total_limit_size': string('The disk space for unsent chunks, past which the oldest are dropped.'),
});

export const syslogNGOutput = object('How records are sent to syslog-ng, which Bulkhead does not run.', {
  json_date_key: string('The key that gets the time.'),
  json_date_format: string('The format of the time.'),
  Retry_Limit: retryLimit,
  Workers: workers,
});
