# frozen_string_literal: true

require_relative '../routing/route'
require_relative 'former_buffers'
require_relative 'data_folder'

module Bulkhead
  # What a cell finds of its own on the buffer volume when it starts. See Assignment for what that is.
  class Inventory
    FOLDER = 'bulkhead/v1'
    OWNER = %w[uid flow slot format source].freeze

    def initialize(parameters, accounts, assignment, log)
      @parameters = parameters
      @buffers_dir = parameters.buffers_dir
      @worker = parameters.worker
      @accounts = accounts
      @assignment = assignment
      @log = log
      @others_patterns = Set.new
      @home = File.join(@buffers_dir, FOLDER, "worker#{@worker}")
    end

    def new_folder(info, account) = DataFolder.new(File.join(@home, SecureRandom.hex(12)), info, account)

    # One data folder for each Flow, and for each slot and chunk format, and again for each source namespace.
    def folders
      FileUtils.mkdir_p(@home)
      found = worker_dirs(File.dirname(@home)).flat_map { |parent, worker| load_worker(parent, worker) }
      found.each { |folder| @assignment.found_data_of(folder.info['namespace']) }
      @unowned_buffers = unowned(found).group_by(&:first)
      @unowned_buffers.each_key { |id| @assignment.found_data_of(id[/\Aflow:([^:]+)/, 1]) }
      found.group_by { |folder| owner_of(folder) }.map do |_, (folder, *duplicates)|
        duplicates.each { |duplicate| folder.absorb(duplicate) }
        folder
      end
    end

    def unowned_buffers? = !@unowned_buffers.empty?

    # Hands over, once, the buffers of this plugin id that have no known owner:
    # kube-logging left them.
    def unowned_buffers(id) = (@unowned_buffers.delete(id) || []).map(&:last)

    private

    def owner_of(folder) = [*folder.info.values_at(*OWNER), folder.rejected?]

    # Pairs of a folder and its worker. This worker's own comes first.
    def worker_dirs(parent)
      numbers = Dir.children(parent).filter_map { |name| name[/\Aworker(\d+)\z/, 1]&.to_i }
      numbers.sort_by! { |number| number == @worker ? -1 : number }
      numbers.map { |number| [File.join(parent, "worker#{number}"), number] }
    end

    def load_worker(parent, worker)
      Dir.children(parent).filter_map do |name|
        dir = File.join(parent, name)
        info = FolderInfo.read(dir) || (salvage(dir) if @assignment.takes?(worker)) or next
        next leave(info) unless @assignment.takes?(worker, tenant_of(info))

        parent == @home ? load(dir, info) : adopt(load(dir, info))
      rescue SystemCallError => e
        @log.warn('a folder cannot be read, and is left alone', dir:, cause: e.class)
        nil
      end
    end

    def leave(info) = @others_patterns.add(info['chunks']).then { nil }

    # The info is written before any data. Without it, nobody can tell whether held records have been
    # filtered, so they go nowhere: they are reported to the namespace that they name, and expire.
    def salvage(dir)
      return FileUtils.rm_rf(dir).then { nil } if (Dir.children(dir) - FolderInfo::FILES).empty?

      @log.warn('a folder has no readable record', dir:)
      cut = Segment.all(dir).first&.peek(1) { nil } or return
      record = cut.batch.columns.last.first or return
      { 'namespace' => Packing.tag(Route.namespace(record)), 'uid' => '',
        'flow' => "unknown:#{File.basename(dir)}" }
    end

    # nil for what the administrators' pipelines have of no one namespace.
    def tenant_of(info)
      info.dig('source', 'namespace') || (info['namespace'] if info['flow'].start_with?('flow:'))
    end

    def load(dir, info)
      account = @accounts.account(*info.fetch('source', info).values_at('namespace', 'uid'))
      FolderInfo.mend(dir, info)
      DataFolder.new(dir, info, account, claimed: true)
    end

    def adopt(theirs)
      new_folder(theirs.info.except('chunks'), theirs.account).tap { |ours| ours.absorb(theirs) }
    end

    # Pairs of a plugin id and a BufferPath.
    def unowned(folders)
      owned = @others_patterns + folders.filter_map(&:buffer_path).map(&:pattern)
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
      all = parents.uniq.select { |dir| File.directory?(dir) }.flat_map { |dir| worker_dirs(dir) }
      dirs = all.filter_map { |dir, worker| dir if @assignment.takes?(worker) }
      roots = dirs.flat_map { |dir| Dir.children(dir).map { |id| "#{dir}/#{id}" } }
      roots.map { |root| BufferPath.under(root) }.reject { |buffer_path| buffer_path.chunks.empty? }
    end
  end
end
