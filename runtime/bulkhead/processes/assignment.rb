# frozen_string_literal: true

require_relative 'role'
require_relative 'suspicions'

module Bulkhead
  # Which namespaces and which data on the volume are one cell's.
  class Assignment
    # For a shared cell, the suspects that it leaves alone. For the suspects' cell, those that it serves.
    attr_reader :suspects

    # `worker` and `workers` are Fluentd's, and name the folders on the volume.
    def initialize(role, suspicions, worker, workers)
      @role = role
      @suspicions = suspicions
      @worker = worker
      @workers = workers
      @suspects = role.suspects? ? suspicions.suspects.keys : suspicions.away_from(role.number)
      @with_data = Set.new
    end

    # The suspects that have come back to this cell since the last call.
    def released
      @suspicions.refresh
      return [] if @role.suspects?

      (@suspects - @suspicions.suspects.keys).tap { |back| @suspects -= back }
    end

    def needless? = @role.suspects? && @suspicions.suspects.empty?
    def objection(key) = @suspicions.objection(@role.number, key)

    # Data that is here is delivered from here, wherever its namespace's new records go.
    def found_data_of(namespace) = @with_data << namespace

    # The administrators' pipelines can take any namespace's records.
    def runs?(pipeline)
      namespace = pipeline.namespace
      return true if pipeline.administrators? || @with_data.include?(namespace)
      return suspects.include?(namespace) if @role.suspects?

      Role.home(namespace, @role.cells) == @role.number && !suspects.include?(namespace)
    end

    # Whether this cell takes what that worker's folder has of a namespace. It is nil for shared data.
    # A worker that no longer exists leaves its data to one that does.
    def takes?(worker, namespace = nil)
      return worker == @worker || left?(worker, namespace) if @role.suspects?

      keeper(worker) == @worker && !suspects.include?(namespace)
    end

    private

    def keeper(worker) = worker == @workers && @suspicions.opened ? worker : worker % @workers

    def left?(worker, namespace)
      suspects.include?(namespace) && @suspicions.away_from(keeper(worker)).include?(namespace)
    end
  end
end
