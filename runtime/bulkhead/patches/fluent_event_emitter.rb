# frozen_string_literal: true

# Fluentd resolves labels at its root, where a tenant could name any label.

require_relative '../reliance'
require_relative 'fluent_event_router'

module Bulkhead
  # Resolves labels through the PluginRouter, also for nested plugins and also after `configure`.
  module EventEmitterPatch
    Reliance.on 'Fluent::PluginHelper::EventEmitter', from: 'fluent/plugin_helper/event_emitter',
                                                      methods: ['event_emitter_router(label_name)']
    Reliance.on 'Fluent::Plugin::Base', methods: %w[context_router context_router=]

    def event_emitter_router(name)
      name && context_router.is_a?(PluginRouter) ? context_router.label(name) : super
    end

    Fluent::PluginHelper::EventEmitter.prepend(self)
  end
end
