# A token is what the first of these patterns to fit matches, in normalised text. `first` and `last`
# stand around a language's own. They are in the verbose syntax of the `regex` package, and {name}
# stands for one of the `parts`. Every repeat that can fail is bounded, which keeps time linear.
# A token that `takes_stop` matches is given the stop after it, unless that ends a sentence.
# `plain` is tried before them all, for speed, and must cut nothing otherwise than they would.
# The lists of words are model-written.

parts:
  w: '[\p{L}\p{M}\p{N}_]'
  in_address: '(?: [^\s\p{Cc}<>"()\p{Extended_Pictographic}] | \( [^\s()]{0,200} \) )'
  path: '(?: {in_address}* {in_address}(?<![.,;:!?\]}''\-]) )'
  word_end: '(?!{w})'
  # Any country's code, but for those that are words which a Serbian sentence may open with.
  domain_end: '(?: com|org|net|edu|gov|info|biz|app|dev|xyz|online|site|news|blog|shop|store|tech|srb
                 | (?! to|do|na|ne|ja|sa|no|pa|ma|ni|ko|on|mi|ti|vi|ta|te|tu|za|od|po|iz|uz|da|je )
                   [a-z]{2} | [a-z]{2,10} (?=/\w) )'
  url: '(?: (?i: https?:// | ftp:// | www\. ) (?=\w) {path} )'
  host: '(?: [\p{L}\p{N}\-]{1,63}+ (?: \.[\p{Latin}0-9\-]+ )+ | \p{L}{1,63}+ \.ישראל )'
  email: '(?: (?: mailto: )? [\p{Latin}0-9] (?: [\p{Latin}0-9_.+%\-] | ''(?=\p{Latin}) ){0,63}+ @ {host} )'
  domain: '(?: (?= [\w\-]{2} | \w\.\w{3} ) (?! \d+\.\w+ (?![\w.]) )
             (?: [\p{Latin}0-9][\p{Latin}0-9\-]{0,62}+ \. ){1,4} {domain_end} {word_end} (?: /{path}? )? )'
  # It has a letter, unlike #1. A stop before a capital ends a sentence, and no handle.
  tag_name: '(?: (?= [\d_]{0,30}+ \p{L} ) {w}++ (?: (?<=[א-ת]) ["''] (?=[א-ת]) {w}++ )* )'
  handle: '(?: @ {tag_name} (?: \. (?=[a-z]) {w}++ )* (?: @ {host} )? )'
  hashtag: '(?: \# {tag_name} )'
  # What is its own lemma and base form.
  address: '(?: {url} | {email} | {domain} | {handle} | {hashtag} )'
  before_address: ''
  face: '(?: [:;] -? (?: \)+ | \(+ ) (?!{w}) | [:;] -? [DP] (?!{w}) | (?<!{w}) <3 (?!{w}) | \^_*\^ )'
  more: '(?! \. | [")\]]* \s* $ )'

plain:
  # Several words at once, which the tokenizer parts at the spaces.
  - '{letter}++ (?= [ ,)?!] ) (?: [ ] {letter}++ (?= [ ,)?!] ) )*+'
  - '[,.] (?= [ ] | \Z ) | (?: [()"?!] | - (?!-) ) (?! \p{M} )'
  - '{plain_word} | [0-9]++ (?= [ )] | ,[ ] )'

first:
  - '{before_address} (?: {url} | {email} | {domain} ) | {handle} | {hashtag}'
  - '(?<! \( [^()\n]{1,80} \S ) {face}'
  - '\.{2,} | -{2,} | (?<!\S) ,, (?={w})'

last:
  - '.\p{M}*'

languages:
  # As in the Hebrew treebank: hyphens are tokens, and a quotation mark after a prefix is not.
  he:
    parts:
      h: '[א-ת]'
      letter: '{h}'
      plain_word: '{h}++ (?= - | [.:"] (?: [ ] | \Z ) )'
      prefix: '(?: ו? (?: כש | מש | ש )? [בכלמ]? ה? )'
      before_address: '(?: (?={h}) {prefix} (?<={h}) "? )?'
      # A single quotation mark opened a little earlier.
      quoted: '(?<= (?<!{w}) {prefix} '' (?={w}) (?: [^''\n] | {geresh} ){1,120}? )'
      geresh: '(?: (?: (?<={w}) (?=''{w}) | {short} ) '' )'
      short: '(?<= (?<!{w}) (?: {prefix} (?: פרופ|עמ|מס|רח|וכו|וכד|גב|שד|טל|סע ) | {h} ) )'
      letter_name: '(?: איי|בי|סי|די|אי|אף|ג''י|אייץ''|ג''יי|קיי|אל|אם|אן|או|פי|קיו|אר|אס|טי|יו|וי
                      |דבליו|אקס|וואי|זד )'
    takes_stop: '(?: {h}{1,3} | {prefix} (?: {h}{1,3} | פרופ ) | [A-Z][a-z]{0,3} ) \. {more}'
    patterns:
      - '{prefix} (?: {h}\. ){2,8} (?: {h} (?!{w}) )? {word_end}'
      - '{prefix} (?: {letter_name} \. ){1,5} {letter_name} {word_end}'
      - '{prefix} {h} \. {h} {word_end}'
      # Both genders in one word, as in כותבים.ות and את/ה.
      - '{h}{2,20}+ [./] (?: ות|יות|ים|ית|נה|ת|ה|י|ן|ם ) (?! {w} | ["'']{h} )'
      - '(?: [A-Z]\. ){2,8} {word_end}'
      - '{prefix} (?<={h}) (?= '' {h}{2} )'
      - '{w}+ (?: (?<={h}) ''?" (?={w}) {w}+ | (?<=\p{L}) '' (?=\p{L}) {w}+
                | (?<=\d) [.,:/\-] (?=\d) {w}+ | (?<=[A-Za-z]) [&.] (?=[A-Za-z]) {w}+ )*
         (?: (?<={h}) (?: {short} | (?!{quoted}) ) '' )?'

  # As in UD Serbian-SET: a hyphen joins, and an ordinal or abbreviation has its full stop.
  sr:
    parts:
      letter: '[A-Za-zčćđšžČĆĐŠŽ]'
      plain_word: '{letter}{5,}+ (?= [.:"] (?: [ ] | \Z ) )'
      number: '(?> \d+ (?: [.,:/\-] \d+ )* )'
    takes_stop: '(?: {number} | \p{L}{1,6} ) \. {more} (?! ["''] )
                 (?: (?! [)\]] ) | (?<= \d\. | (?<!{w}) \p{L}{1,3} \. ) )'
    patterns:
      - '(?: \p{L}\. ){2,8} {word_end}'
      - '(?i: tzv|npr|tj|prof|gđa|odn|engl ) \. {more}'
      # Both genders in one word, as in došao/la.
      - '\p{L}{3,20}+ / (?: la|a|na|ca|ce|ica|ice|ka|ke|kinja|kinje ) {word_end}'
      - '{w}+ (?: [\-''&] {w}+ | (?<=\d) [.,:/] (?=\d) {w}+ )* (?: (?<=\d) % )?'
