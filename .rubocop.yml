AllCops:
  TargetRubyVersion: 3.2
  NewCops: enable
  SuggestExtensions: false
  Include:
    - runtime/**/*.rb
    - test/**/*.rb
    - scripts/**/*.rb

Layout/LineLength:
  Max: 110

Metrics/AbcSize:
  Max: 26
  Exclude:
    - test/**/*

Metrics/ClassLength:
  Max: 180

Metrics/ModuleLength:
  Max: 180

Metrics/CyclomaticComplexity:
  Max: 10

Metrics/PerceivedComplexity:
  Max: 10

Metrics/MethodLength:
  Max: 22
  CountAsOne: [array, hash, heredoc]

Metrics/ParameterLists:
  CountKeywordArgs: false

# Its placeholders are the plugins' own.
Style/FormatStringToken:
  Exclude:
    - runtime/bulkhead/pieces/safe_settings.rb
    - test/runtime/safe_settings_test.rb

Style/Documentation:
  Exclude:
    - test/**/*
