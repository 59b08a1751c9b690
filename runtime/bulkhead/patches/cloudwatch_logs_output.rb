# frozen_string_literal: true

# The cloudwatch_logs plugin discards events when it is throttled for long, and ignores those that are
# rejected for their time. It sends from threads of its own, where no Attempt sees that.

require_relative '../reliance'

module Bulkhead
  # Makes throttling a failed flush, and counts rejected events.
  module CloudwatchLogsOutputPatch
    RELIANCE = Reliance.on 'Fluent::Plugin::CloudwatchLogsOutput', methods: ['start()'], variables: %i[@logs]

    # Extends the plugin's client.
    module Client
      attr_writer :bulkhead

      def put_log_events(request)
        Thread.current.report_on_exception = false
        super.tap { |answer| @bulkhead.lost_in_flush(rejected(answer, request[:log_events].size)) }
      rescue Aws::CloudWatchLogs::Errors::ThrottlingException => e
        raise IOError, "throttled: #{e.message}"
      end

      private

      def rejected(answer, count)
        info = answer.rejected_log_events_info or return 0
        old = [info.too_old_log_event_end_index, info.expired_log_event_end_index].compact.max
        [old.to_i + count - (info.too_new_log_event_start_index || count), count].min
      end
    end

    def self.apply(plugin) = plugin.extend(self)

    def start
      super
      RELIANCE.verify_variables(self)
      @logs.extend(Client).bulkhead = bulkhead if is_a?(OutputPatch)
    end
  end
end
