# frozen_string_literal: true

# Fluentd derives a plugin's folder from its id, and refuses two plugins with one id. The host chooses the
# folder, and a retired Output drains under the id of its successor.

require_relative '../reliance'

module Bulkhead
  # Extends every hosted plugin.
  module PluginIdPatch
    Reliance.on 'Fluent::PluginId', methods: ['plugin_root_dir()', 'plugin_id_for_test?()']

    def self.apply(plugin) = plugin.extend(self)

    attr_writer :bulkhead_root

    def plugin_root_dir = @bulkhead_root

    # Turns off the process-wide check for equal ids.
    def plugin_id_for_test? = true
  end
end
