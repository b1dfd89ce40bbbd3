# Model-written. Held-out names to score the pipelines on, and sentences to put them in. Nothing is
# learnt from this file or chosen by it. A rare name has a word that public lists are unlikely to
# have; no list was consulted. Serbian frames are under their cases.
sr:
  frames:
    women:
      Nom:
        - "Kako je izjavila {}, radovi će biti gotovi do jeseni."
        - "{} već godinama živi i radi u inostranstvu."
        - "Nova direktorka {} preuzela je dužnost prošle nedelje."
      Gen:
        - "Prema rečima {}, cene se neće menjati."
        - "Na predlog poslanice {} sednica je prekinuta."
        - "Ekipa će na put morati bez {}, koja je povredila koleno."
      Dat:
        - "Priznanje za životno delo uručeno je glumici {}."
        - "Zahvaljujući {} škola ima novu biblioteku."
        - "Komšije su pomogle {} da popravi krov."
      Acc:
        - "Odbor je imenovao {} za predsednicu komisije."
        - "Pitali smo {} šta misli o novom zakonu."
        - "Navijači su na aerodromu dočekali nasmejanu {}."
      Ins:
        - "Ugovor sa {} važi do kraja sledeće godine."
        - "Tim na čelu sa profesorkom {} ispituje kvalitet vazduha."
        - "Juče sam se u pozorištu upoznao sa {} i njenom sestrom."
    men:
      Nom:
        - "Pregovori su propali, potvrdio je {} novinarima."
        - "{} ne želi da komentariše navode iz tužbe."
        - "Bivši trener {} vratio se u klub posle pet sezona."
      Gen:
        - "Advokat {} najavljuje žalbu na presudu."
        - "U kabinetu ministra {} niko se ne javlja na telefon."
        - "Sinoć smo bili kod {}, koji je slavio rođendan."
      Dat:
        - "Lekari su savetovali {} da miruje mesec dana."
        - "Otvoreno pismo upućeno je gradonačelniku {}."
        - "Ovo je {} treći pokušaj da osnuje firmu."
      Acc:
        - "Tužilaštvo tereti {} za utaju poreza."
        - "Kamere su snimile vidno umornog {} na izlazu iz hotela."
        - "Ova pesma me uvek podseti na {} i studentske dane."
      Ins:
        - "Saradnja sa rediteljem {} počela je sasvim slučajno."
        - "Potraga za {} nastavlja se i tokom noći."
        - "Delegacija se sastala sa {} i njegovim savetnicima."
    places:
      Gen:
        - "Autobus iz {} sleteo je s puta, ali niko nije povređen."
        - "Meštani {} godinama čekaju novu ambulantu."
        - "Arheolozi su nedaleko od {} pronašli rimski novac."
      Loc:
        - "Porodica je kupila staru kuću u {} i otvorila pekaru."
        - "Snima se dokumentarni film o {}."
        - "Najviša temperatura izmerena je juče u {}, čak 38 stepeni."
  common:
    women: [Jelena Petrović, Marija Nikolić, Ana Ilić, Ivana Pavlović, Katarina Milošević,
      Snežana Todorović, Vesna Stojanović, Ljiljana Popović, Mirjana Kostić, Aleksandra Simić,
      Tamara Savić, Sanja Lukić, Bojana Perić, Jasmina Mladenović, Teodora Vasić, Anđela Krstić,
      Nevena Gajić, Dušica Janković, Marina Babić, Isidora Pantić, Milena Jevtić, Ksenija Maksimović,
      Zorica Aleksić, Kristina Novak, Dubravka Grujić, Jadranka Vidaković, Sofija Antić, Maja Knežević,
      Violeta Ćirić, Emilija Lončar]
    men: [Stefan Đorđević, Milan Marković, Goran Filipović, Nenad Mihajlović, Dejan Stevanović,
      Dušan Matić, Vladimir Milenković, Slobodan Radovanović, Ivan Blagojević, Predrag Nedeljković,
      Bojan Tadić, Uroš Veljković, Lazar Milovanović, Filip Zdravković, Igor Rakić, Srđan Vučković,
      Darko Jović, Željko Božić, Momčilo Petković, Vuk Despotović, Miroslav Đurić, Saša Arsić,
      Strahinja Milić, Ilija Gavrilović, Radovan Šarić, Damir Kolar, Mihailo Urošević, Slavko Ninković,
      Andrej Spasić, Siniša Mandić]
    places: [[Kragujevac, Kragujevca, Kragujevcu], [Šabac, Šapca, Šapcu], [Čačak, Čačka, Čačku],
      [Požarevac, Požarevca, Požarevcu], [Karlovac, Karlovca, Karlovcu], [Mostar, Mostara, Mostaru],
      [Vinkovci, Vinkovaca, Vinkovcima], [Odžaci, Odžaka, Odžacima], [Laktaši, Laktaša, Laktašima],
      [Sremski Karlovci, Sremskih Karlovaca, Sremskim Karlovcima], [Užice, Užica, Užicu],
      [Smederevo, Smedereva, Smederevu], [Kumanovo, Kumanova, Kumanovu], [Cetinje, Cetinja, Cetinju],
      [Subotica, Subotice, Subotici], [Kikinda, Kikinde, Kikindi], [Požega, Požege, Požegi],
      [Inđija, Inđije, Inđiji], [Stara Pazova, Stare Pazove, Staroj Pazovi], [Tivat, Tivta, Tivtu],
      [Vrnjačka Banja, Vrnjačke Banje, Vrnjačkoj Banji], [Bijelo Polje, Bijelog Polja, Bijelom Polju],
      [Pirot, Pirota, Pirotu], [Doboj, Doboja, Doboju], [Segedin, Segedina, Segedinu]]
  rare:
    women: [Jevrosima Tmušić, Krstinja Šljivančanin, Persida Čamprag, Stamena Bjeletić, Anđuša Kecojević,
      Grozdana Ćeranić, Smiljka Džodić, Leposava Pjanović, Mileva Zdjelar, Sevdija Hadžiomerović,
      Trajanka Karanfilović, Vukosava Gvozdenac, Jefimija Škrbić, Đurđija Mrvaljević, Nerandža Kržalić,
      Sana Marin, Zuzana Čaputova, Greta Tunberg, Anđelina Džoli, Sandra Bulok, Penelopa Kruz,
      Mikaela Šifrin, Arina Sabalenka, Iga Švjontek, Roberta Mecola, Kamala Haris, Olga Tokarčuk,
      Margaret Atvud, Žilijet Binoš, Skarlet Johanson]
    men: [Vukajlo Tošanić, Radisav Ćorluka, Gvozden Puzigaća, Milutin Zečar, Prvoslav Džamić,
      Obren Šćekić, Tiosav Kljajević, Budislav Krivokuća, Veselin Pušonjić, Jezdimir Čpajak,
      Hranislav Žugić, Šćepan Bulajić, Mehmedalija Ćatović, Dragoljub Škundrić, Zvonimir Hrgetić,
      Olaf Šolc, Emanuel Makron, Jens Stoltenberg, Donald Tusk, Fridrih Merc, Karlos Alkaraz,
      Janik Siner, Maks Ferstapen, Luis Hamilton, Jirgen Klop, Mišel Uelbek, Kristofer Nolan,
      Benedikt Kamberbač, Volfgang Šisel, Gitanas Nauseda]
    places: [[Sirogojno, Sirogojna, Sirogojnu], [Zlakusa, Zlakuse, Zlakusi], [Vrmdža, Vrmdže, Vrmdži],
      [Gostilje, Gostilja, Gostilju], [Neradin, Neradina, Neradinu], [Leušići, Leušića, Leušićima],
      [Stejanovci, Stejanovaca, Stejanovcima], [Mala Remeta, Male Remete, Maloj Remeti],
      [Donji Dušnik, Donjeg Dušnika, Donjem Dušniku], [Rogljevo, Rogljeva, Rogljevu],
      [Smedovac, Smedovca, Smedovcu], [Gostuša, Gostuše, Gostuši],
      [Kvedlinburg, Kvedlinburga, Kvedlinburgu], [Karkason, Karkasona, Karkasonu],
      [Kortona, Kortone, Kortoni], [Albarasin, Albarasina, Albarasinu], [Bajrojt, Bajrojta, Bajrojtu],
      [Olesund, Olesunda, Olesundu], [Spoleto, Spoleta, Spoletu], [Vjelička, Vjeličke, Vjelički]]

he:
  frames:
    women:
      Nom:
        - "{} מונתה השבוע למנהלת בית החולים."
        - "לדברי {}, המחירים צפויים לרדת עד סוף השנה."
        - "המשטרה ביקשה מ{} למסור עדות נוספת."
        - "כש{} נכנסה לאולם, הקהל קם על רגליו."
        - "את הסרט ביימה {}, והוא יעלה לאקרנים בסתיו."
        - "שלחתי ל{} הודעה, אבל עוד לא קיבלתי תשובה."
    men:
      Nom:
        - "{} הודיע הבוקר על פרישתו מהתפקיד."
        - "ספרו החדש של {} תורגם לעשר שפות."
        - "רוב חברי הוועדה תמכו ב{} בהצבעה החשאית."
        - "המאמן ו{} נפגשו לשיחה ארוכה אחרי המשחק."
        - "עורך הדין {} טען כי אין די ראיות."
        - "השכנים עזרו ל{} לפנות את המחסן."
    places:
      Nom:
        - "גשם כבד ירד הלילה ב{} וגרם להצפות."
        - "המשפחה עברה ל{} לפני שלוש שנים."
        - "משלחת מ{} תשתתף בכנס בחודש הבא."
        - "מחירי הדירות ברחבי {} ממשיכים לעלות."
        - "{} נערכת לקראת חורף קשה במיוחד."
        - "המדריך סיפר ש{} השתנתה מאוד בעשור האחרון."
  # Each place opens with a prefix's letter.
  common:
    women: [יעל פרידמן, רונית אזולאי, מאיה גולדברג, הילה דהן, שרון אוחיון, לימור חדד, אפרת רוזנברג,
      מירב גבאי, דנה שוורץ, ענת מלכה, שושנה קפלן, ברכה עמר, אורלי סויסה, כרמלה אשכנזי, מרים ברקוביץ]
    men: [יוסי אברהם, דניאל לוי, איתי גרינברג, מאיר אוחנה, שמעון וקנין, בועז קליין, עמית אלבז,
      הרצל יוסף, מרדכי שטרן, אלון בוזגלו, גלעד הורוביץ, שאול ממן, לירן אדרי, בנימין סגל, אחמד מנסור]
    places: [בלגיה, ברזיל, ברלין, ברצלונה, בודפשט, בנגקוק, הולנד, המבורג, הונדורס, הוואנה, ורשה,
      וושינגטון, ונצואלה, וייטנאם, כפר סבא, כסייפה, לונדון, ליסבון, לטביה, לוקסמבורג, מוסקבה, מקסיקו,
      מילאנו, מלזיה, מלבורן, שוודיה, שווייץ, שנגחאי, שטוטגרט, שפרעם]
  rare:
    women: [בריגיטה נילסן, הילדגרד קנף, ויסלבה שימבורסקה, לודמילה אוליצקיה, מרגרטה וסטאגר, שרליז ת'רון,
      סירשה רונן, אגניישקה רדבנסקה, טרונגו וורקנך, צ'יממנדה אדיצ'יה, כוכבית זילברמינץ, פלורנס פיו]
    men: [ולודימיר זלנסקי, בנדיקט קמברבאץ', הרוקי מורקמי, לאוטרו מרטינס, מאוריסיו פוצ'טינו,
      שארל לקלר, כריסטוף ואלץ, ז'וזה סאראמאגו, קשישטוף קישלובסקי, אדמסו טספאי, ירחמיאל טננצפף,
      טורביורן יאגלנד]
    places: [בלאג'ו, ברכטסגאדן, בריזיגלה, הינטרצרטן, הונדריביה, ורנאצה, וולטרה, כאלקי, לוקורוטונדו,
      לאוונהם, מנרולה, מונמבסיה, מיטנוואלד, שלאדמינג, שירינג'ה]
