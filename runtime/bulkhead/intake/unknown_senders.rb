# frozen_string_literal: true

require 'ipaddr'
require_relative '../disk/unknown_folder'
require_relative '../recent'
require_relative 'inbox'

module Bulkhead
  # Holds what senders that are not let in have written in a namespace's name, until they are.
  # Each address and key has an inbox that no cell reads, and all share one budget.
  class UnknownSenders
    BYTES = 64 << 20
    # Of a small volume.
    SHARE = 50
    MOST = 256
    # In one tick, so that a namespace's inbox is not filled faster than it is read.
    RELEASE_BYTES = 512 << 10
    Held = Data.define(:address, :digest)

    # `dir` is nil in a worker that gets no records.
    def initialize(dir, gate, guard, metrics, dropping_for)
      @dir = dir
      @gate = gate
      @guard = guard
      @metrics = metrics
      @dropping = Hash.new { |all, address| all[address] = Recent.new(dropping_for) }
      @inboxes = {}
      @due = []
    end

    def load
      UnknownFolder.files(@dir).each { |(name, digest), paths| add(name, digest, paths) }
    end

    def bytes = @inboxes.each_value.sum(&:bytes)

    def hold(origin, tag, part)
      size = InboxFile::HEADER_SIZE + tag.bytesize + part.bytes.bytesize
      inbox = (inbox_for(origin) if bytes + size <= budget) or return drop(origin, part.records)
      inbox.append(tag, part.bytes, part.records, false, file_bytes: @guard.file_bytes)
      @guard.wrote(size)
      @metrics.unknown(:held, part.records)
    end

    def drop(origin, records)
      address = origin.address.to_s
      @dropping[address].note(true) if @dropping.size < MOST || @dropping.key?(address)
      @metrics.unknown(:dropped, records)
    end

    def releasing? = !@due.empty?
    def blank? = @inboxes.empty? && @dropping.empty?

    # Yields the tag, bytes and number of some records that are now let in. They stay if the block raises.
    def release(&)
      room = RELEASE_BYTES
      while room.positive? && (inbox = @due.first)
        out = inbox.hand_out or next @due.shift
        pass_on(inbox, out, &)
        room -= out.place.size
      end
    rescue IOError, SystemCallError
      inbox.take_back
    end

    # `before` is in Unix seconds.
    def survey(before)
      purge
      @dropping.select! { |_, recent| recent.value }
      @inboxes.delete_if do |_, inbox|
        inbox.tidy
        @metrics.unknown(:dropped, inbox.discard(before:))
        inbox.files.zero?
      end
      @due = @inboxes.select { |held, _| @gate.lets_in?(held) }.values
      @metrics.input(@gate.closed?, bytes)
    end

    # For the report, or nil. It has every address, oldest first, so that no sender can hide another.
    def note
      waiting = @inboxes.reject { |_, inbox| inbox.empty? || @due.include?(inbox) }
      dropping = @gate.closed? ? @dropping.keys : []
      addresses = waiting.keys.map { |held| held.address.to_s } | dropping
      { addresses:, more: addresses.size >= MOST, dropping: dropping.any? } if addresses.any?
    end

    private

    def budget = [BYTES, (@guard.size || Float::INFINITY) / SHARE].min

    def inbox_for(origin)
      held = Held.new(origin.address, origin.digest)
      @inboxes.fetch(held) do
        next if @inboxes.size >= MOST

        FileUtils.mkdir_p(@dir)
        add(UnknownFolder.name_of(held.address), held.digest, [])
      end
    end

    def add(name, digest, paths)
      inbox = Inbox.new(@dir, name, digest, paths) { |count| @metrics.unknown(:dropped, count) }
      @inboxes[Held.new(UnknownFolder.address_of(name), digest)] = inbox
    end

    def pass_on(inbox, out)
      place, tag, bytes = InboxFile.read(out.file.path, out.place.offset)
      if place
        yield tag, bytes, place.records
        @metrics.unknown(:released, place.records)
      else
        inbox.damaged(out.file.path, out.place.records)
      end
      inbox.done(out.file.path, out.place.offset)
    end

    def purge
      (@dir ? Dir.glob('*.purge', File::FNM_DOTMATCH, base: @dir) : []).each do |note|
        @inboxes.each do |held, inbox|
          @metrics.unknown(:dropped, inbox.discard) if note == "#{UnknownFolder.name_of(held.address)}.purge"
        end
        FileUtils.rm_f(File.join(@dir, note))
      end
    end
  end
end
