# frozen_string_literal: true

require 'strscan'

module Bulkhead
  # Bytes with one layer of escapes undone, of whichever kinds: URL, JSON, Ruby, Go, C and HTML.
  # Line breaks go too, which joins wrapped base64.
  class Unescaped
    ESCAPE = /
      %\h\h | \r?\n[ \t]* | &(?:\#\d{1,7}|\#[xX]\h{1,6}|[A-Za-z]\w{1,15}); |
      \\(?:u[dD][89abAB]\h\h\\u[dD][c-fC-F]\h\h|u\h{4}|U\h{8}|[ux]\{\h{1,6}\}|x\h\h|[0-3][0-7]{2}|[ -~])
    /nx
    LETTERS = 'abefnrtv0'.chars.zip("\a\b\e\f\n\r\t\v\0".chars).to_h.freeze
    LATIN = %w[
      nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn sup2 sup3
      acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave Aacute Acirc Atilde
      Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc
      Otilde Ouml times Oslash Ugrave Uacute Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde auml
      aring aelig ccedil egrave eacute ecirc euml igrave iacute icirc iuml eth ntilde ograve oacute ocirc
      otilde ouml divide oslash ugrave uacute ucirc uuml yacute thorn yuml
    ].freeze
    SIGNS = %w[
      Tab NewLine excl quot num dollar percnt amp apos lpar rpar ast plus comma period sol colon semi lt
      equals gt quest commat lsqb lbrack bsol rsqb rbrack Hat lowbar grave lcub lbrace verbar vert rcub rbrace
      euro
    ].freeze
    ENTITIES = [*LATIN.zip(0xA0..0xFF), *SIGNS.zip("\t\n!\"#$%&'()*+,./:;<=>?@[[\\]]^_`{{||}}€".codepoints)]
               .to_h.freeze

    attr_reader :bytes

    # nil when there is nothing to undo.
    def self.of(source)
      new(source).then { |layer| layer unless layer.bytes == source } if ESCAPE.match?(source)
    end

    def initialize(source)
      @bytes = String.new
      # Where each escape's meaning starts and ends in `bytes`, and where the escape does in the source.
      @escapes = []
      scanner = StringScanner.new(source)
      while (passed = scanner.scan_until(ESCAPE))
        escape = scanner.matched
        start = (@bytes << passed.delete_suffix(escape)).size
        @escapes << [start, (@bytes << meaning(escape).b).size, scanner.pos - escape.size, scanner.pos]
      end
      @bytes << scanner.rest
    end

    # The part of the source that a range of `bytes` came from.
    def source_of(range) = origin(range.begin).first...origin(range.end - 1).last

    private

    def origin(offset)
      after = @escapes.bsearch_index { |start, *| start > offset } || @escapes.size
      _, finish, *source = after.zero? ? [0, 0, 0, 0] : @escapes[after - 1]
      offset < finish ? source : [0, 1].map { |more| source.last + offset - finish + more }
    end

    def meaning(escape)
      case escape[0]
      when '%' then escape[1..].hex.chr
      when '&' then entity(escape[1..-2])&.then { |code| [code].pack('U') } || escape
      when '\\' then backslashed(escape[1..])
      else ''
      end
    end

    def entity(name)
      return ENTITIES[name] unless name.start_with?('#')

      name.start_with?('#x', '#X') ? name[2..].hex : name[1..].to_i
    end

    def backslashed(rest)
      return LETTERS.fetch(rest, rest) if rest.size == 1
      return (rest.start_with?('x') ? rest[1..].hex : rest.oct).chr if rest.size == 3

      high, low = rest.scan(/\h+/).map(&:hex)
      [low ? 0x10000 + ((high & 0x3FF) << 10) + (low & 0x3FF) : [high, 0x10FFFF].min].pack('U')
    end
  end
end
