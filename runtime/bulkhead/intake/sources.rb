# frozen_string_literal: true

require_relative 'source'

module Bulkhead
  # The namespaces that have sent records lately, or have data on the volume.
  class Sources
    NAME = /\A[a-z0-9-]{1,63}\z/
    # Anybody can make up names. Past this many, those with no pipeline share the inbox of the nameless.
    MOST = 20_000
    PRUNE_SECONDS = 60

    # Set once the cells have said what they have of each.
    attr_writer :counted

    # The block gets a source, a number of records that it lost, and the reason.
    def initialize(dir, directory, dropping_for, &on_loss)
      @dir = dir
      @directory = directory
      @dropping_for = dropping_for
      @on_loss = on_loss
      @all = {}
      @lively = Set.new.compare_by_identity
      @pruned_at = Bulkhead.now
      @dropped = Hash.new(0)
    end

    def all = @all.each_value.flat_map(&:values)
    # Leaves out those of which nothing has been heard since they were last found blank.
    def lively = @lively.to_a
    def named(namespace) = @all[namespace]&.values || []

    def load
      FileUtils.mkdir_p(@dir)
      found = Dir.children(@dir).sort.filter_map { |name| InboxFile::NAME.match(name) }
      found.group_by { |match| match.values_at(:namespace, :uid) }.each do |(namespace, uid), own|
        @lively << add(namespace, uid, own.map { |match| File.join(@dir, match.string) })
      end
    end

    # For new records. They belong to the uid that the name has now.
    # Until the sources are counted, each has only the room that no backlog can take from it.
    def current(name)
      plain = name.ascii_only? && NAME.match?(name)
      namespace = plain && (@all.key?(name) || @all.size < MOST || @directory.known?(name)) ? name : ''
      source = find(namespace, @directory.uid(namespace))
      return source if @counted || source.budget.nil? || source.inbox.bytes < source.budget.passage

      raise IOError, "the cells are still loading, and the inbox of '#{namespace}' has to wait for them"
    end

    def find(namespace, uid) = (@all.dig(namespace, uid) || add(namespace, uid, [])).tap { @lively << _1 }

    def follow_budget(namespace) = named(namespace).each { |one| one.budget = @directory.budget(namespace) }
    def follow_budgets = @all.each_key { |namespace| follow_budget(namespace) }

    # These outlast a source that has gone quiet.
    def count_dropped(source, count) = (@dropped[source.key] += count if @directory.known?(source.namespace))
    def dropped(key) = @dropped[key]

    def prune
      @lively.delete_if(&:blank?)
      return if Bulkhead.now - @pruned_at < PRUNE_SECONDS

      @pruned_at = Bulkhead.now
      @all.delete_if { |_, own| own.delete_if { |_, source| source.blank? && !source.active? }.empty? }
    end

    private

    def add(name, uid, paths)
      namespace = -name.dup.force_encoding(Encoding::UTF_8)
      source = Source.new(namespace, uid, @dir, paths, @dropping_for) do |count|
        @on_loss.call(source, count, :damaged)
      end
      source.budget = @directory.budget(namespace)
      (@all[namespace] ||= {})[uid] = source
    end
  end
end
