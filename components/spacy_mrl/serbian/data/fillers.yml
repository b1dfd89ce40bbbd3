# What a lexicon can't tell about the gender that a word gives a person. Model-written.
# Each list is words divided by white space, in lower-case Latin.

# Nouns for people, in the nominative singular.
nouns:
  Fem: >
    autorka autorica baba baka balerina baronica boginja cura curica dadilja dama devojčica devojka
    diva djevojčica djevojka dobitnica doktorka doktorica domaćica drugarica gospođa gospođica
    glumica grofica gošća heroina igračica kancelarka kandidatkinja carica kći kćer kćerka ćerka
    kneginja književnica koleginica kolegica komšinica konobarica kraljica kuma kurva lepotica
    ljepotica ljubavnica maćeha mačka majka mama manekenka ministarka ministrica misica
    nastavnica naslednica nasljednica naučnica nećaka nevesta nevjesta novinarka osnivačica
    pevačica pjevačica plesačica plivačica pobednica pobjednica političarka predsednica
    predsjednica predstavnica premijerka princeza prijateljica profesorka profesorica radnica
    rediteljka redateljica rođaka sekretarica senatorka sestra skijašica slikarka slikarica snaha
    spisateljica studentica supruga svetica šampionka šefica teniserka tenisačica tetka trudnica
    učenica učesnica učiteljica udovica umetnica umjetnica unuka verenica veštica vještica
    vladarka vlasnica voditeljka voditeljica zaručnica znanstvenica žena članica
  Masc: >
    advokat autor biskup bog borac brat car čovek čovjek dečak dečko deda dječak djed direktor
    dobitnik doktor drug državljanin fudbaler general glumac gospodin gost grof heroj igrač junak
    kandidat kapiten knez književnik kolega kompozitor košarkaš kralj kum lekar liječnik ljubavnik
    ministar mladić momak muškarac muzičar muž nastavnik naučnik nogometaš novinar osnivač otac
    pesnik pevač pisac pjesnik pjevač pobednik pobjednik političar poslanik predsednik predsjednik
    predstavnik premijer prijatelj princ producent profesor prvak radnik reditelj redatelj režiser
    rođak selektor sin slikar sportista stric student suprug sveštenik šampion šef tata teniser
    trener učenik učitelj ujak umetnik umjetnik unuk vladar vlasnik voditelj vojnik član

# Endings that only nouns for women have.
noun_endings:
  Fem: [kinja, teljica, teljka]

# Possessives show the owner's gender in every form.
possessives:
  Fem: "(njen|njezin)(a|e|i|o|u|og|oga|oj|om|ome|omu|ih|im|ima)?"
  Masc: "njegov(a|e|i|o|u|og|oga|oj|om|ome|omu|ih|im|ima)?"

words:
  Fem: bile

# Endings of past participles, each with the ending of its infinitive.
participles:
  active_Fem: [[la, ti], [kla, ći], [gla, ći], [šla, ći]]
  active_Masc: [[o, ti], [kao, ći], [gao, ći], [šao, ći]]
  passive: [[an, ati], [ut, uti], [en, iti], [en, eti], [ljen, iti], [ljen, liti], [njen, niti],
            [đen, diti], [ćen, titi], [šćen, stiti], [šten, stiti], [čen, citi], [šen, siti],
            [žen, ziti]]

# Word pieces whose ending is enough.
pieces:
  Fem: la ala ela ila ula jela rala vala avala ivala ovala irala kinja kinje inja
  Masc: ao io eo uo rao vao avao ivao ovao irao

# Words that decline like adjectives, or look like participles, but are mostly something else.
neutral: >
  čija čiji dana deo dio druga drugi ista isti jedan jedna kakav kakva kao koja koji mnogi moj moja
  naš naša neka neki nijedan nijedna njihov njihova on ona onaj ova ovaj ovakav ovakva posao sada
  sav sva svaka svaki svi svoj svoja ta taj takav takva tvoj tvoja vaš vaša dva tri oba sam
  cela cijela ceo cijeli celi dela djela tela tijela sela pravila sila vila škola kola
  bar duž grad grla jedni nema nikakva nikakvi oni rad rada radi strana stran šta svet sveta
  skup skupa takvi tih već vozila
