# frozen_string_literal: true

require 'webrick'

# In a pod the host plugin serves its reports on every address. On someone's own machine, loopback will do.
module LoopbackOnly
  def listen(address, port) = super(address == '::' ? '::1' : '127.0.0.1', port)
end
WEBrick::GenericServer.prepend(LoopbackOnly)
