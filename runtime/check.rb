# frozen_string_literal: true

# Usage: ruby check.rb REQUEST.json.gz
# Prints one verdict line for each piece of the check request. docs/formats.md describes both.
require_relative 'bulkhead/support'

$stdout.sync = true
abort 'usage: ruby check.rb REQUEST.json.gz' unless ARGV.size == 1

begin
  Bulkhead::Support.verify
  require_relative 'bulkhead/check/checker'
  Bulkhead::Checker.main(ARGV.first)
rescue Bulkhead::Unsupported => e
  puts e.line
end
