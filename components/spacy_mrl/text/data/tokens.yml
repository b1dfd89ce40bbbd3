# A token is what the first of these patterns to fit matches, in normalised text. `first` and `last`
# stand around a language's own. They are in the verbose syntax of the `regex` package, and {name}
# stands for one of the `parts`. Every repeat that can fail is bounded, which keeps time linear.
# The lists of abbreviations are model-written.

parts:
  w: '[\p{L}\p{M}\p{N}_]'
  in_address: '[^\s\p{Cc}<>"\p{Extended_Pictographic}]'
  path: '(?: {in_address}* {in_address}(?<![.,;:!?)\]}''\-]) )'
  word_end: '(?!{w})'
  # More of the sentence follows.
  goes_on: '(?= [,;:)/\-–] | [^\S\n]{0,3}\n?[^\S\n]{0,3} ["(]? [\p{Ll}\p{N}\-–] )'

first:
  - '(?i: https?:// | ftp:// | www\. ) (?=\w) {path}'
  - '[A-Za-z0-9] [A-Za-z0-9_.+\-]{0,63}+ @ [A-Za-z0-9\-]{1,63}+ (?: \.[A-Za-z0-9\-]+ )+'
  - '(?: [A-Za-z0-9][A-Za-z0-9\-]{0,62}+ \. ){1,4} (?: com|org|net|edu|gov|info|il|rs ) {word_end}
     (?: /{path}? )?'
  - '[\#@] (?=\p{L}) {w}+'
  - '(?<!\S) [:;] -? (?: [()]+ | [DP] ) (?!\S)'
  - '\.{2,} | -{2,}'

last:
  - '.\p{M}*'

languages:
  # As in the Hebrew treebank: hyphens are tokens, and a quotation mark after a prefix is not.
  he:
    parts:
      h: '[א-ת]'
      prefix: '(?: ו? (?: כש | מש | ש )? [בכלמ]? ה? )'
      # A single quotation mark opened a little earlier.
      quoted: '(?<= (?<!{w}) {prefix} '' (?={w}) (?: [^''\n] | {geresh} ){1,120}? )'
      geresh: '(?: (?: (?<={w}) (?=''{w}) | {short} ) '' )'
      short: '(?<= (?<!{w}) (?: {prefix} (?: פרופ|עמ|מס|רח|וכו|וכד|גב|שד|טל|סע ) | {h} ) )'
    patterns:
      - '{prefix} (?: {h}\. ){2,8} {word_end}'
      - '{h}\. (?= [ ] {h} )'
      - '(?: [A-Z]\. ){2,8} {word_end}'
      - '{prefix} (?<={h}) (?= '' {h}{2} )'
      - '{w}+ (?: (?<={h}) ''?" (?={w}) {w}+ | (?<=\p{L}) '' (?=\p{L}) {w}+
                | (?<=\d) [.,:/\-] (?=\d) {w}+ | (?<=[A-Za-z]) [&.] (?=[A-Za-z]) {w}+ )*
         (?: (?<={h}) (?: {short} | (?!{quoted}) ) '' )?'

  # As in UD Serbian-SET: a hyphen joins, and an ordinal or abbreviation has its full stop.
  sr:
    parts:
      number: '(?> \d+ (?: [.,:/\-] \d+ )* )'
    patterns:
      - '(?i: tzv|npr|tj|dr|mr|prof|doc|sv|gđa|gđica|gosp|br|ul|str|tel|odn|dipl|inž|ing|engl|lat
              |st|jr|mrs|vs|op|čl ) \. (?!\.) (?! \s{0,9} $ | [^\S\n]{0,9}\n )'
      - '(?: \p{L}\. ){2,8} {word_end}'
      - '(?: \p{Lu} | Lj | Nj | Dž ) \. (?= [ ]? \p{L} )'
      - '(?: {number} | [IVX]{1,5} | itd|god|sl|min|din|mil|ml|g|sr ) \. {goes_on} (?!\d)'
      - '{w}+ (?: [\-''&] {w}+ | (?<=\d) [.,:/] (?=\d) {w}+ )* (?: (?<=\d) % )?'
