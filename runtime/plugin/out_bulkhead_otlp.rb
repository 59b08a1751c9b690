# frozen_string_literal: true

require 'fluent/plugin/output'
require 'net/http'
require 'openssl'
require 'zlib'
require_relative '../bulkhead/otlp/request'

module Bulkhead
  module Otlp
    # Sends records as OTLP logs over HTTP. Protocols says what becomes of them after each answer.
    class Output < Fluent::Plugin::Output
      Fluent::Plugin.register_output('bulkhead_otlp', self)

      PATH = '/v1/logs'
      CERTIFICATE = /-----BEGIN CERTIFICATE-----.+?-----END CERTIFICATE-----/m

      config_param :endpoint, :string
      config_param :proxy, :string, default: nil
      config_param :headers, :hash, default: {}, secret: true
      config_param :compress, :enum, list: %i[gzip none], default: :gzip
      config_param :timeout, :time, default: 30
      config_param :resource_attributes, :hash, default: {}
      config_param :body_key, :string, default: nil
      config_param :tls_ca_cert_path, :string, default: nil
      config_param :tls_client_cert_path, :string, default: nil
      config_param :tls_private_key_path, :string, default: nil
      config_param :tls_private_key_passphrase, :string, default: '', secret: true
      config_param :tls_verify_mode, :enum, list: %i[peer none], default: :peer

      def multi_workers_ready? = true

      def configure(conf)
        super
        @uri = url('endpoint', endpoint)
        @uri.path = @uri.path.chomp('/').delete_suffix(PATH) + PATH
        @via = proxy ? url('proxy', proxy).then { [_1.hostname, _1.port, _1.user, _1.password] } : [:ENV]
        @options = { open_timeout: timeout, read_timeout: timeout, write_timeout: timeout, **tls }
        post('')
      end

      def write(chunk)
        request = Request.new(resource_attributes, body_key)
        chunk.each { |time, record| request.add(time, record) }
        message = post(request.encode)
        response = Net::HTTP.start(@uri.hostname, @uri.port, *@via, @options) { _1.request(message) }
        response.value
      end

      private

      def url(name, text)
        uri = URI.parse(text)
        uri.is_a?(URI::HTTP) && uri.host ? uri : raise(URI::InvalidURIError)
      rescue URI::InvalidURIError
        raise Fluent::ConfigError, "'#{name}' must be a URL that starts with http:// or https://"
      end

      def tls
        cert, *chain = certificates(tls_client_cert_path) if tls_client_cert_path
        key = tls_private_key_path&.then { OpenSSL::PKey.read(File.read(_1), tls_private_key_passphrase) }
        verify_mode = tls_verify_mode == :peer ? OpenSSL::SSL::VERIFY_PEER : OpenSSL::SSL::VERIFY_NONE
        { use_ssl: @uri.scheme == 'https', ca_file: tls_ca_cert_path, cert:, extra_chain_cert: chain, key:,
          verify_mode: }.compact
      end

      def certificates(path)
        found = File.binread(path).scan(CERTIFICATE).map { OpenSSL::X509::Certificate.new(_1) }
        found.any? ? found : raise(Fluent::ConfigError, "'tls_client_cert_path' holds no certificate")
      end

      def post(body)
        message = Net::HTTP::Post.new(@uri.request_uri, headers)
        message.basic_auth(*[@uri.user, @uri.password.to_s].map { URI.decode_uri_component(_1) }) if @uri.user
        message.content_type = 'application/x-protobuf'
        message['Content-Encoding'] = 'gzip' if compress == :gzip
        message.body = compress == :gzip ? Zlib.gzip(body) : body
        message
      end
    end
  end
end
