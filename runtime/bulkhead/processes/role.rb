# frozen_string_literal: true

require 'zlib'

module Bulkhead
  # What one process of the aggregator does. `kind` is
  # - `:intake` or `:cell` under the supervisor, which has `cells` shared cells. The suspects' cell has the
  #   number after theirs.
  # - `:whole` in a Fluentd that runs by itself, where one process is the intake and its only cell.
  Role = Data.define(:kind, :number, :cells) do
    class << self
      attr_writer :current
      # In a cell, the ports of the inputs that it does not have itself.
      attr_accessor :intake_ports

      def current = @current ||= new(:whole, 0, 1)
      def home(namespace, cells) = Zlib.crc32(namespace) % cells

      # What the processes share lasts as long as the pod.
      def folder(files_dir) = File.join(files_dir, '.bulkhead')
      def socket(files_dir) = File.join(folder(files_dir), 'intake')
    end

    def intake? = kind != :cell
    def cell? = kind != :intake
    def whole? = kind == :whole
    def suspects? = number == cells
    def name = kind == :intake ? 'intake' : (suspects? && 'suspects') || "cell #{number}"
  end
end
