# frozen_string_literal: true

require_relative '../patches'
require_relative '../patches/empty_format'
require_relative '../patches/env'
require_relative '../patches/fluent_event_emitter'
require_relative '../patches/fluent_event_router'
require_relative '../patches/fluent_file_output'
require_relative '../patches/fluent_forward_output'
require_relative '../patches/fluent_log'
require_relative '../patches/fluent_metrics_helper'
require_relative '../patches/fluent_plugin_id'
require_relative '../patches/fluent_registry'
require_relative '../patches/fluent_thread_helper'
require_relative '../patches/gc'
require_relative '../patches/net_buffered_io'
require_relative '../patches/net_http'
require_relative '../patches/net_http_response'
require_relative '../patches/syslog_output'
require_relative '../patches/zlib_gzip_reader'
require_relative '../patches/zlib_inflate'
require_relative 'safe_settings'

module Bulkhead
  # Builds plugins from directives, the same way in the aggregator and in the checker.
  module Plugins
    # The checker has no Fluentd command line to name this folder in.
    Fluent::Plugin.add_plugin_dir(File.expand_path('../../plugin', __dir__))

    class << self
      def create(directive, piece, id, router)
        type = directive['@type'] or raise Fluent::ConfigError, "<#{directive.name}> has no @type"
        plugin = Fluent::Plugin.public_send(directive.name == 'filter' ? :new_filter : :new_output, type)
        directive['@id'] = id
        SafeSettings.apply(directive)
        plugin.context_router = router
        PluginIdPatch.apply(plugin)
        ThreadHelperPatch.apply(plugin)
        FileOutputPatch.apply(plugin, piece.confined_to) if piece.confined_to && type == 'file'
        Patches.apply_to(plugin, type, directive['http_backend'])
        plugin
      end

      # Points the buffer at `buffer_path`, unless an administrator chose a path and `keep_path` is set.
      def point_buffer(plugin, directive, buffer_path, keep_path:)
        implied = directive['@type'] == 'file' && directive.elements('buffer').empty?
        directive.add_element('buffer', 'time') if implied
        plugin.bulkhead_root = buffer_path.root
        directive.elements('buffer').each do |buffer|
          # file_single ignores the file name in a path, so Outputs would share their chunks.
          buffer['@type'] = 'file' if buffer['@type'] == 'file_single'
          buffer['overflow_action'] = 'throw_exception' if buffer['overflow_action'] == 'block'
          next if keep_path && buffer.key?('path')

          buffer_path.root ? buffer.delete('path') : buffer['path'] = buffer_path.pattern
        end
      end
    end
  end
end
