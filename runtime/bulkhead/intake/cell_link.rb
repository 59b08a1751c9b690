# frozen_string_literal: true

require_relative '../processes/channel'

module Bulkhead
  # The intake's end of its channel to one cell, with what that cell has said of itself.
  class CellLink
    # `serving_since` is in Unix seconds.
    attr_reader :channel, :serving_since
    # `state` is :connecting, :loading, :serving or :closed.
    attr_accessor :state, :number, :suspects

    def initialize(socket)
      @channel = Channel.new(socket)
      @state = :connecting
      @suspects = []
      @told = {}
      @pages = Thread::Queue.new
      @answers = {}
      @serial = 0
    end

    def serving? = state == :serving

    def serve
      @state = :serving
      @serving_since = Time.now.to_f
    end

    def post(...) = channel.post(...)

    # Says something only when it differs from what was last said on the subject.
    def tell(subject, *message)
      post(*(@told[subject] = message)) unless @told[subject] == message
    end

    def forget_all_but(subjects) = @told.select! { |subject, _| subjects.include?(subject) }

    # Returns the queue that gets the answer.
    def ask(*question) = (@answers[@serial += 1] = Thread::Queue.new).tap { post('ask', @serial, *question) }
    def answered(serial, answer) = @answers.delete(serial)&.push(answer)

    def ask_for_page = @pages.clear.then { post('metrics') }
    def page_came(text) = @pages << (@page = text)

    # A cell that is slow to answer is shown as it was.
    def page(deadline) = @pages.pop(timeout: [deadline - Bulkhead.now, 0].max) || @page
  end
end
