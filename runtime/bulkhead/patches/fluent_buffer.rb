# frozen_string_literal: true

# A hosted buffer counts against its namespace's budget, gives up its oldest chunk when the volume is full,
# and moves on to a new chunk without losing the staged one. Its chunks suit the memory, in size and number.

require_relative '../reliance'
require_relative '../bounds'
require_relative 'fluent_chunk'
require_relative 'fluent_output'

module Bulkhead
  # Extends a hosted buffer. `bulkhead` is the slot's DataFolder.
  module BufferPatch
    Reliance.on(
      'Fluent::Plugin::Buffer',
      methods: [
        'write(metadata_and_data, format:, size:, enqueue:)', 'generate_chunk(metadata)',
        'write_step_by_step(metadata, data, format, splits_count)', 'enqueue_chunk(metadata)',
        'enqueue_unstaged_chunk(chunk)', 'enqueue_all([force_enqueue])', 'dequeue_chunk()',
        'purge_chunk(chunk_id)', 'takeback_chunk(chunk_id)', 'chunk_size_over?(chunk)',
        'chunk_size_full?(chunk)', 'new_metadata', 'queued?', 'queued_records',
        'storable?', 'stage', 'queue', 'dequeued', 'compress', 'synchronize',
        *('evacuate_chunk(chunk)' if Support.fluentd_since?('1.19'))
      ],
      constants: %i[BufferOverflowError],
      variables: %i[@stage_size_metrics @queue_size_metrics],
      sample: -> { OutputPatch::Sample.configured.buffer }
    )
    Reliance.on(
      'Fluent::Plugin::Buffer::MemoryChunk',
      from: 'fluent/plugin/buffer/memory_chunk',
      methods: ['initialize(metadata, ...)', 'append', 'concat', 'read', 'purge', 'staged!', 'unstaged?']
    )

    def self.apply(buffer, folder) = buffer.extend(self).bulkhead_attach(folder)

    attr_reader :bulkhead

    # Fluentd forgets the metrics when the buffer terminates, and another thread may still be counting then.
    def bulkhead_attach(folder)
      @bulkhead = folder
      @bulkhead_unqueued = []
      @bulkhead_sizes = [@stage_size_metrics, @queue_size_metrics]
    end

    def bulkhead_bytes = @bulkhead_sizes.sum { |metric| Integer(metric.get) }

    # A buffer that has terminated has nil for its three collections of chunks.
    def bulkhead_chunks = synchronize { [*stage&.values, *queue, *dequeued&.values] }

    # The chunks of a write that is under way are in none of the three yet.
    def bulkhead_files
      2 * ([stage, queue, dequeued].compact.sum(&:size) + @bulkhead_unqueued.count(&:unstaged?))
    end

    # Returns the number of records, or nil when every chunk is being flushed.
    def bulkhead_discard_oldest
      enqueue_all(true) unless queued?
      chunk = dequeue_chunk or return
      chunk.size.tap { purge_chunk(chunk.unique_id) }
    end

    # Deletes the chunks with these ids that are not being flushed, and returns how many records they had.
    def bulkhead_discard(ids)
      return 0 if ids.empty? || queue.nil?

      enqueue_all(true)
      synchronize do
        doomed, others = Array.new(queue.size) { dequeue_chunk }.partition { ids.include?(_1.unique_id) }
        others.reverse_each { |chunk| takeback_chunk(chunk.unique_id) }
        doomed.sum { |chunk| chunk.size.tap { purge_chunk(chunk.unique_id) } }
      end
    end

    # Has Fluentd's flush in the block take this chunk, which is dequeued already.
    def bulkhead_hand_over(chunk)
      Thread.current[:bulkhead_chunk] = chunk
      yield
    ensure
      Thread.current[:bulkhead_chunk] = nil
    end

    def dequeue_chunk
      chunk = Thread.current[:bulkhead_chunk] or return super
      Thread.current[:bulkhead_chunk] = nil
      chunk
    end

    def generate_chunk(metadata)
      files = bulkhead_files
      allowed = files < 2 * Bounds::OPEN_CHUNKS && bulkhead.account.chunk_allowed?(first: files.zero?)
      raise Fluent::Plugin::Buffer::BufferOverflowError, 'too many files' unless allowed

      bulkhead.claim
      ChunkPatch.apply(super, compress)
    end

    def chunk_size_over?(chunk) = super || ChunkPatch.weight(chunk) > Bounds::CHUNK
    def chunk_size_full?(chunk) = super || ChunkPatch.weight(chunk) >= Bounds::CHUNK

    # From 1.19 on, Fluentd keeps copies of dropped chunks, which would be outside every budget.
    def evacuate_chunk(_chunk) = nil

    # The Feeder lets one thread write at a time.
    def write(...)
      @oversized = 0
      super
      owner.bulkhead.dropped(@oversized, :oversized)
      queue_oldest if stage.size > Bounds::STAGED_CHUNKS
    ensure
      @bulkhead_unqueued.clear
    end

    # For records that do not fit in the staged chunk. Fluentd takes that chunk off the stage with
    # acknowledged records in it. It is then forgotten if the next chunk cannot be made, and can be queued
    # twice, after which the Output fails for good.
    # Here it is queued first, and the batch goes into new chunks, all of it or none.
    # The block makes a chunk part of `write`, which then commits and queues it, or else takes it back.
    def write_step_by_step(metadata, records, format, _splits)
      drafts = drafts_of(records, format)
      @oversized += records.size - drafts.sum(&:size)
      enqueue_chunk(metadata) unless drafts.empty?
      drafts.each do |draft|
        @bulkhead_unqueued << (chunk = generate_chunk(metadata))
        chunk.synchronize do
          # `write` mixes up staged and unstaged chunks of the same keys.
          synchronize { stage[metadata] = chunk.staged! } if drafts.one?
          yield chunk, draft.bytesize
          chunk.concat(draft.read(compressed: compress), draft.size)
        end
      end
    end

    private

    def queue_oldest
      synchronize { stage.keys[...-Bounds::STAGED_CHUNKS] }.each { |metadata| enqueue_chunk(metadata) }
      owner.bulkhead.hurry_queue
    end

    # Chunks in memory, each within the limits or with one record. A record too large for that is left out.
    def drafts_of(records, format)
      draft = ChunkPatch.apply(Fluent::Plugin::Buffer::MemoryChunk.new(new_metadata, compress:), compress)
      format ? draft.concat(format.call(records), records.size) : draft.append(records, compress:)
      return [draft] if fits?(draft)

      draft.purge
      halves(records).flat_map { |half| drafts_of(half, format) }
    end

    def fits?(draft) = draft.size == 1 ? ChunkPatch.weight(draft) <= Bounds::RECORD : !chunk_size_over?(draft)

    def halves(records)
      middle = records.size / 2
      middle.zero? ? [] : [records.slice(0, middle), records.slice(middle, records.size - middle)]
    end
  end
end
