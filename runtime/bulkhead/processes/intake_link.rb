# frozen_string_literal: true

require_relative 'channel'

module Bulkhead
  # A cell's end of its channel to the intake.
  class IntakeLink
    def initialize(socket)
      @channel = Channel.new(socket)
      @reported = {}
      @answers = {}
      @remarked = {}.compare_by_identity
      @serial = 0
      @lock = Mutex.new
    end

    # Nothing listens until the intake has started. The block says when to give up.
    def self.connect(path)
      new(File.open(File.dirname(path)) { |dir| UNIXSocket.new(Channel.short_path(dir, path)) })
    rescue Errno::ENOENT, Errno::ECONNREFUSED
      sleep 0.02
      retry unless yield
    end

    # Yields each message, and `['stop']` when the intake is gone.
    def listen
      thread = Thread.new do
        @channel.each do |message|
          message.first == 'stored' ? @answers[message[1]]&.push(message[2]) : yield(message)
        end
      ensure
        yield ['stop']
      end
      thread.name = 'bulkhead_intake_link'
    end

    def post(...) = @channel.post(...)
    def close = @channel.close

    def report(id, report)
      digest = report&.hash
      return if @reported[id] == digest

      report ? @reported[id] = digest : @reported.delete(id)
      post('report', id, report)
    end

    # At most once a second for a namespace.
    def remark(account, what)
      return if Bulkhead.now - @remarked.fetch(account, 0) < 1

      @remarked[account] = Bulkhead.now
      post('remark', account.namespace, account.uid, what)
    end

    # Puts filtered records into another namespace's inbox. The caller may forget them only after that.
    def store(namespace, batch)
      serial = @lock.synchronize { @serial += 1 }
      answer = @answers[serial] = Thread::Queue.new
      post('store', serial, namespace, batch.tag, batch.bytes, batch.size)
      answer.pop(timeout: 10) or raise Errno::ENOSPC, 'the intake has not taken the records'
    ensure
      @answers.delete(serial)
    end
  end
end
