# frozen_string_literal: true

require 'openssl'

module Bulkhead
  # The forward input's TLS context, which follows its files.
  class Certificates
    FILES = %i[ca_path cert_path private_key_path ca_cert_path ca_private_key_path].freeze
    # By the context that Fluentd was given at its start.
    FOLLOWED = {}.compare_by_identity

    # The block makes a context from the files as they are.
    def initialize(transport, log, &build)
      @transport = transport
      @log = log
      @build = build
      @stamps = stamps
      @context = read
    end

    def context
      latest = stamps
      renew(latest) unless latest == @stamps
      @context
    end

    private

    def stamps
      FILES.filter_map { |name| @transport[name] }.map do |path|
        File.stat(path).then { |stat| [stat.ino, stat.size, stat.mtime] }
      rescue SystemCallError
        nil
      end
    end

    def renew(latest)
      @stamps = latest
      @context = read
      @log.info('renewed TLS certificates are in use')
    rescue StandardError => e
      @log.warn('renewed TLS certificates are unusable, so the previous ones stay', error: e)
    end

    # Left alone, these problems would show only as failed handshakes.
    def read
      context = @build.call
      unless context.cert.check_private_key(context.key)
        raise Fluent::ConfigError, 'the private key does not belong to the certificate'
      end

      OpenSSL::X509::Certificate.load_file(@transport.ca_path) if @transport.ca_path
      context.tap(&:setup)
    end
  end
end
