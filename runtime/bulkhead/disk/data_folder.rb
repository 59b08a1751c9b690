# frozen_string_literal: true

require_relative '../chunks/chunk_meta'
require_relative 'folder_info'
require_relative 'hold'
require_relative 'journal'
require_relative 'buffer_path'

module Bulkhead
  # All that one Flow or one slot has on disk: its hold, its buffer's chunks, and chunks parked
  # outside the buffer. The folder exists only while it has data. Its first file is `info`, which says
  # whose data that is.
  class DataFolder
    PURGE = 'purge'
    REJECTED_BY = FolderInfo::REJECTED_BY
    Chunk = Data.define(:path, :bytes, :written_at)

    attr_reader :dir, :info, :account, :hold, :journal, :parked_chunks
    # The buffer that has the chunks of `buffer_path` open, if one does.
    attr_reader :buffer
    # Set while some of its held records stall filters that tenants share.
    attr_accessor :stalled
    # Set while its held records wait only for their namespace's turns.
    attr_accessor :behind
    # Set while it has held records of a Flow that is gone.
    attr_accessor :abandoned

    def initialize(dir, info, account, claimed: false)
      @dir = dir
      @info = info
      @account = account
      @claimed = claimed
      @hold = Hold.new(dir) { claim }
      @journal = Journal.new(dir, hold.lock) { claim }
      @parked_chunks = @closed_chunks = []
      recount if claimed
    end

    def buffer_path = info['chunks']&.then { |pattern| BufferPath.from_pattern(pattern) }
    def parked = BufferPath.new(File.join(dir, 'parked'), 'chunk')
    # A buffer location that no successor shares.
    def private_buffer_path = BufferPath.under(dir)
    def private? = buffer_path.nil? || buffer_path.prefix.start_with?(dir)

    def chunks? = !(@parked_chunks.empty? && @closed_chunks.empty?)
    def empty? = hold.empty? && !chunks? && journal.empty?
    def chunk_bytes = (@parked_chunks + @closed_chunks).sum(&:bytes) + (buffer&.bulkhead_bytes || 0)
    def bytes = hold.bytes + journal.bytes + chunk_bytes
    def files = hold.files + (2 * (@parked_chunks + @closed_chunks).size) + (buffer&.bulkhead_files || 0)

    def rejected? = info.key?(REJECTED_BY)

    def records
      outside = (@parked_chunks + @closed_chunks).sum { |chunk| ChunkMeta.read(chunk.path)&.fetch(:s) || 0 }
      hold.records + outside + (buffer&.bulkhead_chunks&.sum(&:size) || 0)
    end

    # When the oldest record came that is on its way, in Unix seconds.
    def oldest
      return if rejected?

      chunks = (@parked_chunks + @closed_chunks).map(&:written_at)
      [hold.oldest, *chunks, *buffer&.bulkhead_chunks&.map { |chunk| chunk.raw_create_at.to_f }].compact.min
    end

    def purge? = @claimed && File.exist?(File.join(dir, PURGE))

    def replay_journal = hold.take_up(journal.hand_over)

    # Makes the folder, and counts it against the account.
    def claim
      hold.lock.synchronize do
        write_info unless @claimed
        @claimed = true
        account.track(self)
      end
    end

    def note(more)
      hold.lock.synchronize do
        next if more <= info

        @info = info.merge(more)
        write_info if @claimed
      end
    rescue Errno::ENOSPC
      nil
    end

    def buffer=(buffer)
      @buffer = buffer
      recount
    end

    # Chunks at the present path are parked, unless `target` is the same and its buffer will resume them.
    def move_to(target, resume: true)
      park(buffer_path.chunks) if buffer_path && !(resume && buffer_path.pattern == target.pattern)
      note('chunks' => target.pattern)
      recount
    end

    def park(paths)
      claim unless paths.empty?
      paths.each { |path| parked.take(path) }
    end

    def absorb(other)
      hold.absorb(other.hold) unless other.hold.empty?
      park(other.parked.chunks + (other.buffer_path&.chunks || []))
      [self, other].each(&:recount)
      other.release
    end

    def recount
      hold.lock.synchronize do
        @parked_chunks = @claimed ? measure(parked) : []
        @closed_chunks = buffer || !buffer_path ? [] : measure(buffer_path)
        claim if chunks?
        account.track(self) if @claimed || buffer
      end
    end

    # These delete no chunk that a buffer has open, and return the number of records.
    def discard(before: Float::INFINITY)
      hold.discard(before:) + discard_chunks(@parked_chunks.select { |chunk| chunk.written_at < before })
    end

    # Does what an administrator's note asks for. It stays until no chunk that it meant is being flushed.
    def purge
      note = File.join(dir, PURGE)
      count = discard + (info['leftAt'] || File.size?(note) ? purge_buffer : 0)
      return count if @doomed&.intersect?(open_chunk_ids)

      @doomed = nil
      FileUtils.rm_f(note)
      count
    end

    def discard_buffered = discard_chunks(@parked_chunks + @closed_chunks)

    def discard_oldest
      chunk = (@parked_chunks + @closed_chunks).first
      return discard_chunks([chunk]) if chunk

      hold.empty? ? buffer&.bulkhead_discard_oldest.to_i : hold.discard_oldest
    end

    # Removes the folder if nothing is left.
    def release
      hold.lock.synchronize do
        next if buffer || !empty?

        FileUtils.rm_rf(dir) if @claimed
        @claimed = @stalled = @behind = false
        account.untrack(self)
      end
    end

    private

    def open_chunk_ids = buffer ? buffer.bulkhead_chunks.map(&:unique_id) : []

    def purge_buffer
      @doomed ||= open_chunk_ids
      discard_buffered + buffer&.bulkhead_discard(@doomed).to_i
    end

    def write_info = FolderInfo.write(dir, info)

    def measure(buffer_path)
      buffer_path.chunks.filter_map do |path|
        File.stat(path).then { |stat| Chunk.new(path, stat.size, stat.mtime.to_f) }
      rescue Errno::ENOENT
        nil
      end
    end

    def discard_chunks(chunks)
      chunks.sum { |chunk| parked.discard(chunk.path) }
    ensure
      recount unless chunks.empty?
    end
  end
end
