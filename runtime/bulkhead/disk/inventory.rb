# frozen_string_literal: true

require_relative 'former_buffers'
require_relative 'data_folder'

module Bulkhead
  # What a worker finds on the buffer volume when it starts, including what workers that no longer
  # exist left there.
  class Inventory
    FOLDER = 'bulkhead/v1'

    def initialize(parameters, accounts, log)
      @parameters = parameters
      @buffers_dir = parameters.buffers_dir
      @workers = parameters.workers
      @worker = parameters.worker
      @accounts = accounts
      @log = log
      @home = File.join(@buffers_dir, FOLDER, "worker#{@worker}")
    end

    def new_folder(info, account) = DataFolder.new(File.join(@home, SecureRandom.hex(12)), info, account)

    # One data folder for each Flow, and for each slot and chunk format.
    def folders
      FileUtils.mkdir_p(@home)
      found = worker_dirs(File.dirname(@home)).flat_map { |parent| load_worker(parent) }
      @unowned_buffers = unowned(found).group_by(&:first)
      by_owner = found.group_by { |folder| folder.info.values_at('uid', 'flow', 'slot', 'format') }
      by_owner.map do |_, (folder, *duplicates)|
        duplicates.each { |duplicate| folder.absorb(duplicate) }
        folder
      end
    end

    # Hands over, once, the buffers of this plugin id that have no known owner:
    # kube-logging left them.
    def unowned_buffers(id) = (@unowned_buffers.delete(id) || []).map(&:last)

    private

    # This worker's own comes first.
    def worker_dirs(parent)
      numbers = Dir.children(parent).filter_map { |name| name[/\Aworker(\d+)\z/, 1]&.to_i }
      own = numbers.select { |number| number % @workers == @worker }
      own.sort.map { |number| File.join(parent, "worker#{number}") }
    end

    def load_worker(parent)
      Dir.children(parent).filter_map do |name|
        dir = File.join(parent, name)
        # The info file is written before any data.
        next FileUtils.rm_rf(dir).then { nil } unless File.exist?(File.join(dir, DataFolder::INFO_FILE))

        parent == @home ? load(dir) : adopt(dir)
      rescue SystemCallError, JSON::ParserError, KeyError, NoMethodError => e
        @log.warn('a folder has no readable record, and is left alone', dir:, cause: e.class)
        nil
      end
    end

    def load(dir)
      info = JSON.parse(File.read(File.join(dir, DataFolder::INFO_FILE), encoding: Encoding::UTF_8))
      info.fetch('flow')
      DataFolder.new(dir, info, @accounts.account(info.fetch('namespace'), info.fetch('uid')), claimed: true)
    end

    def adopt(dir)
      theirs = load(dir)
      new_folder(theirs.info.except('chunks'), theirs.account).tap { |ours| ours.absorb(theirs) }
    end

    # Pairs of a plugin id and a BufferPath.
    def unowned(folders)
      owned = folders.filter_map(&:buffer_path).to_set(&:pattern)
      named = (flat_paths + nested_paths).map { |path| [File.basename(path.root || path.prefix), path] }
      (named + former_paths).reject { |_, buffer_path| owned.include?(buffer_path.pattern) }
    end

    def former_paths = @worker.zero? ? FormerBuffers.read(@parameters.shards_dir, @log) : []

    def flat_paths
      return [] unless @worker.zero?

      names = Dir.children(@buffers_dir).filter_map { |name| name[/\A(.+)\.[bq]\h{32}\.buffer\z/, 1] }
      names.uniq.map { |name| BufferPath.new(File.join(@buffers_dir, name), 'buffer') }
    end

    # With several workers, kube-logging buffers under Fluentd's own root folder.
    def nested_paths
      parents = [@buffers_dir, @parameters.system_config.root_dir].map { |dir| File.expand_path(dir) }
      dirs = parents.uniq.select { |dir| File.directory?(dir) }.flat_map { |dir| worker_dirs(dir) }
      roots = dirs.flat_map { |dir| Dir.children(dir).map { |id| "#{dir}/#{id}" } }
      roots.map { |root| BufferPath.under(root) }.reject { |buffer_path| buffer_path.chunks.empty? }
    end
  end
end
