# frozen_string_literal: true

# The Amazon Elasticsearch plugin works only with these, and RubyGems would pick the newest.
gem 'elasticsearch', '< 8'
gem 'fluent-plugin-elasticsearch', '< 6'
gem 'faraday_middleware-aws-sigv4', '< 1'
