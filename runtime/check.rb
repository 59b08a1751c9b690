# frozen_string_literal: true

# Usage: ruby check.rb REQUEST.json.gz | ruby check.rb --serve
# Prints one verdict line for each piece of a check request. docs/formats.md describes both.
require 'io/wait'
require_relative 'bulkhead/support'

$stdout.sync = true
abort 'usage: ruby check.rb REQUEST.json.gz | --serve' unless ARGV.size == 1
serving = ARGV.first == '--serve'

begin
  Bulkhead::Support.verify
  require_relative 'bulkhead/check/checker'
  serving ? Bulkhead::Checker.serve : Bulkhead::Checker.check_file(ARGV.first)
rescue Bulkhead::Unsupported => e
  puts e.line
  # The operator hears only what is printed after it has attached.
  puts e.line while serving && $stdin.wait_readable(60) && $stdin.gets
end
