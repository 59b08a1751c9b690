# frozen_string_literal: true

require 'fileutils'
require_relative 'disk/folder_info'
require_relative 'disk/inbox_file'
require_relative 'disk/unknown_folder'

module Bulkhead
  # The administrator's side of purging.
  # It only leaves a note in each folder: the process that owns it does the deleting.
  class Purge
    WAIT_SECONDS = 30
    # In the place of a namespace. The sender's address is in that of a Flow.
    UNKNOWN = '@unknown'
    Entry = Struct.new(:note, :namespace, :flow, :slot, :bytes, :state)

    def initialize(buffers_dir)
      @root = File.join(buffers_dir, 'bulkhead/v1')
      @inboxes = File.join(buffers_dir, InboxFile::FOLDER)
      @unknown = File.join(buffers_dir, UnknownFolder::PATH)
    end

    def list(listed = entries)
      puts %w[NAMESPACE FLOW OUTPUT BYTES STATE].join("\t")
      listed.each { puts [_1.namespace, _1.flow, _1.slot || '-', _1.bytes, _1.state].join("\t") }
    end

    # `flow` is a Flow's name or its id.
    def call(namespace, flow = nil, all: false)
      found = entries_of(namespace, flow)
      abort "nothing is held for #{[namespace, flow].compact.join('/')}" if found.empty?
      chosen = found.select { |entry| all || entry.state != 'buffered' }
      notes = chosen.uniq(&:note).filter_map { |entry| leave_note(entry, all) }
      abort 'the aggregator has not finished yet; it goes on when it can' unless taken?(notes)
      puts "purged #{chosen.sum(&:bytes)} bytes"
      remains = entries_of(namespace, flow)
      return if remains.empty?

      puts all ? 'this remains:' : 'this remains, and --all would delete it:'
      list(remains)
    end

    private

    def entries_of(namespace, flow)
      entries.select do |entry|
        entry.namespace == namespace && (flow.nil? || [entry.flow, entry.flow.split(':').last].include?(flow))
      end
    end

    def entries
      @names = {}
      found = Dir.glob('worker*/*', base: @root).flat_map { |dir| in_folder(File.join(@root, dir)) } + inboxes
      (found + unknown).select { |entry| entry.bytes.positive? }
                       .sort_by { |entry| [entry.flow, entry.slot.to_s, entry.state] }
    end

    # The chunks of an Output that has left its Flow count as held.
    def in_folder(dir)
      info = FolderInfo.read(dir) or return []
      held = bytes_of(Dir.glob('{*.hold,*.chunk}', base: dir).map { |name| File.join(dir, name) })
      buffered = info['chunks'] ? bytes_of(chunks_at(info['chunks'])) : 0
      sizes = info['leftAt'] ? { 'held' => held + buffered } : { 'held' => held, 'buffered' => buffered }
      sizes = { 'rejected' => held } if info.key?(FolderInfo::REJECTED_BY)
      owner = [info.fetch('source', info)['namespace'], info['flow'], info['slot']]
      sizes.map { |state, bytes| Entry.new(File.join(dir, 'purge'), *owner, bytes, state) }
    end

    def chunks_at(pattern)
      prefix, suffix = pattern.split('.*.', 2)
      name = /\A#{Regexp.escape(File.basename(prefix))}\.[bq]\h{32}\.#{Regexp.escape(suffix)}\z/
      folder = File.dirname(prefix)
      @names[folder] ||= Dir.exist?(folder) ? Dir.children(folder) : []
      @names[folder].grep(name).map { |file| File.join(folder, file) }
    end

    def bytes_of(paths) = paths.sum { |path| File.size?(path).to_i }

    def inboxes
      files = Dir.glob('*.hold', File::FNM_DOTMATCH, base: @inboxes).group_by { |name| name[/\A[^.]*/] }
      files.map do |namespace, names|
        bytes = names.sum { |name| waiting(File.join(@inboxes, name)) }
        Entry.new(File.join(@inboxes, "#{namespace}.purge"), namespace, '(inbox)', nil, bytes, 'held')
      end
    end

    def unknown
      UnknownFolder.files(@unknown).map do |(name, _), paths|
        address = UnknownFolder.address_of(name)&.to_s || '-'
        bytes = paths.sum { |path| waiting(path) }
        Entry.new(File.join(@unknown, "#{name}.purge"), UNKNOWN, address, nil, bytes, 'held')
      end
    end

    def waiting(path)
      InboxFile.load(path).waiting
    rescue Errno::ENOENT
      0
    end

    # Renamed into place, so that the aggregator never reads half of it.
    def leave_note(entry, all)
      File.write("#{entry.note}.new", all ? 'all' : '')
      File.rename("#{entry.note}.new", entry.note)
      entry.note
    rescue Errno::ENOENT
      nil
    end

    def taken?(notes)
      (WAIT_SECONDS * 10).times.any? { notes.none? { |note| File.exist?(note) } || !sleep(0.1) }
    end
  end
end
