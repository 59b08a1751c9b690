# frozen_string_literal: true

require_relative 'quirks'
require_relative 'plugin_router'

module Bulkhead
  # Builds plugins from directives, the same way in the aggregator and in the checker.
  module Plugins
    # A plugin registers itself on its first line, so a second thread could get a class that is half loaded.
    module WholeLoads
      LOCK = Monitor.new

      def lookup(type) = Bulkhead.unkillable { LOCK.synchronize { super } }
    end
    Fluent::Registry.prepend(WholeLoads)

    # What every hosted plugin gets.
    module Hosted
      attr_writer :bulkhead_root

      def plugin_root_dir = @bulkhead_root

      # Turns off the process-wide check for equal ids: a retired Output drains under the id of its successor.
      def plugin_id_for_test? = true

      # Fluentd ends the process when a plugin's thread raises.
      def thread_create(title)
        router = context_router
        super do
          yield
        rescue *ALL_ERRORS => e
          router.listener.thread_died(e)
        end
      end
    end

    # Keeps a `file` Output in its folder, whatever a tag or a record puts in the placeholders.
    module Confined
      attr_writer :bulkhead_folder

      def extract_placeholders(*)
        path = super
        inside = File.absolute_path(path).start_with?(File.join(File.absolute_path(@bulkhead_folder), ''))
        return path if inside && !path.b.split('/').include?('..')

        raise Fluent::UnrecoverableError, "the path leaves #{@bulkhead_folder} once it is filled in"
      end
    end

    class << self
      def create(directive, piece, id, router)
        type = directive['@type'] or raise Fluent::ConfigError, "<#{directive.name}> has no @type"
        plugin = Fluent::Plugin.public_send(directive.name == 'filter' ? :new_filter : :new_output, type)
        directive['@id'] = id
        plugin.extend(Hosted).context_router = router
        plugin.extend(Confined).bulkhead_folder = piece.confined_to if piece.confined_to && type == 'file'
        Quirks.apply(plugin, type)
        plugin
      end

      # Points the buffer at `place`, unless an administrator chose a path and `keep_path` lets it stand.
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
