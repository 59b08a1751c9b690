# frozen_string_literal: true

# prometheus-client has no way to remove a series, so those of deleted Flows would stay for ever.

require_relative '../reliance'
require_relative 'prometheus_metric'

module Bulkhead
  # Deletes from a metric's store.
  module PrometheusStorePatch
    Reliance.on 'Prometheus::Client::DataStores::Synchronized',
                variables: %i[@internal_store],
                sample: -> { PrometheusMetricPatch.store(PrometheusMetricPatch.sample) }

    # The block gets each series's labels.
    def self.remove_series(metric)
      store = PrometheusMetricPatch.store(metric)
      store.synchronize { store.instance_variable_get(:@internal_store).delete_if { |set, _| yield set } }
    end
  end
end
