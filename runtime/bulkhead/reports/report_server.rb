# frozen_string_literal: true

require 'openssl'
require 'webrick'

module Bulkhead
  # Serves `/ready` to the kubelet and all else to the operator.
  class ReportServer
    TOKEN_HEADER = 'x-bulkhead-token'
    LONGEST_WAIT = 120
    PATHS = %w[/ready /report /counts /records].freeze

    # The block says whether the worker is ready.
    def initialize(port, token_path, intake, &ready)
      @token_path = token_path
      @feed = intake.feed
      @inquiries = intake.inquiries
      @ready = ready
      @server = WEBrick::HTTPServer.new(
        Port: port, BindAddress: '0.0.0.0', MaxClients: 500, RequestTimeout: 10, DoNotReverseLookup: true,
        ServerName: 'bulkhead', AccessLog: [], Logger: WEBrick::Log.new(File::NULL, WEBrick::Log::FATAL),
        AcceptCallback: ->(socket) { socket.setsockopt(:TCP, :NODELAY, true) }
      )
      listen_on_ipv6(port)
      @server.mount_proc('/') { |request, response| answer(request, response) }
      @thread = Thread.new { @server.start }
    end

    # Connections that are kept alive end with the process.
    def stop
      @feed.close
      @server.shutdown
      @thread.join(0.1)
    end

    private

    # Asked for both families at once, Ruby passes over one whose port is taken, and no probe gets an answer.
    def listen_on_ipv6(port)
      @server.listen('::', port)
    rescue SystemCallError => e
      # Any other error means that the node has no IPv6.
      raise if e.is_a?(Errno::EADDRINUSE)
    end

    def answer(request, response)
      response.status, body = route(request)
      response.content_type = body.is_a?(String) ? 'text/plain' : 'application/json'
      response.body = body.is_a?(String) ? "#{body}\n" : JSON.generate(body)
    end

    def route(request)
      return [405, 'only GET is served'] unless request.request_method == 'GET'
      return [404, "only #{PATHS.join(', ')} are served"] unless PATHS.include?(request.path)
      return [401, "wrong or no #{TOKEN_HEADER}"] if request.path != '/ready' && !authorised?(request)
      return [503, 'not ready'] unless @ready.call

      body = body_of(request.path, request.query.transform_values { |value| Packing.tag(value.to_s) })
      body ? [200, body] : [410, 'no such Flow']
    end

    def body_of(path, query)
      case path
      when '/ready' then 'ready'
      when '/report' then report(query)
      when '/counts' then @inquiries.counts(query['flow'])
      else @inquiries.records(query['flow'], query['watcher'], query['rejected'] == 'true')
      end
    end

    def report(query)
      cursor = Integer(query['cursor'].to_s, 10, exception: false)
      @feed.read(query['epoch'].to_s, cursor, query['wait'].to_f.clamp(0, LONGEST_WAIT))
    end

    def authorised?(request)
      token = File.read(@token_path).strip
      !token.empty? && OpenSSL.secure_compare(token, request[TOKEN_HEADER].to_s)
    rescue SystemCallError
      false
    end
  end
end
