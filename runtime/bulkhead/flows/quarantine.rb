# frozen_string_literal: true

require_relative '../routing/route'

module Bulkhead
  # When a record stalls filters that tenants share, only its namespace's records wait for the next edit.
  class Quarantine
    # After this many stalls the filters are to blame, and not the records.
    LIMIT = 3

    attr_reader :folder

    def initialize(folder)
      @folder = folder
      lift
    end

    def add?(record, message)
      return false if @namespaces.size >= LIMIT

      @message = message
      @namespaces += [Route.namespace(record)]
      true
    end

    def lift = @namespaces = []
    def lifted? = @namespaces.empty?

    # The records that may go on, and those that have to wait.
    def split(batch) = batch.partition { |record| !@namespaces.include?(Route.namespace(record)) }

    def message
      names = @namespaces.uniq.map { |name| Packing.tag(name)[0, 63].inspect }.join(', ')
      "#{@message}; only the records of namespace #{names} are held" unless lifted?
    end
  end
end
