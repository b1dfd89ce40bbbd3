# Every filler with a letter that mBERT gave in the gender probe, and XLM-R for its `full` size,
# model-labelled by the study's criteria, out of context.
# `unsure` ones have readings on both sides.

feminine: >
  ##dala ##dila ##javila ##la ##lila ##šla ##štena ##žna baba bela bila bile blaga dala djevojka
  dobila dobra dostupna draga druga fina glumica hrvatska imala ista jaka majka mala mama mati
  moderna mogla morala najveća nastala našla njen njena njene njezin nova objavila odlična ogromna
  ostala ostale osvojila pala pokazala postala poznata počela prišla prva prvu ravna rekla sama
  sestra spala stala stara trebala udaljena uspjela velika veliku zadnja začela znana članica žena
  žene ženska велика мала позната

unsure: >
  ##ica ##jka ##ka ##ku ##lka ##vla Bela Bila Druga Mala Nova Ruska Velika dobre jedna male osoba
  prava rada različite sva sveta svete velike vozila znane

other: >
  ##</s> ##a ##al ##an ##b ##c ##ca ##cta ##cus ##d ##da ##dem ##di ##din ##dina ##dino ##dio
  ##dova ##dra ##dro ##ds ##du ##dva ##e ##ep ##et ##f ##fr ##gel ##h ##j ##ja ##jo ##ju ##k ##kar
  ##l ##ladi ##lek ##li ##lim ##lina ##lita ##liya ##lli ##lly ##lo ##lu ##m ##mata ##mena ##meni
  ##menu ##n ##na ##nama ##ne ##ni ##nius ##nna ##no ##nt ##nta ##nus ##o ##pisao ##r ##ra ##re ##s
  ##sari ##sen ##si ##ssica ##st ##su ##sus ##t ##ta ##tak ##tte ##us ##v ##va ##w ##wel ##wiki ##x
  ##z ##zer ##zera ##zero ##zici ##č ##đ ##š ##šao ##šel ##šen ##šnji ##šči ##ž ##že A AFC AIDS
  Abdul Abraham Adalbert Adams Adel Adele Ah Aida Akira Al Ala Alan Albert Albrecht Ale Aleksandar
  Aleksandra Alex Alf Alfred Ali Alison Allah Alma Amanda Amar Amber Amer Amy Ana Anderson Andrea
  Andrej Andres Angela Ani Anna Armstrong Artur Astrid Ava Avril B Bar Barack Barbara Bari Belo Ben
  Bergman Bert Bet Beyonce Big Bil Billy Bin Blogger Bob Bobby Bog Bol Bolt Bon Bora Boris Born
  Božić Br Braun Brazil Brian Brit Britney Bruno CDP COBISS Cara Carlo Carlos Carolina Clara D D1
  DJ Dakota Dana Dansk Davenport David De Demi Di Dion Discogs Doc Dok Donald Donji Dora Doris Dr
  Dubrovnik Ed Edison Edit Edvard El Ela Elektra Elena Eleonora Eliot Eliza Ellie Elvis Emanuel
  Emily Eminem Emma En Engels Erika Erin Eros Este Ester Eva F F1 FK Fan Farmer Federer Felipe
  Ferdinand Ferguson Fidel Filip Fl Fleming Fonda Ford Fr Francuska Frank Fred Frida GRATIS Gaga
  Gal Gardner Garland Garner Gerhard Gertrude Gianni Gibson Glen God Gomez Gong Gordon Grad Graf
  Grande Greta HIV HK Hamilton Hamlet Han Hana Hans Hari Harper Harry Hasan Havel Helen Helena
  Helga Henri Herman Hi Hilton Hindu Ho Hon Hopkins Hrvat Hrvatska Hugo I II III IMDb IT ITF Igor
  Immanuel Ingeborg Ingrid Irene Irina Irma Italija Ivan Ivana Ivanov Izrael J Jakov Jan Jana Janez
  Jansen Jaroslav Jelena Jo Johan John Johnny Josip Jr Juan Julia Jun Jurij Justin K KHL Kafka Kami
  Kamil Kant Kara Karel Karen Kari Karin Karl Karla Karolina Katalin Katarina Katrina Ke Ker Kevin
  Kim Kina King Kira Kirsten Kit Ko Konstantin Kort Kr Kral Kris Kristen Kristin Kristina Kristus
  Kurt Kyle L LGBT Lana Lara Larson Laura Le Lea Lenin Leo Leonard Leonardo Lev Lewis Li Lili Lina
  Linda Lionel Lisa Liv Liz Lo Lopez Lu Luis Luiz Luka Luke M MC MLB MW Madonna Magnus Maj Maja
  Mali Mandela Manuela Mar Mara Marc Marco Marcus Marek Margaret Margareta Margot Maria Marija
  Marije Marin Marina Mario Marion Marisa Mark Marka Marko Marks Markus Marlon Mars Marso Marta
  Martin Martina Marx Matilda Max Me Meg Megan Mer Meri Merkel Merlin Messi Met Mi Mike Milan Mile
  Mira Miranda Miroslav Miss Mister Moj Moja Mon Monica Monika Mons Morgan Moro Mozart Mr Mrs Mt
  Mur Muslim N NBA Na Nada Nadal Nana Naomi Napoleon Naruto Natal Nelson Nem Nicholas Nick Niki
  Nikita Nikola Nikolaj Nil Nils Nina Njegov Njegova Njemačka No Nora Novak Novi O OK ONLINE Obama
  Olaf Olga Olsen Ono Općina Ora Osaka Oscar Oskar P PHP PS Pablo Pak Pamela Paris Parker Parks
  Patel Pau Paula Pauli Paulo Pavel Pavlov Pe Pearl Pedro Per Perl Pet Petar Peter Petra Petrov Pi
  Picasso Pit Playboy Pokémon Pol Pola Pr Premier Prof Prvi Puccini Putin Python Q R RAF Rachel
  Rafael Raj Rap Regan Rene Rita Roberts Robin Robinson Rodrigo Roman Romano Romeo Ronald Ronaldo
  Ronda Ros Rt Rudolf Rusija S SAD SMP SP SPD SV Sa Sabrina Sagan Sal Salvador Sam San Sana Sanders
  Sandra Sara Sarah Sarajevo Selena Selma Sena Senator Ser Serena Sergej Silvio Simon Simona Simone
  Simpson Sinatra Slovenija Son Sonja Sp Sr Srbija St Stalin Stari Stefan Strip Su Sv Sve Sveti
  Svetlana T TV Ta Tea Teksas Tem Ten Tesla Thomas Tim Tin Tina Tito Tom Tomas Tommy Toni Tony Tor
  Ugo Um Uma Umberto Ursula V Valentina Van Veliki Venus Vera Verdi Veronika Vest Viktor Vlad
  Vladimir Vladimír Vol WNBA WTA Wikipedia Wimbledon Xiao Yang ZA Za Zhu Zoran a actor adel admin
  administrativ admiral agent akademik aktiv aktiva aktor aktorka al albedo album alkohol amar
  ambasador američki ana ani anime arhitekt artist astronom atd auto automobil autor autora az b
  badminton balet band bar baron bas bel bella bereit best bestseller beter bez bij bil bili bilo
  bio biskup bit biti bivši bl blevet blisko blizu blog bloga blogger bo bog boga bogat boj boja
  boje bol bola boldog bolesti bolj bolje bolji boljši bor br brak braku brat brend britanski bro
  brod brz brzo buna burgemeester c ca car centar cerkev cialis cool crkva csak cunoscut d da daje
  dal daleko dali dalje dan dana danas danes dao dar dat dating de dela delo deluje demon deo der
  di die dijete diktator diplomat dir direktor div divi dj djece dječak dobar dobil dobili dobio
  dobro doktor dolazi dolina doma domaćin donat dood dosta dostupan dovolil došao došli došlo dr
  drag dragi drago droga drug drugi drugih drugo društvo država du dug dugo dus dva död editor een
  egy ein eine ekipa el en ena enciklopedija ende energija engl ere erudit et ev f fan farmer
  favorit fenomen film filma filmski filmu filosoof filozof fin fino finsk fl forta fotograf fr
  francuski froh futbolista författare g ga gal gata gay gde geboren gekommen geweest gift glad
  glas glavni glumac god godine gol golf goli gor gora gore gospod gospodin gost gr grad grada
  gradonačelnik gradu graf gratis grupa guru hans hendes hennes her herečka hier hip hit hoger homo
  hotel hotela hr hrvatski humor i id idol igra igral igrač ihana ihr il ima imali imalo imam imao
  ime imel imela imenovan in industri inte intel interesant invalid investitor isključen iskren
  islam isti isto italijanski itd iz izabran izbor izd izdal izgubljen izjavio iznenađen ja jasno
  je jedan jedinjenje jednostavno jeftin jego jeho jej jezik jo joj još ju k kandidat kanton kao
  kara kardinal katolik kazao ke ker kiselina klub kn knjiga knjige ko kod kolo komunist koncert
  konec korisnik kort kova kraj kralj kriv kroz ks kupi kurd l la lastnik lat le legenda lepši let
  leta li liberal lider lijek lijep lijepo liječnik lik lista ljubav ljubezen lov loše lu lud luka
  m ma mai maj mal malen mali malo malý manga manj manje manji manjši matka me med meer meri mesto
  metal mi mihi mij mineral ministar minister miris mis mjesto mjestu ml mlad mladi mlajši mlađi
  mnogo model modelo moderator mogao moj moja mon mora moral motor moški mrt mu musliman muzej
  muzika muž n na najbolj najbolje najbolji najboljši najlepsza najlepši najveći najviš napisal
  napisao napr napravio napsal narod naselje nastupa nata nato naš naša ne nekoliko nem nema
  neprijatelj neutral nezaposlen ni niet nje njegov njegova njegove njegovi njegovih njegovim
  njegovo njegovog njegovu njemački njih njihov njihova njihovih nog nogometaš nogometni non nov
  novac novel novi novinar npr o obitelji objavil objavio objavljen oblast oblasti od odličan ok
  okrug omiljen on ona oni online ons ook op opera opet optimist općina organizator oru osjetljiv
  osnova osnovan ostal ostali ostao osuđen osvojil otac otišao otok otoka otro otrok otvoren ova
  ovaj ovdje overleden ovo ovu oz oče p pH pa paa papa park parlament partizan partner pedofil pes
  pesem pet pianist pilot pilota pisac pisal pisatelj piše pjesma pl plan plat pne po podjetje poet
  poeta pokazao poklon pol pola poli politik politika političar politički ponos pop popular poslan
  poslanec postal postali postao postavil potok potrebno pouzdan poznat poznati poznato pozvao
  počeo pr prav pravi pravo praznik predsednik predsjednik prejel premier premijer president
  prezent prezident pri prijatelj prijavljen princ princesa pripravljen prišel problem producent
  prof profesor profil proizvod pronto prvak prvi prvo ps psiholog pt punk put på r rad radio
  radost raj rak ran rap rapper raspoložen raste rat rata ready red redatelj redo rekao rekel
  rektor republika restoran rež ri rijeka riječ ro robot rock rod rok roman rođen rođendan ruski s
  sa sada sal sam samo san savršen se seksi selo selu seme senator sexy sezona sezone siguran sila
  simbol sin sina singel singl single sir sjedište sk skup skupaj sl slab slika slov slovenski smrt
  soft soli solo sp spada spomenik sponzor spor sport sports srpski st stabil stadion stali stalo
  stanje stanovnika star starejši stari stariji staro status stigao stil str strah stranka stranke
  striker strip student su sua sultan suo super suprug sv sve svet svećenik svi svoj svoju t ta taj
  tak tako takođe također talent tam tamo te tea tek tenis tennis teško ti til till tim tj to toga
  tom tradicija tramvaj transfer treba trebalo trebao trener trenutno treći trgovina tri tu tudi
  tvoj tvrtka tzv tänkt u ubijen ud udruga ugodno ul ulica um umetnosti umrl umro un una ur urednik
  uspio uvijek uz učinkovit v val vampir van vat vaš vedno vegan veka vel velik veliki veliko veoma
  vesel vest vezi već veći več večji vi video videti vidio vino vir viso visok visoki visoko više
  višje višji vjerojatno vlada vlak vlasnik vlast vo voda vodi vojska vokal vol voli vratio vrijeme
  vrlo vrsta vs vydal värd všeč z za zabavno zakon zal zaljubljen zanimljiv zanimljivo zaposlen
  započeo zato zatvoren završen završio začel zdrav zdravnik zelo zen zijn zima zlata zlato zna
  znal znan znanstvenik zvijezda Če čas često čez član čovjek Š Šv š še šel širok škola šla št Ž že
  želel želja žen živ žive živel živi život župan актриса брака град дете модел певица пилот познат
  политик проф такође филм
