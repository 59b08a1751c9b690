# frozen_string_literal: true

require 'fileutils'
require 'securerandom'
require 'zlib'

module Bulkhead
  # One file of an inbox. The intake writes it and moves its cursor, and a cell reads the batches it is given.
  class InboxFile
    FOLDER = 'bulkhead/v2'
    NAME = /\A(?<namespace>[a-z0-9-]*)\.(?<uid>[\w-]*)\.(?<stem>\d{16}-\h{8})\.hold\z/
    CURSOR_SIZE = 12
    MARK = 'bhb2'.b
    HEADER = 'a4NNNGCN'
    HEADER_SIZE = 33

    # One batch. `filtered` says that the global filters have had it.
    Place = Data.define(:offset, :tag_size, :data_size, :records, :time, :filtered, :sum) do
      def size = HEADER_SIZE + tag_size + data_size
      def ends = offset + size
    end

    class << self
      def create(dir, namespace, uid)
        stem = "#{(Time.now.to_r * 1_000_000).to_i.to_s.rjust(16, '0')}-#{SecureRandom.hex(4)}"
        new(File.join(dir, "#{namespace}.#{uid}.#{stem}.hold"), 0, CURSOR_SIZE)
      end

      # A cursor that is damaged starts over, which repeats records and loses none.
      def load(path)
        head = File.binread(path, CURSOR_SIZE).to_s
        cursor = head.unpack1('Q>').to_i
        new(path, File.size(path), head == packed(cursor) ? cursor : CURSOR_SIZE)
      end

      # The place, tag and records of a batch, or nil if it is damaged.
      def read(path, offset)
        File.open(path, 'rb') do |file|
          place = place_in(file, offset) or next
          tag = file.pread(place.tag_size, offset + HEADER_SIZE)
          bytes = file.pread(place.data_size, offset + HEADER_SIZE + place.tag_size)
          whole = Zlib.crc32(bytes, Zlib.crc32(tag)) == place.sum
          [place, tag.force_encoding(Encoding::UTF_8), bytes] if whole
        end
      rescue EOFError, Errno::ENOENT
        nil
      end

      def place_in(file, offset)
        header = file.pread(HEADER_SIZE, offset)
        return unless header.bytesize == HEADER_SIZE && header == checked(header.byteslice(0...-4))

        _, *sizes, time, flags, sum = header.unpack(HEADER)
        Place.new(offset, *sizes, time, flags.odd?, sum)
      rescue EOFError
        nil
      end

      def packed(cursor) = checked([cursor].pack('Q>'))
      def checked(bytes) = bytes + [Zlib.crc32(bytes)].pack('N')
    end

    attr_reader :path, :size, :cursor

    def initialize(path, size, cursor)
      @path = path
      @size = size
      @cursor = cursor
    end

    def waiting = [size - cursor, 0].max

    def append(tag, bytes, records, filtered)
      sum = Zlib.crc32(bytes, Zlib.crc32(tag))
      fields = [MARK, tag.bytesize, bytes.bytesize, records, Time.now.to_f, filtered ? 1 : 0, sum]
      head = size.zero? ? InboxFile.packed(cursor) : ''.b
      head << InboxFile.checked(fields.pack(HEADER)) << tag.b
      @size += File.open(path, 'ab', 0o600) { |file| file.write(head, bytes) }
    rescue SystemCallError
      File.truncate(path, size) if File.exist?(path)
      raise
    end

    # The first batch from `offset` on whose header is sound, or nil.
    def place_from(offset)
      File.open(path, 'rb') { |file| InboxFile.place_in(file, offset) || search(file, offset) }
    rescue Errno::ENOENT
      nil
    end

    def move_cursor(offset)
      @cursor = offset
      File.open(path, File::WRONLY) { |file| file.pwrite(InboxFile.packed(offset), 0) }
    rescue SystemCallError
      nil
    end

    # How many still wait. It changes nothing that the intake's lock guards.
    def records
      span = [cursor, size]
      @counted = [span, count(*span)] unless @counted&.first == span
      @counted.last
    end

    # Deletes the file, and returns how many records it had.
    def discard = records.tap { FileUtils.rm_f(path) }

    private

    def count(offset, ends)
      records = 0
      while offset < ends && (place = place_from(offset))
        records += place.records
        offset = place.ends
      end
      records
    end

    def search(file, offset)
      bytes = file.read
      while offset < bytes.bytesize && (offset = bytes.byteindex(MARK, offset + 1))
        place = InboxFile.place_in(file, offset)
        return place if place
      end
    end
  end
end
