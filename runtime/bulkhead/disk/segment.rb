# frozen_string_literal: true

require 'securerandom'
require 'zlib'
require_relative '../records/batch'
require_relative 'damaged_files'

module Bulkhead
  # One file of a hold: checksummed batches, appended by one process and never by the next.
  class Segment
    # The name has the time of creation, then how far replay has come: a byte offset and records after it.
    NAME = /\A(?<stem>\d{16}-\h{8})\.(?<offset>\d+)\.(?<skip>\d+)\.hold\z/
    HEADER = 'NNNNC'
    HEADER_SIZE = 17
    PROVISIONAL = 1
    JOINED = 2

    attr_reader :path, :bytes, :written_at

    def self.create(dir)
      stem = "#{(Time.now.to_r * 1_000_000).to_i.to_s.rjust(16, '0')}-#{SecureRandom.hex(4)}"
      new(File.join(dir, "#{stem}.0.0.hold"), 0, Time.now.to_f)
    end

    def self.all(dir)
      Dir.children(dir).grep(NAME).sort.map do |name|
        path = File.join(dir, name)
        new(path, File.size(path), File.mtime(path).to_f)
      end
    end

    def initialize(path, bytes, written_at)
      @path = path
      @bytes = bytes
      @written_at = written_at
      @stem, offset, skip = NAME.match(File.basename(path)).captures
      @offset = offset.to_i
      @skip = skip.to_i
    end

    def created_at = @stem.to_i / 1_000_000.0

    def append(batch)
      tag = batch.tag.b
      sum = Zlib.crc32(batch.bytes, Zlib.crc32(tag))
      header = [tag.bytesize, batch.bytes.bytesize, batch.size, sum, flags_of(batch)].pack(HEADER)
      @bytes += File.open(path, 'ab', 0o600) { |file| file.write(header, tag, batch.bytes) }
      @written_at = Time.now.to_f
    rescue SystemCallError
      File.truncate(path, bytes) if File.exist?(path)
      raise
    end

    def waiting = [bytes - @offset - @within.to_i, 0].max

    # The next records as a Batch::Cut, or nil at the end. It keeps none in memory.
    # What is damaged is passed over, and the block gets its number of records.
    def peek(count, &)
      tag, records, flags = read(&)
      return unless tag

      @within ||= Batch.cut(tag, records, 0, @skip).offset
      Batch.cut(tag, records, @within, count).tap do |cut|
        cut.batch.provisional = flags.anybits?(PROVISIONAL)
        cut.batch.joined = flags.anybits?(JOINED)
      end
    end

    def advance(cut)
      @skip += cut.entries
      skip_to(@batch_ends) if (@within = cut.offset) >= @data_size
    end

    def finished? = @offset >= bytes

    # Also saves how far replay has come, so that a restart does not repeat it.
    def move(dir = File.dirname(path))
      target = File.join(dir, "#{@stem}.#{@offset}.#{@skip}.hold")
      File.rename(path, target) unless target == path
      @path = target
    end

    # How many are still to be replayed.
    def records
      return 0 if finished?

      @counted = [@offset, bytes, File.open(path, 'rb') { count_from(_1, @offset) }] unless counted?
      [@counted.last - @skip, 0].max
    rescue Errno::ENOENT
      0
    end

    # Deletes the file, and returns how many records it had.
    def discard
      records
    ensure
      delete
    end

    def delete = FileUtils.rm_f(path)

    private

    def flags_of(batch) = (batch.provisional ? PROVISIONAL : 0) | (batch.joined ? JOINED : 0)
    def counted? = @counted&.first(2) == [@offset, bytes]

    def header_at(file, offset)
      file.pread(HEADER_SIZE, offset).unpack(HEADER) if offset + HEADER_SIZE <= file.size
    end

    def whole?(file, offset, header)
      return false unless header && header[2].positive? && header[4] <= PROVISIONAL | JOINED

      offset + HEADER_SIZE + header[0] + header[1] <= file.size
    end

    # The tag and the records together, if their checksum is right.
    def body_at(file, offset, header)
      body = (file.pread(header[0] + header[1], offset + HEADER_SIZE) if whole?(file, offset, header))
      body if body && Zlib.crc32(body) == header[3]
    end

    def read
      File.open(path, 'rb') do |file|
        while @offset < file.size
          header = header_at(file, @offset)
          body = body_at(file, @offset, header) and return parts_of(body, header)

          DamagedFiles.set_aside(path)
          yield lost_with(header)
          skip_to(next_sound(file))
        end
      end
    rescue Errno::ENOENT
      nil
    end

    # A header that is damaged itself does not say how many records there were.
    def lost_with(header) = header && header[2].between?(@skip + 1, header[1] / 3) ? header[2] - @skip : 1

    def parts_of(body, (tag_size, data_size, _, _, flags))
      @data_size = data_size
      @batch_ends = @offset + HEADER_SIZE + body.bytesize
      [body.byteslice(0, tag_size).force_encoding(Encoding::UTF_8), body.byteslice(tag_size..), flags]
    end

    # A header begins with the length of a tag, whose first two bytes are zero.
    def next_sound(file)
      all = file.pread(file.size, 0)
      offset = @offset
      while (offset = all.byteindex("\0\0", offset + 1))
        break if body_at(file, offset, header_at(file, offset))
      end
      offset || file.size
    end

    def skip_to(offset)
      @offset = offset
      @skip = @within = 0
    end

    def count_from(file, offset)
      count = 0
      while whole?(file, offset, header = header_at(file, offset))
        count += header[2]
        offset += HEADER_SIZE + header[0] + header[1]
      end
      count
    end
  end
end
