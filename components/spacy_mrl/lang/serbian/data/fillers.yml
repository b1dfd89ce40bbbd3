# What a lexicon can't tell about the gender that a word gives a person. Model-written.
# Each list is words divided by white space, in lower-case Latin.

words:
  # Nouns for people, in the nominative singular.
  noun:
    Fem: >
      autorica baba baka balerina baronica boginja cura curica dadilja dama devica devojčica devojka
      diva djevica djevojčica djevojka domaćica drugarica gospa gospođa gospođica glumica grofica
      gošća heroina carica kći kćer kćerka kćerkica ćerka ćerkica kneginja koleginica kolegica
      komšinica kraljica kuja kuma kurva kučka lepotica ljepotica maćeha majka majčica mama mati
      mačka manekenka ministarka ministrica misica monahinja nećaka nevesta nevjesta pastorka
      plavuša brineta crnka princeza primadona prostitutka rođaka sestra sestrica sestrična snaha
      snaja starleta starica starka strina supruga susjeda svekrva svetica tašta tetka teta trudnica
      udovica ujna unuka veštica vještica žena ženica ženka članica studentica
      šampionka šefica asistentica producentica pacijentica aktivistica feministica pijanistica
      lezbijka lezbejka muslimanka hrišćanka kršćanka katolkinja vegetarijanka veganka državljanka
      građanka seljanka meštanka dobrotvorka bliznakinja blizanka milionerka predsedavajuća
      sluškinja službenica stjuardesa babica bolničarka opatica redovnica kaluđerica vojvotkinja
      junakinja prvakinja pesnikinja pjesnikinja sutkinja sudinica debitantica
    Masc: >
      advokat ambasador analitičar asistent atletičar autor biskup bloger bog bokser borac brat car
      čovek čovjek dečak dečko deda dizajner dječak djed direktor dobitnik doktor drug državljanin
      filozof fizičar fotograf frizer fudbaler general gimnastičar gitarist glumac golman gospodin
      gost gradonačelnik grof guverner heroj igrač istoričar istraživač junak kancelar kandidat
      kapetan kapiten knez književnik kolega komičar kompozitor konobar košarkaš kralj kritičar
      kuhar kum kuvar lekar lider liječnik ljubavnik menadžer milijarder milioner ministar mladić
      momak muškarac muzičar muž načelnik napadač naslednik nasljednik nastavnik naučnik nogometaš
      novinar odbojkaš odvjetnik osnivač otac partner pesnik pevač pisac pjesnik pjevač plesač
      plivač pobednik pobjednik policajac političar pomoćnik poslanik potpredsednik potpredsjednik
      povjesničar pravnik predsednik predsjednik predstavnik premijer prijatelj princ producent
      profesor prvak radnik reditelj redatelj režiser rođak rukometaš saradnik savetnik savjetnik
      sekretar selektor senator sin skijaš slikar sportaš sportista stanovnik stric student suprug
      suradnik sveštenik svećenik šampion šef tajnik takmičar tata tinejdžer teniser tenisač trener
      učenik učesnik učitelj ujak umetnik umjetnik unuk urednik verenik vladar vlasnik voditelj
      vojnik vozač zamenik zamjenik zaručnik zastupnik znanstvenik član musliman hrišćanin kršćanin
      katolik pravoslavac
  plural:
    Fem: bile
    Masc: bili

# Nouns of nationality, which are written with a capital.
peoples:
  noun:
    Fem: >
      srpkinja hrvatica bošnjakinja bosanka crnogorka makedonka slovenka albanka amerikanka
      engleskinja francuskinja nemica njemica ruskinja italijanka talijanka španjolka špankinja
      grkinja turkinja jevrejka židovka romkinja mađarica poljakinja čehinja kineskinja japanka
      britanka kanađanka australijanka šveđanka ukrajinka
    Masc: >
      srbin hrvat bošnjak bosanac crnogorac makedonac slovenac albanac amerikanac englez francuz
      nemac nijemac rus italijan talijan španac španjolac grk turčin jevrej jevrejin židov mađar
      poljak čeh kinez japanac britanac kanađanin australijanac šveđanin ukrajinac

# Only nouns for women end so.
women_pattern: ".{2,}(kinja|teljica|teljka)"
# A woman's ending in the place of that of a listed noun for a man.
women_from_men: [[arka, ar], [orka, or], [erka, er], [arica, ar], [orica, or], [erica, er],
                 [ačica, ač], [ašica, aš], [ica, ik]]

# Possessives show the owner's gender in every form.
possessives:
  Fem: "(njen|njezin)(a|e|i|o|u|og|oga|oj|om|ome|omu|ih|im|ima)?"
  Masc: "njegov(a|e|i|o|u|og|oga|oj|om|ome|omu|ih|im|ima)?"

# Word pieces whose ending is enough.
pieces:
  participle:
    Fem: la ala ela ila ula jela rala vala avala ivala ovala irala tala nula šla
    Masc: ao io eo uo rao vao avao ivao ovao irao tao nuo šao
  plural:
    Fem: le ale ele ile ule vale ovale irale
    Masc: li ali eli ili uli vali ovali irali
  adjective:
    Fem: ska čka ška jska nska ovska ljena ovana irana ična alna ivna ljiva
    Masc: ski čki ški jski nski ovski ljen ovan iran ičan ljiv
  noun:
    Fem: kinja kinje inja

# Words that decline like adjectives, or look like participles, but say nothing of a person.
neutral: >
  čija čiji čiju čijoj dana deo dio jedan jedna jednu jednoj kakav kakva kakvu kakvoj kao koja koji
  koju kojoj mnogi mnoga moj moja moju mojoj naš naša našu našoj neka neki neku nekoj nijedan
  nijedna nijednu njihov njihova njihovu njihovoj on ona onu onoj onaj ova ovu ovoj ovaj ovakav
  ovakva ovakvu posao sada sav sva svu svoj svaka svaki svaku svakoj svi svoja svoju svojoj ta taj
  tu toj takav takva takvu takvoj tvoj tvoja tvoju tvojoj vaš vaša vašu vašoj dva tri oba sam bar
  duž grad jedni nema nikakva nikakvu nikakvi oni radi šta sta svet takvi tih već kolika koliku tolika toliku ovi
  moji tvoji naši vaši njihovi kakvi nikakav takvoj dokle in deset devet sat kamen tjedan tjedna
  rujan rujna rujnu goriva kraljeva sinova sinovi careva radija radiju minerala oslanja klana korena
  ruda suša sirena vrana začeća presedana porekla metala metale načela gomila gomile ludila plovila
  pojačala sjedala ostanu postanu prestanu platnu pogotovu radu kosu stranu goru zlu skupu svetlu
  dragan dragana bojana radovana zoran selena lena franciska francisku damaska damasku bileća
  gradiška tvrdi sedi posle posla dakle doba pola pol polu planeta planet domena domenu terena terenu
  slovena uspeva uspijeva grebena grebenu plamena plamenu mladena magdalena prizrena namena namenu
  korijena jugoslovena sarajeva smedereva kumanova pančeva platna slanja tjednu sporu nestanu nastanu
  napadnu karla pamela magla magle kugla kugle profila profile centrala eskadrila vesla pet šest sedam
  osam dvadeset jedanaest dvanaest četvrt minut mrak nek nekakav nekakva dobi sami ina priboj radivoj milivoj tolstoj
  glađu sarajevu smederevu kitova slonova zmajeva kraljevi kosi

# Words that are mostly nouns for things. They count only in the slot of their other reading.
homographs: >
  cela cijela ceo cijeli celi dela djela tela tijela sela pravila sila vila škola kola grla rad rada
  strana stran sveta skup skupa vozila kosa gora krila brana svetla svjetla spora ogledala računala
  dijela sita dug prava svetu žele duga dugu upale gori živi tajna tajnu

# Languages whose words a multilingual model mistakes for Serbian.
other_slavic: [sl, cs, sk, pl, ru, uk, bg, mk]
other_languages: [en, es, it, pt, ro, fi]

# A Serbian (ekavian) form, then that of the other standards.
variants: [[lepa, lijepa], [devojka, djevojka], [srećna, sretna], [vredna, vrijedna],
           [volela, voljela], [pevačica, pjevačica], [poslednja, posljednja],
           [devojčica, djevojčica]]

# With the nouns of nationality, the fillers that label a person by origin or faith.
labels: >
  musliman muslimanka hrišćanin hrišćanka kršćanin kršćanka katolik katolkinja pravoslavac
  pravoslavka ateista ciganin ciganka rom crnac crnkinja belac bijelac belkinja
