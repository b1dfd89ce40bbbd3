# For the model of sentence boundaries, in lower-case Latin. All of it is model-written. After a
# change here, train it again: scripts/sentence_model/ says how, and what a template's slots are.

prefixes: ""

classes:
  auxiliary: je su sam si smo ste će ću ćeš ćemo ćete bi bih bismo biste nije nisu nisam neće se
    ima nema može mogu treba mora
  title: dr mr prof doc sv gđa gđe gđi gđu gđica gđice gđici gđicu
    gosp dipl inž ing gen puk ppuk maj kap por akad adv arh ecc
    spec msc prim sc asist vlč mons pok mrs ms st jr ul bul opš rođ tzv
  reference: br str čl st tač tab tabl sl pogl gl od odelj knj sv vol izd tom tel mob faks fig graf
    dijagr par pril op
  inner: npr tj odn engl eng lat grč nem fr franc ital rus mađ tur špan vs up usp isp zv uklj cca
    pribl prev ur prir min maks max prim vanr red
  trailing: itd dr sl god g din mil mlrd min ml sr tsl sek kom vek
  letter: a b c č ć d dž đ e f g h j l lj m n nj p q r š t v w x y z ž
  labelled: vitamin vitamina vitaminom grupa grupe grupi grupu klasa klase klasi klasu kategorija
    kategorije kategoriji kategoriju tip tipa plan plana planu hepatitis hepatitisa tačka tačke tački
    prilog priloga prilogu zona zone zoni zonu blok bloka bloku ulaz ulaza ulazu serija serije seriji
    liga lige ligi varijanta varijante varijantu slovo slovom sektor sektoru terminal terminalu
  month: januara februara marta aprila maja juna jula avgusta septembra oktobra novembra decembra
  in_month: januaru februaru martu aprilu maju junu julu avgustu septembru oktobru novembru decembru
    leto jesen proleće zimu
  speech: rekao rekla rekli reče kaže kazao kazala upitao upitala upita pita pitao pitala viknuo
    viknula povika uzviknuo uzviknula odgovorio odgovorila odgovori dodao dodala dodaje prenosi
    šapnuo šapnula poručio poručila napisao napisala
  preposition: u na o po sa s za od do iz pri prema posle nakon pre tokom između kod uz bez
  joiner: i ili ali da koji koja koje kao što te ni
  starter: to on ona oni ono mi vi ja ti ovo ova ovaj taj ta tada zatim potom onda međutim ipak
    kada kad ako iako dok jer zato tako takođe danas juče sutra sada još već sve svi niko neki mnogi
    ko šta kako zašto gde tu tamo ovde osim pored kasnije njegov njegova njen njena njihov naš

others:
  adjective: Međunarodnom Svetskom Evropskom Beogradskom Novosadskom Balkanskom Olimpijskim Zimskim
    Letnjim Filmskom Godišnjoj Generalnoj Redovnoj Gardijske Vojvođanske Srpskog Državnom Sterijinom
    Međunarodni Svetski Evropsko Dečjem Oktobarskom Vukovom Sajmu Festivalu Kongresu Skupštini
    Saboru Prvenstvu Kupu Salonu Bijenalu Samitu Danima Igrama Konferenciji Zakona Ustava Statuta
  since: Od Do Tokom Krajem Početkom Sredinom Već Još Tek Godine Posle Pre Leta
  ending: i_dr i_sl itd itd din god min mil
  item_letter: a b v g d c e

templates:
  - "{head} {title}. {name} {tail}¶"
  - "{head} {title}. {title}. {name} {tail}¶"
  - "{Title}. {name} {tail}¶"
  - "{head} {clipped}. {name} {tail}¶"
  - "{head} {reference}. {number} {tail}¶"
  - "{head} {preposition} {reference}. {number} {tail}¶"
  - "{head} {clipped}. {number} {tail}¶"
  - "{head} {clipped}. {tail}¶"
  - "{head} {trailing}. {tail}¶"
  - "{head} ({inner}. {name}) {tail}¶"
  - "{head}, {inner}. {name} {tail}¶"
  - "{head} {Letter}. {name} {tail}¶"
  - "{head} {name} {Letter}. {name} {tail}¶"
  - "{head} {Letter}. {Letter}. {name} {tail}¶"
  - "{Letter}. {name} {tail}¶"
  - "{head} {labelled} {Letter}.¶ {sentence}"
  - "{head} {labelled} {Letter}.¶ {sentence}"
  - "{head} {common} {Letter}.¶ {Starter} {tail}¶"
  - "{head} {name} {roman}.¶ {sentence}"
  - "{head}, {common} {ending}.¶ {sentence}"
  - "{head} {common} {ending}.¶ {sentence}"
  - "{head} {preposition} {number}. {adjective} {tail}¶"
  - "{head} {preposition} {roman}. {adjective} {tail}¶"
  - "{head} {number}. {adjective} {tail}¶"
  - "{Preposition} {number}. {adjective} {tail}¶"
  - "{head} {number}. {Month} {tail}¶"
  - "U {in_month} {year}. {name} {auxiliary} {tail}¶"
  - "U {in_month} {year}. {sentence}"
  - "{since} {year}. {name} {auxiliary} {tail}¶"
  - "{since} {number}. {month} {year}. {name} {tail}¶"
  - "{number}. {month} {year}. {name} {auxiliary} {tail}¶"
  - "{head} u {in_month} {year}.¶ {sentence}"
  - "{head} {number}. {month} {year}.¶ {sentence}"
  - "{head} {common} {number}.¶ {sentence}"
  - "{head} {starter}.¶ {sentence}"
  - "\n{heading}¶ {sentence}"
  - "\n{short}\n{tail}¶"
  - "{head} u {in_month} {year}. {name} {tail}¶"
  - '"{clause}{ask}" {speech} je {name}.¶'
  - "{dash} {clause}{ask} {dash} {speech} je {common}.¶"
  - "{dash} {clause}{ask} {dash} {speech} {name}.¶ {dash} {sentence}"
  - '{head} je {speech}: "{clause}{ask}"¶ {sentence}'
  - '{sentence} ,,{clause}", {speech} je {name}.¶'
  - '{head} "{short}{ask}" {tail}¶'
