# frozen_string_literal: true

require_relative '../disk/folder_info'
require_relative '../disk/unknown_folder'
require_relative 'unknown_records'

module Bulkhead
  # The undelivered records on a buffer volume, whoever wrote them and with however many workers.
  # Those that filters have rejected are not among them: one stray line would keep a volume for ever.
  # Those of unknown senders are kept apart, since Fluentd may not deliver them.
  class Contents
    WAITING = %r{\.[bq]\h{32}\.(?!.*\.meta\z)[^/]+\z|\Abulkhead/.*\.hold\z}
    # Fluentd moves a chunk here when it cannot read or deliver it, and never looks at it again.
    ABANDONED = %r{(?:\A|/)backup/worker\d+/.*\h{32}\.log\z}

    # The sizes of the files, by their paths from the volume's root, or absolute ones outside it.
    attr_reader :files

    def initialize(root)
      @root = root
      @files = {}
      (Dir.children(root) - ['lost+found']).each { |name| visit(name) }
      chunks_elsewhere.each { |path| visit(path) }
    end

    def bytes = files.values.sum
    def deliverable? = files.each_key.any?(WAITING)
    def unknown = UnknownRecords.new(@root)
    def empty? = files.empty? && unknown.waiting.empty?

    # The ids of the Flows and Outputs that the files belong to, or else the files' paths.
    def owners = files.keys.map { |path| owner_of(path) }.uniq.sort

    private

    def visit(path)
      stat = File.lstat(File.absolute_path(path, @root))
      if stat.directory?
        return if path == UnknownFolder::PATH
        return if path.start_with?('bulkhead/v1/') && info_of(path).key?(FolderInfo::REJECTED_BY)

        Dir.each_child(File.absolute_path(path, @root)) { |name| visit(File.join(path, name)) }
      elsif stat.size.positive? && [WAITING, ABANDONED].any? { |pattern| pattern.match?(path.scrub) }
        files[path.scrub] = stat.size
      end
    rescue Errno::ENOENT
      nil
    end

    # An administrator's Output can have its buffer on another volume.
    def chunks_elsewhere
      patterns = Dir.glob('bulkhead/v1/*/*', base: @root).filter_map { |folder| info_of(folder)['chunks'] }
      Dir.glob(patterns.reject { |pattern| pattern.start_with?(File.join(@root, '')) })
    end

    def owner_of(path)
      folder = path[%r{\Abulkhead/v1/worker\d+/[^/]+}]
      return info_of(folder).values_at('slot', 'flow').compact.first || folder if folder

      inbox = path[%r{\Abulkhead/v2/([^.]*)\.}, 1] and return "the inbox of #{inbox.inspect}"

      path[%r{\Aworker\d+/([^/]+)/buffer/}, 1] || path.sub(/\.[bq]\h{32}\..*/, '')
    end

    def info_of(folder) = FolderInfo.read(File.join(@root, folder)) || {}
  end
end
