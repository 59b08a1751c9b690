# frozen_string_literal: true

# The sqs plugin makes its keys the default of every AWS client in the process, other tenants' too.
# The cloudwatch_logs plugin does so with its region.

require_relative '../reliance'
require_relative '../pieces/current_piece'

module Bulkhead
  # Ignores a piece that replaces the defaults, and gives one that edits them a copy of its own.
  module AwsPatch
    Reliance.on 'Aws', from: 'aws-sdk-core', class_methods: %w[config config=]

    def config
      piece = CurrentPiece.get
      piece ? piece.aws_config ||= super.dup : super
    end

    def config=(config)
      super unless CurrentPiece.get
    end

    Aws.singleton_class.prepend(self)
  end
end
