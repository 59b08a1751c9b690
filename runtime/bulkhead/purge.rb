# frozen_string_literal: true

require 'fileutils'
require 'json'

module Bulkhead
  # The administrator's side of purging.
  # It only leaves a note in each folder: the worker that owns it does the deleting.
  class Purge
    WAIT_SECONDS = 30
    Entry = Struct.new(:dir, :namespace, :flow, :slot, :bytes)

    def initialize(buffers_dir)
      @root = File.join(buffers_dir, 'bulkhead/v1')
    end

    def list
      puts %w[NAMESPACE FLOW OUTPUT BYTES].join("\t")
      entries.each { |entry| puts [entry.namespace, entry.flow, entry.slot || '-', entry.bytes].join("\t") }
    end

    # `flow` is a Flow's name or its id.
    def call(namespace, flow = nil)
      chosen = entries.select do |entry|
        entry.namespace == namespace && (flow.nil? || [entry.flow, entry.flow.split(':').last].include?(flow))
      end
      abort "nothing is held for #{[namespace, flow].compact.join('/')}" if chosen.empty?
      notes = chosen.filter_map { |entry| leave_note(entry) }
      abort 'the aggregator has not answered yet; it purges when it next runs' unless taken?(notes)
      puts "purged #{chosen.sum(&:bytes)} bytes"
    end

    private

    def entries
      info_files = Dir.glob('worker*/*/record.json', base: @root)
      found = info_files.filter_map { |path| entry(File.join(@root, File.dirname(path))) }
      found.select { |entry| entry.bytes.positive? }.sort_by { |entry| [entry.flow, entry.slot.to_s] }
    end

    def entry(dir)
      info = JSON.parse(File.read(File.join(dir, 'record.json'), encoding: Encoding::UTF_8))
      names = Dir.glob('{*.hold,*.chunk,buffer/*.log}', base: dir)
      bytes = names.sum { |name| File.size?(File.join(dir, name)).to_i }
      Entry.new(dir, *info.values_at('namespace', 'flow', 'slot'), bytes)
    rescue Errno::ENOENT, JSON::ParserError
      nil
    end

    def leave_note(entry)
      FileUtils.touch(File.join(entry.dir, 'purge')).first
    rescue Errno::ENOENT
      nil
    end

    def taken?(notes)
      (WAIT_SECONDS * 10).times.any? { notes.none? { |note| File.exist?(note) } || !sleep(0.1) }
    end
  end
end
