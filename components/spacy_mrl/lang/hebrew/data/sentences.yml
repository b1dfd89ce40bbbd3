# For the model of sentence boundaries. All of it is model-written. After a change here, train it
# again: scripts/sentence_model/ says how, and what a template's slots are.

prefixes: ו ב ל מ ה ש כ וב ול ומ וה שב של מה

classes:
  # Words that look like a prefix and a letter or a title.
  short_word: לב מס בן בת לו לה לי בו בה בי שב שר שן בד בז כד כף לח לך מד מת שש שק שם מי בא לא בך מידי
    בידי שלו שלה שלי מאי כלל בלב הלב המס השר הבן הבת שמי ברח לשד משה שמש ממש ללב וכך ולא שלא הבא
  letter: א ב ג ד ה ו ז ח ט י כ ל מ נ ס ע פ צ ק ר ש ת
  starter: הוא היא הם הן אני אנחנו אנו אתה אתם זה זו זאת אלה אבל אך אולם לכן אז כך גם רק לא אין יש כל
    אם כאשר כדי לאחר אחרי לפני מאז היום אתמול מחר עכשיו שם כאן מה מי למה איך האם עוד כבר
  speech: אמר אמרה אמרו שאל שאלה שאלו שואל שואלת צעק צעקה קרא קראה ענה ענתה השיב השיבה תהה תהתה
    הוסיף הוסיפה כתב כתבה לחש לחשה מחה סיכם סיכמה אומר אומרת שאלתי אמרתי
  joiner: של את על עם אל או כי בין אשר מן עד לפי ידי בידי מאת כמו נגד ללא בלי אצל מול
  title: סט ד"ר פרופ גב מר דר עמ טל רח שד מיס מיסטר וכו
  letter_name: איי בי סי די אי אף ג'י אייץ' ג'יי קיי אל אם אן או פי קיו אר אס טי יו וי דבליו אקס וואי
  labelled: כיתה כיתות שכונה רובע אזור סוג דרג דרגה שלב חלק פרק סעיף נספח ויטמין יום בית בניין אגף גוש
    קבוצה רמה תוכנית תכנית מחלקה פלוגה כניסה שער אולם מועד סמסטר ליגה שנה טיפוס מסוג שטח סבב כרך
  name: כהן לוי מזרחי פרץ ביטון דהן אברהם פרידמן אזולאי מלכה כץ יוסף דוד עמר אוחיון חדד גבאי אדרי
    לוין שפירא גולדברג רוזנברג קליין ברק שמיר רבין פרס בגין אלון שרון עגנון ביאליק יהושע עוז גרוסמן
    אשכנזי סגל גולן שלום בן הררי הלוי הרצוג הרצל וייס ויצמן רון בר אלוני גורדון קנדי בוש סמית לואיס
    ג'ונס בראון פול פטרסבורג מורגן אליוט רולינג מילר לנדאו חיות נאור רובין זילברמן שוורץ ברנר

others:
  short_title: סט גב דר מר פרופ רח שד
  numbered: עמ מס טל ת.ד
  person: השופט השופטת ד"ר פרופ' עו"ד הסופר המשורר מאת בידי מר הרב ח"כ הנשיא
  prefix: ו ב ל מ ש ה
  item_letter: א ב ג ד ה
  inclusive: ות יות ת ה ית ן

templates:
  - "{head} {letter}. {name} {tail}¶"
  - "{head} {person} {letter}. {name} {tail}¶"
  - "{head} {joiner} {letter}. {name} {prefix}{letter}. {name}.¶"
  - "{head} {prefix}{letter}. {name} {tail}¶"
  - "{head} {name} {letter}. {name} {tail}¶"
  - "{head} {letter}. {letter}. {name} {tail}¶"
  - "{head} {letter}. {common} {tail}¶"
  - "{letter}. {name} {tail}¶"
  - "{head} {name} {letter_name}. {name} {tail}¶"
  - "{head} {letter_name}. {letter_name}. {letter_name}. {tail}¶"
  - "{head} {prefix}{letter_name}. {letter_name}. {name} {tail}¶"
  - "{head} {short_title}. {name} {tail}¶"
  - "{head} {prefix}{short_title}. {name} {tail}¶"
  - "{head} {prefix}{short_title}. {common} {tail}¶"
  - "{head} {numbered}. {number} {tail}¶"
  - "{head} {labelled} {letter}.¶ {sentence}"
  - "{head} {prefix}{labelled} {letter}.¶ {sentence}"
  - "{head} {prefix}{labelled} {letter}'.¶ {sentence}"
  - "{head} {letter}.¶ {starter} {tail}¶"
  - "{head} {year}.¶ {sentence}"
  - "{head} {short_word}.¶ {sentence}"
  - "{head} {name}.¶ {sentence}"
  - '{head} {name}.¶ "{clause}".¶'
  - "{clause}?¶ {speech} {tail}¶"
  - "{head} {number}.¶ {sentence}"
  - "{clause}׃¶ {clause}׃¶"
  - '"{clause}{ask}" {speech} {name}.¶'
  - '"{clause}{ask}" {speech} {tail}¶'
  - '"{clause}{ask}" הוא {speech}.¶'
  - "{dash} {clause}{ask} {dash} {speech} {common}.¶"
  - "{dash} {clause}{ask} {speech} {name}.¶ {dash} {sentence}"
  - '{head} {speech}: "{clause}{ask}"¶ {sentence}'
  - '{short} {speech}: "{short}{ask}"¶ {sentence}'
  - '{head} {speech}: "{short}{ask} {clause}".¶'
  - '{head} {speech}: "{short}... {tail}"¶'
  - '"{clause}{ask}"¶ {sentence}'
  - '{head} "{short}{ask}" {tail}¶'
  - "{head} {common}.{inclusive} {tail}¶"
  - "{head} - - -¶ {sentence}"
