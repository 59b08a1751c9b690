# frozen_string_literal: true

require 'test_helper'
require 'bulkhead/pieces/piece'
require 'bulkhead/pieces/plugins'

class SharedProcessTest < Minitest::Test
  def test_the_aggregators_new_relic_key_is_hidden_from_tenants_only
    ENV['NEW_RELIC_API_KEY'] = 'own'
    seen = [false, true].map do |trusted|
      Bulkhead::CurrentPiece.with(piece('', trusted)) { ENV['NEW_RELIC_API_KEY'] } # rubocop:disable Style/FetchEnvVar
    end

    assert_equal [nil, 'own'], seen
  end

  def test_the_key_is_hidden_from_fetch_too
    ENV['NEW_RELIC_LICENSE_KEY'] = 'own'
    seen = [false, true].map do |trusted|
      Bulkhead::CurrentPiece.with(piece('', trusted)) { ENV.fetch('NEW_RELIC_LICENSE_KEY', 'none') }
    end

    assert_equal %w[none own], seen
  end

  if Gem::Specification.find_all_by_name('fluent-plugin-sqs').any?
    def test_sqs_outputs_keep_their_keys_to_themselves
      plugins = %w[one two].map do |key|
        configure("<match **>\n@type sqs\naws_key_id #{key}\naws_sec_key x\nregion eu-west-1\n</match>\n")
      end

      assert_equal(%w[one two], plugins.map { |plugin| plugin.client.config.credentials.access_key_id })
      assert_empty Aws.config
    end

    def test_the_region_that_a_cloudwatch_output_sets_is_its_own
      own, other = Array.new(2) { piece('', false) }
      Bulkhead::Plugins.create(
        Fluent::Config::Element.new('match', '**', { '@type' => 'cloudwatch_logs' }, []), own, 'id', nil
      )
      Bulkhead::CurrentPiece.with(own) { Aws.config[:region] = 'no region' }
      seen = [own, other, nil].map { |one| Bulkhead::CurrentPiece.with(one) { Aws.config[:region] } }

      assert_equal ['no region', nil, nil], seen
    end
  end

  private

  def piece(config, trusted)
    fields = { 'kind' => 'output', 'config' => config, 'files' => [], 'secrets' => [], 'trusted' => trusted }
    Bulkhead::Piece.new(fields)
  end

  def configure(config)
    source = piece(config, false)
    directive = source.directives('').first
    plugin = Bulkhead::Plugins.create(directive, source, 'id', Bulkhead::PluginRouter.new(nil))
    plugin.tap { Bulkhead::CurrentPiece.with(source) { plugin.configure(directive) } }
  end
end
