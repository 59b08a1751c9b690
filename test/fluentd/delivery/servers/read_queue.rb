# frozen_string_literal: true

# Binds a queue to the exchange of the same name, and prints the messages that it has, which it takes.

require 'bunny'

port, name = ARGV
connection = Bunny.new(host: '127.0.0.1', port: Integer(port)).tap(&:start)
channel = connection.create_channel
queue = channel.queue(name, durable: true).bind(channel.fanout(name))
while (body = queue.pop.last)
  puts body
end
connection.close
