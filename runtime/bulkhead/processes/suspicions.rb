# frozen_string_literal: true

require 'json'

module Bulkhead
  # What the supervisor has concluded from the ends of cells. It writes this to a file, which the others read.
  class Suspicions
    FILE = 'suspicions.v1.json'
    CAUSES = {
      'memory' => "took too much of the pod's memory",
      'stuck' => 'was stuck where it could not be interrupted',
      'died' => 'died'
    }.freeze

    # - `suspects`: by namespace, until when it is one, and the shared cells that it has left.
    # - `set_aside`: by the number of a cell and a key, until when, and the cause.
    # - `deaths`: how many there have been, by cause.
    # - `opened`: whether a suspects' cell has run in this pod, and so owns its folder on the volume.
    attr_reader :suspects, :set_aside, :deaths
    attr_accessor :opened

    # With no folder, there are never any.
    def initialize(folder)
      @path = folder && File.join(folder, FILE)
      take({})
      refresh
    end

    def refresh
      text = (File.read(@path) if @path && File.exist?(@path))
      take(JSON.parse(@text = text)) if text && text != @text
    end

    def save
      fields = { version: 1, suspects:, setAside: set_aside, deaths:, opened: }
      File.write("#{@path}.new", JSON.generate(fields))
      File.rename("#{@path}.new", @path)
    end

    # The namespaces that a shared cell leaves to the suspects' cell.
    def away_from(number) = suspects.select { |_, suspect| suspect['left'].include?(number) }.keys

    # Why this key may not run in that cell, or nil.
    def objection(number, key)
      found = (set_aside["#{number} #{key}"] unless set_aside.empty?)
      return unless found && found['until'] > Time.now.to_f

      "again and again the process that ran it #{CAUSES.fetch(found['cause'])}, so it is set aside for now"
    end

    private

    def take(fields)
      @opened = fields.fetch('opened', false)
      @suspects, @set_aside, @deaths = %w[suspects setAside deaths].map { |key| fields.fetch(key, {}) }
    end
  end
end
