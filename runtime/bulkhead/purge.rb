# frozen_string_literal: true

require 'fileutils'
require_relative 'disk/folder_info'
require_relative 'disk/inbox_file'

module Bulkhead
  # The administrator's side of purging.
  # It only leaves a note in each folder: the process that owns it does the deleting.
  class Purge
    WAIT_SECONDS = 30
    Entry = Struct.new(:note, :namespace, :flow, :slot, :bytes)

    def initialize(buffers_dir)
      @root = File.join(buffers_dir, 'bulkhead/v1')
      @inboxes = File.join(buffers_dir, InboxFile::FOLDER)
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
      found = Dir.glob('worker*/*', base: @root).filter_map { |dir| entry(File.join(@root, dir)) } + inboxes
      found.select { |entry| entry.bytes.positive? }.sort_by { |entry| [entry.flow, entry.slot.to_s] }
    end

    def entry(dir)
      info = FolderInfo.read(dir) or return
      names = Dir.glob('{*.hold,*.chunk,buffer/*.log}', base: dir)
      bytes = names.sum { |name| File.size?(File.join(dir, name)).to_i }
      Entry.new(File.join(dir, 'purge'), info.fetch('source', info)['namespace'], info['flow'], info['slot'], bytes)
    end

    def inboxes
      files = Dir.glob('*.hold', File::FNM_DOTMATCH, base: @inboxes).group_by { |name| name[/\A[^.]*/] }
      files.map do |namespace, names|
        bytes = names.sum { |name| waiting(File.join(@inboxes, name)) }
        Entry.new(File.join(@inboxes, "#{namespace}.purge"), namespace, '(inbox)', nil, bytes)
      end
    end

    def waiting(path)
      InboxFile.load(path).waiting
    rescue Errno::ENOENT
      0
    end

    def leave_note(entry)
      FileUtils.touch(entry.note).first
    rescue Errno::ENOENT
      nil
    end

    def taken?(notes)
      (WAIT_SECONDS * 10).times.any? { notes.none? { |note| File.exist?(note) } || !sleep(0.1) }
    end
  end
end
