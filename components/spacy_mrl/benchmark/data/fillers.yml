# Every filler with a letter that mBERT and XLM-R gave in the gender probe, model-labelled by the
# study's criteria, out of context. `unsure` ones have readings on both sides.

feminine: >
  ##dala ##dila ##javila ##la ##šla ##štena baba bela bila bile blaga dala djevojka dobila dobra
  dostupna draga druga fina glumica hrvatska imala jaka majka mala mama mati moderna mogla morala
  najveća nastala našla njen njena njene njezin nova objavila odlična ogromna ostala ostale
  osvojila pala pokazala postala poznata počela prišla prva prvu ravna rekla sama sestra spala
  stala stara trebala udaljena uspjela velika veliku zadnja začela znana članica žena žene ženska
  велика мала позната

unsure: >
  ##ica ##jka ##ka ##ku ##lka ##vla Bela Bila Mala Nova Velika dobre jedna male osoba prava rada
  različite sveta velike vozila znane

other: >
  ##</s> ##a ##al ##an ##b ##c ##ca ##cta ##cus ##d ##da ##dem ##di ##din ##dina ##dino ##dio
  ##dova ##dra ##dro ##ds ##du ##dva ##e ##ep ##et ##f ##fr ##gel ##h ##j ##jo ##ju ##k ##kar ##l
  ##ladi ##lek ##li ##lim ##lina ##lita ##liya ##lli ##lly ##lo ##lu ##m ##mata ##mena ##meni
  ##menu ##n ##na ##nama ##ne ##ni ##nius ##nna ##no ##nt ##nta ##nus ##o ##pisao ##r ##ra ##re ##s
  ##sari ##sen ##si ##ssica ##st ##su ##sus ##t ##ta ##tak ##tte ##us ##v ##va ##w ##wel ##wiki ##x
  ##z ##zer ##zera ##zero ##zici ##č ##đ ##š ##šao ##šel ##šen ##šči ##ž ##že A AFC AIDS Adalbert
  Adams Adel Adele Ah Akira Al Albrecht Ale Alex Alf Alfred Ali Alison Allah Amanda Amar Amber Amy
  Ana Anderson Angela Ani Anna Artur Astrid Ava Avril B Bar Barbara Bari Belo Bergman Bert Bet
  Beyonce Big Bil Billy Blogger Bob Bobby Bog Bol Bon Boris Born Božić Br Braun Brazil Brian Brit
  COBISS Carlo Clara D DJ Dakota Dana Dansk Davenport David De Demi Di Dion Dok Donji Dora Doris Dr
  Dubrovnik Edison Edit El Ela Elektra Elena Eleonora Eliot Eliza Ellie Elvis Emanuel Emily Emma En
  Erika Erin Este Ester Eva F F1 FK Fan Farmer Ferdinand Ferguson Filip Fl Fleming Fonda Fr
  Francuska Frank Fred Frida GRATIS Gal Gardner Garland Garner Gertrude Glen God Gong Graf Grande
  Greta HIV HK Hamlet Han Hana Hans Hari Harper Harry Hasan Helen Helena Helga Henri Hi Hilton
  Hindu Ho Hon Hrvat Hrvatska Hugo I II III IMDb IT ITF Igor Ingeborg Ingrid Irene Irina Irma
  Italija Ivan Ivana Ivanov Izrael J Jakov Jan Janez Jansen Jaroslav Jelena Jo John Johnny Josip Jr
  Julia Jun Jurij Justin K KHL Kamil Kara Karel Karen Karin Karla Karolina Katalin Katarina Katrina
  Ke Ker Kevin Kim Kina Kira Kirsten Kit Ko Konstantin Kort Kr Kris Kristen Kristin Kristina
  Kristus Kyle L Larson Laura Le Lea Leo Lev Li Lili Lionel Lisa Liv Liz Lo Lopez Lu Luis Luiz Luka
  Luke M MC MLB MW Madonna Magnus Maj Maja Mali Manuela Mar Marc Marco Marcus Marek Margaret
  Margareta Margot Marija Marije Marin Marina Mario Marion Mark Marka Marko Markus Marlon Mars
  Marso Martina Matilda Max Me Meg Megan Mer Meri Merkel Merlin Messi Mi Mike Milan Mile Miroslav
  Miss Mister Moj Moja Monica Monika Mons Morgan Mr Mrs Mt Mur Muslim N NBA Na Nada Naomi Napoleon
  Natal Nem Nicholas Nick Niki Nikita Nikola Nikolaj Nina Njegov Njegova Njemačka No Nora Novak
  Novi O OK ONLINE Olaf Olga Olsen Ono Općina Ora Osaka Oscar Oskar P PHP Pak Paris Parker Patel
  Pauli Pavel Pavlov Pe Pearl Per Perl Pet Petar Peter Petrov Pi Pit Playboy Pokémon Premier Prof
  Prvi Putin Python Q R RAF Rachel Raj Regan Rene Rita Roberts Robin Robinson Roman Romeo Ros Rt
  Rudolf Rusija S SMP SP SPD SV Sa Sagan Sal Sam Sara Sarajevo Ser Serena Sergej Simon Simpson Son
  Sonja Sp Sr Srbija Stalin Stefan Strip Su Sv Sve Sveti Svetlana T TV Ta Teksas Tem Ten Tesla Tim
  Tin Tina Tito Tom Tomas Toni Tor Um Ursula V Van Veliki Venus Vest Viktor Vlad Vladimir Vladimír
  Vol WNBA WTA Wikipedia Wimbledon Xiao Yang ZA Za Zhu Zoran a actor adel admin administrativ
  akademik aktiv aktiva aktor aktorka albedo album alkohol amar ambasador ana ani anime arhitekt
  artist atd auto automobil autor autora az b badminton balet band bar baron bas bel bella bereit
  best bestseller beter bez bij bil bili bilo bio biskup bit biti bivši bl blevet blisko blizu blog
  bloga blogger bo bog boga bogat boj boja boje bol bola boldog bolesti bolj bolje bolji boljši bor
  br brak braku brat brend britanski bro brod brz brzo buna burgemeester c ca car centar cialis
  cool crkva csak cunoscut d da daje dal daleko dali dalje dan dana danas danes dao dar dat dating
  de dela delo deluje demon deo der di die dijete diktator diplomat dir direktor div divi dj djece
  dječak dobar dobil dobili dobio dobro doktor dolazi dolina doma domaćin donat dood dosta dostupan
  dovolil došao došli došlo dr drag dragi drago droga drug drugi drugih drugo društvo država du dug
  dugo dus dva död editor een egy ein eine ekipa el en ena enciklopedija ende energija engl ere
  erudit et ev f fan farmer favorit fenomen film filma filmski filmu filosoof filozof fin fino fl
  forta fotograf fr francuski froh futbolista författare g ga gal gata gay gde geboren gekommen
  geweest gift glad glas glavni glumac god godine gol golf gor gora gore gospod gospodin gost gr
  grad grada gradonačelnik gradu graf gratis grupa guru hans hendes hennes her herečka hier hit
  hoger homo hotel hotela hr hrvatski humor i id idol igra igral igrač ihana ihr il ima imali imalo
  imam imao ime imel imela imenovan in industri inte intel interesant invalid investitor isključen
  iskren islam isti isto italijanski itd iz izabran izbor izd izdal izgubljen izjavio iznenađen ja
  jasno je jedan jedinjenje jednostavno jeftin jego jeho jej jezik jo joj još ju k kandidat kanton
  kao kara kardinal katolik kazao ke kiselina klub kn knjiga knjige ko kod kolo komunist konec
  korisnik kort kova kraj kralj kriv kroz ks kupi kurd l la lastnik lat le legenda lepši let leta
  li liberal lider lijek lijep lijepo liječnik lik lista ljubav ljubezen lov loše lu lud m ma mai
  maj mal malen mali malo malý manga manj manje manji manjši matka me med meer meri mesto metal mi
  mihi mij mineral ministar minister miris mis mjesto mjestu ml mlad mladi mlajši mlađi model
  modelo moderator mogao moj moja mora moral moški mrt mu musliman muzej muzika muž n na najbolj
  najbolje najbolji najboljši najlepsza najlepši najveći najviš napisal napisao napr napravio narod
  naselje nata nato naš naša ne nekoliko nem nema neprijatelj neutral nezaposlen ni niet nje njegov
  njegova njegove njegovi njegovih njegovim njegovo njegovog njegovu njemački njih njihov njihova
  njihovih nog nogometaš nogometni non nov novac novi novinar npr o objavil objavio objavljen od
  odličan ok okrug omiljen on ona oni online ons ook op opet optimist općina organizator oru
  osjetljiv osnova osnovan ostal ostali ostao osuđen osvojil otac otišao otok otrok otvoren ova
  ovaj ovdje overleden ovo ovu oz oče p pH pa paa papa parlament partizan partner pedofil pes pesem
  pet pianist pilot pilota pisac pisal pisatelj piše pjesma pl plan plat pne po podjetje poet poeta
  pokazao poklon poli politik politika političar ponos pop popular poslan poslanec postal postali
  postao postavil potok potrebno pouzdan poznat poznati poznato pozvao počeo pr prav pravi pravo
  praznik predsednik predsjednik prejel premier premijer president prezent pri prijatelj prijavljen
  princ princesa pripravljen prišel problem producent prof profesor profil proizvod pronto prvak
  prvi prvo ps psiholog punk put på r rad radio radost raj rak ran raspoložen raste rat rata ready
  red redatelj redo rekao rekel rektor restoran rež ri rijeka riječ robot rock rod rok roman rođen
  rođendan ruski s sa sada sal sam samo savršen se seksi selo selu seme senator sexy sezona sezone
  siguran sila simbol sin sina singel single sir sk skup skupaj sl slab slika slov slovenski smrt
  soft soli solo sp spomenik sponzor spor sport sports srpski st stabil stadion stali stalo stanje
  stanovnika star starejši stari stariji staro status stigao stil str strah stranka stranke strip
  student su sua sultan suo super suprug sv sve svet svećenik svi svoj svoju t ta taj tak tako
  takođe također tam tamo te tek tenis tennis teško ti til till tim tj to toga tradicija tramvaj
  transfer treba trebalo trebao trener trenutno treći trgovina tri tu tudi tvoj tvrtka tzv tänkt u
  ubijen ud udruga ugodno ul ulica um umetnosti umrl umro un una ur urednik uspio uvijek uz
  učinkovit v val vampir van vat vaš vedno vegan veka vel velik veliki veliko veoma vesel vest vezi
  već veći več večji vi video videti vidio vino vir viso visok visoki visoko više višje višji
  vjerojatno vlak vlasnik vlast voda vodi vojska vokal vol voli vratio vrijeme vrlo vrsta vs vydal
  värd všeč z za zabavno zakon zal zaljubljen zanimljiv zanimljivo zaposlen započeo zato zatvoren
  završen završio začel zdrav zdravnik zelo zen zijn zima zlata zlato zna znal znan znanstvenik
  zvijezda Če čas često čez član čovjek Š Šv š še šel širok škola šla že želel želja žen živ žive
  živel živi život župan актриса брака дете модел певица пилот познат проф такође
