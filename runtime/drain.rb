# frozen_string_literal: true

# Usage: ruby drain.rb BUFFERS_DIR SECONDS FLUENTD [ARGUMENT...]
# Exits with 0 only when no undelivered record is left. Otherwise its termination message says what is.
require_relative 'bulkhead/volume/drain'

buffers_dir, seconds, *command = ARGV
abort 'usage: ruby drain.rb BUFFERS_DIR SECONDS FLUENTD [ARGUMENT...]' if command.empty?

begin
  shards_dir = ENV.fetch('BULKHEAD_SHARDS_DIR', '/fluentd/shards')
  Bulkhead::Drain.new(buffers_dir, shards_dir, Integer(seconds, 10), command).call
  puts 'the volume is drained'
rescue Bulkhead::Drain::Unfinished, SystemCallError => e
  termination_log = '/dev/termination-log'
  File.write(termination_log, e.message) if File.writable?(termination_log)
  abort e.message
end
