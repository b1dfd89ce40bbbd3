# Model-written. Pronouns and auxiliaries in all their forms, with the SET treebank's lemmas, and
# foreign names in Serbian spelling, of which the public lists have few.
PRON:
  ja: ja mene me meni mi mnom mnome
  ti: ti tebe te tebi tobom
  "on": on ona ono njega ga nj njemu mu njim njime nje je ju njoj joj nju njom njome
  mi: mi nas nama nam
  vi: vi vas vama vam
  oni: oni one ona njih ih njima im
  sebe: sebe se sebi sobom
  ko: ko koga kog kome kom kim kime
  što: što šta čega čemu čim čime
  neko: neko nekoga nekog nekome nekom nekim nekime
  niko: niko nikoga nikog nikome nikom nikim nikime
  iko: iko ikoga ikog ikome ikom ikim
  svako: svako svakoga svakog svakome svakom svakim
  nešto: nešto nečega nečeg nečemu nečem nečim
  ništa: ništa ničega ničeg ničemu ničem ničim
  išta: išta ičega ičeg ičemu ičim
  svašta: svašta svačega svačeg svačemu svačem svačim
DET:
  moj: moj moja moje moji mog moga mojeg mom mome mojem mojoj moju mojom mojim mojih mojima
  tvoj: tvoj tvoja tvoje tvoji tvog tvoga tvojeg tvom tvome tvojem tvojoj tvoju tvojom tvojim tvojih tvojima
  svoj: svoj svoja svoje svoji svog svoga svojeg svom svome svojem svojoj svoju svojom svojim svojih svojima
  naš: naš naša naše naši našeg našega našem našoj našu našom našim naših našima
  vaš: vaš vaša vaše vaši vašeg vašega vašem vašoj vašu vašom vašim vaših vašima
  njegov: njegov njegova njegovo njegove njegovi njegovog njegovom njegovoj njegovu njegovim njegovih njegovima
  njen: njen njena njeno njene njeni njenog njenom njenoj njenu njenim njenih njenima
  njihov: njihov njihova njihovo njihove njihovi njihovog njihovom njihovoj njihovu njihovim njihovih njihovima
  taj: taj ta to te ti tog toga tom tome toj tu tim time tih tima
  ovaj: ovaj ova ovo ove ovi ovog ovoga ovom ovome ovoj ovu ovim ovime ovih ovima
  onaj: onaj ona ono one oni onog onoga onom onome onoj onu onim onime onih onima
  koji: koji koja koje kog koga kojeg kom kome kojem kojoj koju kojom kojim kojih kojima
  čiji: čiji čija čije čijeg čijem čijoj čiju čijom čijim čijih
  sav: sav sva sve svi svo svog sveg svega svemu svoj svu svom svim svime svih svima
AUX:
  biti: >-
    sam si je smo ste su jesam jesi jeste jest jesmo jesu nisam nisi nije nismo niste nisu bih bi
    bismo biste biše budem budeš bude budemo budete budu budi budimo budite bio bila bilo bili bile
    biću bićeš biće bićemo bićete beh beše besmo beste behu bejah bejaše bejasmo bejaste bejahu
  hteti: ću ćeš će ćemo ćete neću nećeš neće nećemo nećete
VERB:
  hteti: hoću hoćeš hoće hoćemo hoćete hteo htela htelo hteli htele htedoh htede htedosmo htedoše
  moći: mogu možeš može možemo možete mogao mogla moglo mogli mogle mogoh mogosmo mogoše
NOUN:
  otac: otac oca ocu oče ocem očevi očeva očevima očeve
  čovek: čovek čoveka čoveku čoveče čovekom ljudi ljude ljudima

women: [Adel, Agata, Ajrin, Alis, Amanda, Amelija, Anabel, Andžela, Anet, Astrid, Barbara, Beatris,
  Bernadet, Beti, Bjanka, Bridžit, Brižit, Britni, Dajana, Debora, Doris, Doroti, Džejn, Dženifer,
  Džesika, Džil, Džoan, Džudit, Džulija, Edit, Elen, Elizabet, Eloiz, Emili, Ester, Evelin, Fatima, Federika,
  Fiona, Florens, Fransoaz, Frančeska, Gabrijela, Grejs, Greta, Gudrun, Gven, Hajdi, Hana, Helen, Helga,
  Holi, Ingrid, Ines, Iris, Izabel, Joko, Karen, Karla, Karmen, Kerol, Kejt, Keli, Ketrin, Kim, Kler,
  Klaudija, Kristin, Lejla, Linda, Liz, Loren, Luiz, Lusi, Madlen, Margaret, Mari, Marin, Marta, Megan,
  Melani, Meri, Mercedes, Mišel, Mirjam, Moli, Monik, Naomi, Natali, Nensi, Nikol, Olivija, Pamela, Patriša,
  Penelopa, Rebeka, Rejčel, Rouz, Rut, Sabin, Samanta, Sara, Seli, Selin, Serena, Silvi, Simon, Skarlet,
  Sofi, Stefani, Suzan, Šarlot, Šeron, Širli, Tereza, Ulrike, Ursula, Valeri, Vanesa, Vendi, Vivijan,
  Žaklin, Žanet]
men: [Abdulah, Ahmed, Alan, Albert, Aleksej, Alfred, Anri, Antonio, Artur, Ben, Bernar, Bob, Brajan, Brus,
  Čarls, Danijel, Dejvid, Dijego, Dmitrij, Donald, Džejms, Džek, Džeremi, Džon, Džordž, Džozef, Edvard,
  Emanuel, Endru, Erik, Fernando, Francisko, Frank, Fridrih, Gerhard, Gordon, Ginter, Hans, Harold, Hasan,
  Helmut, Henri, Huan, Jozef, Karl, Karlos, Kevin, Klaus, Kris, Lari, Luis, Majkl, Manuel, Mario, Mark,
  Martin, Metju, Mehmet, Migel, Mustafa, Nikolas, Olaf, Oliver, Pablo, Patrik, Pedro, Piter, Pjer, Pol,
  Rafael, Ričard, Robert, Rodžer, Ronald, Sem, Sergej, Silvio, Stiven, Tom, Tomas, Toni, Vilijam, Volfgang,
  Volter, Žak, Žan]
surnames: [Adams, Alen, Alvarez, Anderson, Bauer, Bejker, Beker, Bel, Benet, Bergman, Bernar, Bjanki, Blek,
  Braun, Bruks, Čen, Dejvis, Dibua, Dipon, Dijaz, Džekson, Džonson, Džons, Edvards, Eriksen, Evans, Fernandez,
  Ferari, Fišer, Foster, Garsija, Gomez, Gonzales, Grin, Grej, Hansen, Haris, Hil, Hofman, Hol, Horvat, Hjuz,
  Ivanov, Jang, Jensen, Jilmaz, Kaja, Karter, Kembel, King, Klajn, Klark, Koen, Kolins, Konti, Koh, Kovalski,
  Kuk, Kuper, Larsen, Lefevr, Li, Lopez, Majer, Martines, Marfi, Miler, Mičel, Moreno, Morgan, Moris, Mur,
  Nađ, Nelson, Nilson, Novak, Olsen, Parker, Perez, Piterson, Popesku, Ramirez, Rid, Rihter, Riči, Rivera,
  Roberts, Robinson, Rodrigez, Rosi, Romano, Sančez, Santos, Silva, Simpson, Skot, Smirnov, Smit, Stjuart,
  Suzuki, Šefer, Šmit, Šnajder, Šulc, Tanaka, Tejlor, Terner, Tompson, Tores, Vagner, Vajt, Vang, Veber,
  Vilijams, Vilson, Voker, Volf, Votson, Vud]
