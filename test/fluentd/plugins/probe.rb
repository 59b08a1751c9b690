# frozen_string_literal: true

# Loaded before the checker. It adds to each verdict what a pass alone does not show.
require_relative '../../../runtime/bulkhead/check/checker'

module Probe
  def verdict
    @unread = []
    super.merge('reachedNetwork' => Bulkhead::Offline.reached, 'unread' => @unread)
  end

  private

  def configure(directive, index)
    super
    directive.check_not_fetched { |key, _element| @unread << key }
  end
end
Bulkhead::DryRun.prepend(Probe)
