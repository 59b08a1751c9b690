# frozen_string_literal: true

# The sqs plugin makes its keys the default of every AWS client in the process, other tenants' too.

require_relative '../reliance'
require_relative '../pieces/current_piece'

module Bulkhead
  # Ignores a piece that sets the defaults.
  module AwsPatch
    Reliance.on 'Aws', class_methods: %w[config=]

    def config=(config)
      super unless CurrentPiece.get
    end

    Aws.singleton_class.prepend(self)
  end
end
