# frozen_string_literal: true

require_relative 'entries'
require_relative 'packing'

module Bulkhead
  # Records with one tag, kept as bytes, so that nothing that a plugin does to them shows anywhere else.
  class Batch
    # The first records of some bytes, where the rest begins, and how many entries that took.
    Cut = Data.define(:batch, :offset, :entries, :unreadable)

    attr_reader :tag, :bytes, :size
    # Caught by a route that is wider than the Flow's own.
    attr_accessor :provisional
    # Has been through multi-line filters, which leave it alone from then on.
    attr_accessor :joined
    # The Account of the namespace that the records came from. nil for what a timer emits.
    attr_accessor :source

    # With `exclusive`, nothing else refers to the records, and the first reader gets them without unpacking.
    def self.of(tag, times, records, exclusive: false)
      bytes, records = Packing.pack(times, records)
      new(tag, bytes, times.size, exclusive ? [times, records] : nil)
    end

    def self.from_stream(tag, stream) = from_columns(tag, *Packing.columns(stream))

    # For records that plugins have made.
    def self.from_columns(tag, times, records, exclusive: false)
      of(Packing.tag(tag), times, records.map { |record| Packing.shallow(record) }, exclusive:)
    end

    # Up to `count` entries from `offset` on.
    def self.cut(tag, bytes, offset, count)
      entries = Entries.new(bytes, offset)
      read = []
      read << entries.read while read.size < count && !entries.finished?
      columns = Packing.columns(read)
      same = !entries.mended? && columns.first.size == read.size
      own = same ? bytes.byteslice(offset...entries.offset) : Packing.pack(*columns).first
      Cut.new(new(tag, own, columns.first.size, columns), entries.offset, read.size, read.count(nil))
    end

    def initialize(tag, bytes, size, unpacked = nil)
      @tag = tag
      @bytes = bytes
      @size = size
      @unpacked = unpacked
    end

    def empty? = size.zero?
    def from(account) = tap { @source = account }

    # Times and records that are the caller's own.
    def columns
      unpacked = @unpacked || Packing.columns(Fluent::MessagePackEventStream.new(bytes))
      @unpacked = nil
      unpacked
    end

    def stream = Fluent::MultiEventStream.new(*columns)

    # The same records for another reader. `unpacked` must be nobody else's.
    def copy(unpacked = nil) = Batch.new(tag, bytes, size, unpacked).from(source)

    # Within the depth that every buffer can write and read back.
    def shallow
      times, records = columns
      cut = records.map { |record| Packing.shallow(record) }
      same = cut.each_index.all? { |index| cut[index].equal?(records[index]) }
      same ? copy([times, records]) : Batch.of(tag, times, cut, exclusive: true).from(source)
    end

    def singles
      whole = columns
      Array.new(whole.first.size) { |index| at([index], whole).tap { _1.provisional = provisional } }
    end

    def select
      whole = columns
      at(whole.last.each_index.select { |index| yield whole.last[index] }, whole)
    end

    def at(indexes, whole = columns)
      own = whole.map { |column| indexes.map { |index| column[index] } }
      Batch.of(tag, *own).from(source).tap { |part| part.joined = joined }
    end
  end
end
