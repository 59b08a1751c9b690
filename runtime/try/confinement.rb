# frozen_string_literal: true

require_relative '../bulkhead/base'
require_relative '../bulkhead/check/offline'
require_relative '../bulkhead/reports/report_server'

module Bulkhead
  # What `bulkhead try` adds to the host plugin. None of it runs in an aggregator.
  module Try
    # Nobody asks for reports, so no port is opened.
    module NoServer
      def initialize(*) = nil
      def stop = nil
    end
    ReportServer.prepend(NoServer)

    # An ordinary error, so that a filter that wants the network rejects the record, and says why.
    module NoNetwork
      def refuse = raise(IOError, 'bulkhead try opens no network connection')
    end
    Offline.singleton_class.prepend(NoNetwork)
    Offline.install
  end
end
