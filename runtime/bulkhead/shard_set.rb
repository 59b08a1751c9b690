# frozen_string_literal: true

require 'digest'
require 'zlib'
require_relative 'packed_pipeline'

module Bulkhead
  # Follows the shard files, and says which pipelines changed.
  class ShardSet
    Shard = Struct.new(:pipelines, :moved_to, :moved_from, :serial)

    # The kubelet's swap changes the folder, so the files themselves need a look only this often.
    RECHECK_SECONDS = 5

    def initialize(dir, count, log)
      @dir = dir
      @paths = Array.new(count) { |index| File.join(dir, format('%02d.json.gz', index)) }
      @log = log
      @shards = Array.new(count)
      @stamps = []
      @file_hashes = []
      @problems = []
      @running = {}
      @touched = Set.new
      @serial = 0
    end

    def complete? = @shards.all?

    def worth_a_look?
      changed = File.exist?(@dir) && File.mtime(@dir)
      # Two changes within one tick of the kernel's clock leave the same time.
      sign = [changed, changed && Time.now - changed < 0.5, Bulkhead.now.div(RECHECK_SECONDS)]
      (sign != @sign).tap { @sign = sign }
    end

    # By id: the packed pipeline, or nil when it is gone. Nothing before the set is complete.
    def changes
      @paths.each_index { |index| refresh(index) }
      return {} if @touched.empty? || !complete?

      touched = @touched
      @touched = Set.new
      touched.each_with_object({}) { |id, changes| resolve(id, changes) }
    end

    private

    def refresh(index)
      stamp = stamp_of(@paths[index])
      return if stamp == @stamps[index]

      bytes = File.binread(@paths[index])
      @stamps[index] = stamp
      file_hash = Digest::SHA256.digest(bytes)
      replace(index, parse(bytes, @shards[index]&.pipelines || {})) unless file_hash == @file_hashes[index]
      @file_hashes[index] = file_hash
      log_problem(index, nil)
    rescue StandardError => e
      # The message of a parse error quotes the text, which holds Secret values.
      log_problem(index, e.is_a?(RangeError) ? e.message : e.class.name)
    end

    def stamp_of(path) = File.stat(path).then { |stat| [stat.ino, stat.size, stat.mtime, stat.ctime] }

    def parse(bytes, known)
      shard = JSON.parse(Zlib.gunzip(bytes).force_encoding(Encoding::UTF_8))
      raise RangeError, "version #{shard['version'].inspect} is not supported" unless shard['version'] == 1

      files, *moves = %w[files movedTo movedFrom].map { |key| shard.fetch(key).to_h }
      # Several shards can have the same file.
      files.transform_values!(&:-@)
      pipelines = shard.fetch('fragments').to_h { |fields| [fields.fetch('id'), pack(fields, files, known)] }
      Shard.new(pipelines, *moves, @serial += 1)
    end

    def pack(fields, files, known)
      before = known[fields['id']]
      before && before.content_hash == fields['hash'] ? before : PackedPipeline.new(fields, files)
    end

    def replace(index, shard)
      [@shards[index], shard].compact.each { |one| @touched.merge(one.pipelines.keys + one.moved_to.keys) }
      @shards[index] = shard
    end

    def log_problem(index, cause)
      return if cause == @problems[index]

      @problems[index] = cause
      return @log.info('shard is readable again', shard: index) unless cause

      @log.warn('shard cannot be read, and keeps its previous content', shard: index, cause:)
    end

    def resolve(id, changes)
      home, running_hash = @running[id]
      if (index = newest_copy(id))
        pipeline = @shards[index].pipelines[id]
        @running[id] = [index, pipeline.content_hash]
        changes[id] = pipeline unless home && running_hash == pipeline.content_hash
      elsif home && !@shards[home].moved_to.key?(id)
        @running.delete(id)
        changes[id] = nil
      end
    end

    def newest_copy(id)
      indexes = @shards.each_index.select { |index| @shards[index].pipelines.key?(id) }
      return indexes.first if indexes.size < 2

      left = indexes.map { |index| @shards[index].moved_from[id] }
      indexes.max_by { |index| [left.include?(index) ? 0 : 1, @shards[index].serial] }
    end
  end
end
