# frozen_string_literal: true

module Bulkhead
  # A namespace's limits in one pod. `rate` is in bytes a second, or nil.
  Budget = Data.define(:bytes, :files, :rate) do
    def self.read(fields) = fields && new(*fields.values_at('bytes', 'files', 'bytesPerSecond'))

    # Kept beyond the budget for records that are only passing through, so that a backlog does not stop them:
    # once in the inbox, and once for Outputs that are healthy.
    def passage = [bytes / 32, 8 << 20].max
  end
end
