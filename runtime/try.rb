# frozen_string_literal: true

# Usage: ruby try.rb FOLDER
# Runs Fluentd for `bulkhead try`. FOLDER has shards/00.json.gz and samples.jsonl, and gets events.jsonl.
require_relative 'bulkhead/support'

abort 'usage: ruby try.rb FOLDER' unless ARGV.size == 1

Dir.chdir(ARGV.first)
# Fluentd would leave this socket in /tmp. The folder's full name could be too long for one.
ENV['SERVERENGINE_SOCKETMANAGER_SOCK_DIR'] = '.'
# Standard input ends with the command that started this, however that ends.
Thread.new { exit!(1) if $stdin.read }

begin
  Bulkhead::Support.verify
  require_relative 'try/confinement'
  require_relative 'try/samples_input'
rescue Bulkhead::Unsupported => e
  abort e.line
end

ARGV.replace(['--no-supervisor', '-c', "#{__dir__}/try/fluent.conf", '-p', "#{__dir__}/plugin"])
require 'fluent/command/fluentd'
