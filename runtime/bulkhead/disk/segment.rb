# frozen_string_literal: true

require 'securerandom'
require 'zlib'
require_relative '../records/batch'

module Bulkhead
  # One file of a hold: checksummed batches, appended by one process and never by the next.
  class Segment
    # The name has the time of creation, then how far replay has come: a byte offset and records after it.
    NAME = /\A(?<stem>\d{16}-\h{8})\.(?<offset>\d+)\.(?<skip>\d+)\.hold\z/
    HEADER = 'NNNNC'
    HEADER_SIZE = 17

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
      header = [tag.bytesize, batch.bytes.bytesize, batch.size, sum, batch.provisional ? 1 : 0].pack(HEADER)
      @bytes += File.open(path, 'ab', 0o600) { |file| file.write(header, tag, batch.bytes) }
      @written_at = Time.now.to_f
    rescue SystemCallError
      File.truncate(path, bytes) if File.exist?(path)
      raise
    end

    # The next records, or nil at the end. A torn batch is the end.
    # One that fails its checksum is passed over, and the block gets its number of records.
    def peek(count, &)
      @batch ||= read(&)
      @batch&.slice(@skip, count)
    end

    def advance(count)
      skip_batch(@batch.tag.bytesize + @batch.bytes.bytesize) if (@skip += count) >= @batch.size
    end

    def finished? = @offset >= bytes

    # Also saves how far replay has come, so that a restart does not repeat it.
    def move(dir = File.dirname(path))
      target = File.join(dir, "#{@stem}.#{@offset}.#{@skip}.hold")
      File.rename(path, target) unless target == path
      @path = target
    end

    # Deletes the file, and returns how many records were still to be replayed.
    def discard
      finished? ? 0 : File.open(path, 'rb') { |file| count_from(file, @offset) - @skip }
    rescue Errno::ENOENT
      0
    ensure
      FileUtils.rm_f(path)
    end

    private

    def header_at(file, offset)
      return if offset + HEADER_SIZE > file.size

      header = file.pread(HEADER_SIZE, offset).unpack(HEADER)
      header if header[2].positive? && offset + HEADER_SIZE + header[0] + header[1] <= file.size
    end

    def read
      File.open(path, 'rb') do |file|
        while (header = header_at(file, @offset))
          tag_size, data_size, count, sum, flags = header
          body = file.pread(tag_size + data_size, @offset + HEADER_SIZE)
          return batch_of(body, tag_size, count, flags) if Zlib.crc32(body) == sum

          yield count - @skip
          skip_batch(body.bytesize)
        end
      end
    rescue Errno::ENOENT
      nil
    end

    def batch_of(body, tag_size, count, flags)
      tag = body.byteslice(0, tag_size).force_encoding(Encoding::UTF_8)
      Batch.new(tag, body.byteslice(tag_size..), count).tap { |batch| batch.provisional = flags.odd? }
    end

    def skip_batch(body_size)
      @offset += HEADER_SIZE + body_size
      @skip = 0
      @batch = nil
    end

    def count_from(file, offset)
      count = 0
      while (header = header_at(file, offset))
        count += header[2]
        offset += HEADER_SIZE + header[0] + header[1]
      end
      count
    end
  end
end
