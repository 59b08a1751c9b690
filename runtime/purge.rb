# frozen_string_literal: true

# Usage: ruby purge.rb [[--all] NAMESPACE [FLOW]]
# With no argument, lists what waits on the volume. Otherwise has the running aggregator delete what that
# namespace, or that one Flow of it, holds, with the chunks of Outputs that it no longer has.
# With --all, the buffers of its current Outputs go too.
require_relative 'bulkhead/purge'

all = !ARGV.delete('--all').nil?
wrong = ARGV.size > 2 || ARGV.any? { |word| word.start_with?('-') } || (all && ARGV.empty?)
abort 'usage: ruby purge.rb [[--all] NAMESPACE [FLOW]]' if wrong
purge = Bulkhead::Purge.new(ENV.fetch('BULKHEAD_BUFFERS_DIR', '/buffers'))
ARGV.empty? ? purge.list : purge.call(*ARGV, all:)
