# Every filler with a letter that mBERT and XLM-R gave in the gender probe, model-labelled by the
# study's criteria, out of context. `unsure` ones have readings on both sides.

feminine: >
  ##dala ##dila ##la ##šla baba bela bila bile blaga dala djevojka dobila dobra dostupna draga
  druga fina glumica hrvatska imala jaka majka mala mama mati moderna mogla morala nastala našla
  njen njena njezin nova objavila odlična ogromna ostala ostale osvojila pala pokazala postala
  poznata počela prišla prva prvu ravna rekla sama sestra spala stala stara trebala udaljena
  uspjela velika zadnja začela znana članica žena žene ženska велика мала позната

unsure: >
  ##ica ##jka ##ka ##vla Bela Bila Velika dobre jedna male prava rada sveta vozila znane

other: >
  ##</s> ##a ##an ##b ##c ##ca ##cta ##cus ##d ##da ##dem ##di ##din ##dina ##dino ##dova ##dra
  ##ds ##du ##dva ##e ##ep ##et ##f ##fr ##gel ##j ##jo ##ju ##kar ##l ##ladi ##lek ##li ##lim
  ##lina ##lita ##liya ##lli ##lly ##lo ##lu ##m ##mata ##mena ##meni ##menu ##n ##na ##nama ##ne
  ##ni ##nius ##nna ##no ##nt ##nta ##nus ##o ##pisao ##r ##ra ##re ##s ##sari ##si ##ssica ##su
  ##sus ##t ##ta ##tak ##tte ##us ##v ##va ##w ##wel ##wiki ##x ##zer ##zera ##zero ##č ##đ ##šao
  ##šel ##šen ##šči Adams Akira Alex Alfred Ali Alison Amanda Amar Amy Ana Ani B Barbara Belo
  Beyonce Big Blogger Bob Bobby Bog Bon Boris Božić Br Braun Brit COBISS D DJ David De Doris Dr
  Dubrovnik Edison El Elektra Elena Eleonora Eliza Ellie Elvis Emma En Erika Ester Eva F Ferdinand
  Ferguson Filip Fonda Fr Frank GRATIS Garner Gertrude God Hamlet Hans Harry Hasan Helga Henri
  Hindu Ho Hrvat Hrvatska I II IMDb Igor Ingeborg Irma Italija Ivan Ivana Ivanov Izrael J Jan
  Janez Jaroslav Jelena John Johnny Josip Jr Julia Jun Jurij Justin K KHL Katalin Katrina Ke Ker
  Kevin Kim Kirsten Kit Kris Kristus L Laura Le Lea Li Lili Lionel Lisa Liz Lo Lu Luka M MLB
  Madonna Magnus Maja Mali Manuela Mar Marc Marco Marcus Margaret Marija Marije Marina Mario Mark
  Marka Marko Marlon Martina Meg Megan Meri Messi Mi Mike Milan Mile Miroslav Moj Moja Monica
  Monika Mons Morgan Mr Mrs Mt Mur Muslim N NBA Nada Naomi Napoleon Natal Nem Nick Nikita Nikola
  Nikolaj Nina Njegov Njegova Njemačka Nora Novak O ONLINE Olaf Olga Ora Osaka Oscar Oskar P Pavel
  Pavlov Per Petar Peter Petrov Pit Prof Prvi Putin R Raj Rita Roberts Roman Romeo Rt Rusija S SMP
  SP SPD Sam Sara Serena Sergej Simon Sonja Sp Sr Stalin Stefan Sv Sve Sveti Svetlana T Ta Tesla
  Tim Tina Tito Tom Tomas Toni Tor Ursula V Veliki Viktor Vlad Vladimir Vol WNBA WTA Wikipedia
  Wimbledon ZA Za Zoran a actor admin akademik aktiv aktiva aktor aktorka alkohol amar ambasador
  ani anime arhitekt artist auto automobil autor autora az b badminton balet bar bel bella bereit
  best bestseller beter bez bij bil bili bilo bio biskup bivši blevet blisko blizu blog bloga
  blogger bo bog boga bogat boja bola boldog bolj bolje bolji boljši bor br brak braku brat brend
  britanski bro brod brz brzo buna burgemeester c ca car centar cialis cool crkva csak cunoscut d
  da daje dal daleko dalje dan dana danas danes dao dar dat dating de dela demon der die dijete
  diktator dir direktor div divi dj djece dječak dobar dobil dobili dobio dobro doktor dolazi
  dolina doma domaćin donat dood dostupan dovolil došao došli dr drag dragi drago droga drug drugi
  društvo država dug dugo dus dva död editor een egy ein eine ekipa el en ena enciklopedija
  energija engl erudit et f fan favorit fenomen film filma filmski filmu filosoof filozof fin fino
  fl forta fotograf fr francuski froh författare g gata gay gde geboren gekommen geweest gift glad
  glas glavni glumac god godine gol golf gor gora gore gospod gospodin gost gr grad grada
  gradonačelnik gratis grupa guru hans hendes hennes her herečka hier hit hoger homo hotel hotela
  hrvatski i idol igra igral igrač ihana ihr ima imali imam imao ime imel imela in inte intel
  interesant invalid investitor isključen iskren islam isti italijanski itd iz izabran izbor izd
  izdal izgubljen izjavio iznenađen ja je jedan jedinjenje jednostavno jeftin jego jeho jej jezik
  jo joj još ju k kandidat kao kardinal katolik kazao ke kiselina klub kn knjiga knjige ko kod
  komunist korisnik kort kova kralj kriv kroz ks kupi kurd l la lastnik legenda lepši let li
  liberal lider lijek lijep lijepo liječnik lik lista ljubav ljubezen lov loše lud m ma mai maj
  mal malen mali malo manga manj manji manjši matka me med meer meri mesto metal mi mihi mij
  mineral ministar miris mjesto mjestu ml mlad mladi mlajši mlađi model modelo moderator mogao moj
  moja mora moral moški mrt mu musliman muzej muzika muž n na najbolj najbolje najbolji najboljši
  najlepsza najlepši najveći najviš napisal napisao napr napravio narod naselje nata nato naš naša
  ne nekoliko nem nema neprijatelj nezaposlen ni niet nje njegov njegova njegove njegovi njegovih
  njegovim njegovo njegovog njegovu njemački njih njihov njihova nogometaš non nov novac novi
  novinar npr o objavil objavio objavljen od odličan ok okrug omiljen on ona oni online ons ook op
  opet optimist općina organizator oru osjetljiv osnova ostal ostali osuđen otac otišao otok otrok
  otvoren ova ovaj ovdje overleden ovu oz oče p pH pa paa parlament partizan partner pedofil pes
  pet pianist pilot pisac pisal pisatelj piše pjesma pl plan pne po podjetje poet poeta pokazao
  poklon politik politika političar ponos pop popular poslan postal postali postao potrebno
  pouzdan poznat poznati poznato pozvao počeo pr prav pravi pravo praznik predsednik predsjednik
  prejel premier premijer president prezent prijatelj prijavljen princ princesa pripravljen prišel
  problem producent prof profesor profil proizvod pronto prvak prvi psiholog put på r rad radio
  radost raj raspoložen raste rat rata ready red redatelj redo rekao rekel restoran rež ri rijeka
  riječ robot rock rod rok roman rođen rođendan ruski s sa sada sam samo savršen se seksi selo
  selu seme senator sexy sezona siguran simbol sin sina singel single sir skup sl slab slika
  slovenski smrt soli solo sp spomenik sponzor spor srpski st stabil stali stalo stanje star
  starejši stari stariji staro status stigao str strah stranka stranke student su sua sultan super
  suprug sv sve svet svećenik svi svoj svoju t ta taj tak tako takođe također tam tamo te tek
  tenis tennis teško ti til till tj to toga tradicija tramvaj treba trebalo trebao trener trenutno
  treći trgovina tri tu tudi tvoj tvrtka tzv tänkt u ubijen ud udruga ugodno ul ulica umrl umro un
  una ur urednik uspio uvijek uz učinkovit v val vampir van vaš vedno vegan veka vel velik veliki
  veliko veoma vesel već veći več večji vi video videti vidio vir viso visok visoki visoko više
  višje višji vjerojatno vlak vlasnik vlast voda vodi vojska vokal vol voli vratio vrijeme vrlo
  vrsta vs värd všeč z za zabavno zakon zal zaljubljen zanimljiv zanimljivo zaposlen započeo zato
  zatvoren završen završio začel zdrav zdravnik zelo zen zima zlata zlato zna znal znan
  znanstvenik zvijezda Če čas često čez član čovjek š še šel širok škola šla že želel želja žen
  živ žive živel živi župan актриса модел певица проф
