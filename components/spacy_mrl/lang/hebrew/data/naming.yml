# How one person, place or organisation is named in several ways. Model-written.

# Words that a name may have or lack.
generic: [מדינת, העיר, עיר, הכפר, קיבוץ, מושב, האי, חברת, מפלגת, תנועת, ארגון, עיתון, העיתון, רשת, סוכנות, קבוצת, בעמ,
          כנסיית, מנזר]
# Those that an acronym may skip.
minor: [של, על, אנד, of, the, and, for]
# Those within a person's name that are no name by themselves.
particles: [בן, בת, בר, אבו, אבן, אל, עבד, דה, די, דל, ואן, פון, לה, הבן, האב, גוניור]
# Those before it that are no part of it.
honorifics: [מר, גב, גברת, דר, פרופ, חכ, עוד, הרב]
# Those that open a message, before the name of its reader.
greetings: [שלום, היי, הי, אהלן, תודה]
# A name opens with its head, so a short form is its start: הכנסת is not ועדת הכנסת.
head_first: true
# The usual short forms of each name, without quotation marks.
aliases:
  - [ארצות הברית, ארהב, אמריקה]
  - [הממלכה המאוחדת, בריטניה]
  - [ברית המועצות, בריהמ, ברהמ]
  - [האומות המאוחדות, האום, אום]
  - [צבא ההגנה לישראל, צהל]
  - [תל אביב יפו, תל אביב, תא]

# Words that come before a number and say what it is.
phone_cues: [טל, טלפון, נייד, פלאפון, סלולרי, פקס, וואטסאפ, תתקשר, תתקשרי, התקשרו]
id_cues: [תז, מז, זהות, דרכון]
phone_regions: [IL]
