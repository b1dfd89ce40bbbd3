# Model-written. Names to choose settings by, and sentences to put them in. Nothing is learnt
# from these. A rare name has a word that no public list has. Serbian frames are under their cases.
sr:
  frames:
    women: &people
      Nom: ["{} danas otvara izložbu u galeriji.", "Prvo mesto osvaja {}, drugi put zaredom."]
      Gen: ["Knjiga {} rasprodata je za tri dana.", "Od {} se očekuje ostavka.", "Posle govora {} usledila je rasprava."]
      Dat: ["Sud je {} odredio pritvor.", "Čestitke {} stižu sa svih strana.", "Publika je dugo aplaudirala {}."]
      Acc: ["Policija traži {} od ponedeljka.", "Za {} je glasalo sto delegata."]
      Ins: ["Intervju sa {} objavljujemo sutra.", "Pred {} je težak meč."]
    men: *people
    places:
      Gen: ["Kiša je zahvatila okolinu {}.", "Do {} ima još sat vožnje."]
      Loc: ["Koncert u {} je otkazan.", "U {} od jutros nema vode."]
  common:
    women: [Milica Jovanović, Jovana Stanković, Dragana Đukić, Tijana Bogdanović, Zorana Marinković,
      Gordana Čolić, Branka Radović, Danijela Vuković, Slavica Mitić, Olivera Kovač, Miljana Lazarević,
      Svetlana Ristić, Radmila Tomić, Nataša Bjelica, Biljana Cvetković, Petra Obradović, Vladana Živković,
      Elizabet Tejlor, Zorka Drndarević, Ognjenka Brkušanac, Dobrinka Žutobradić, Ljubosava Prtenjak]
    men: [Marko Jovanović, Jovan Stanković, Dragan Đukić, Petar Bogdanović, Zoran Marinković, Đorđe Čolić,
      Branko Radović, Nikola Vuković, Pavle Mitić, Oliver Kovač, Miljan Lazarević, Miloš Ristić, Luka Tomić,
      Nemanja Bjelica, Vladan Živković, Stiven King, Dobrašin Žutobradić, Ljubisav Prtenjak]
    places: [[Leskovac, Leskovca, Leskovcu], [Kruševac, Kruševca, Kruševcu], [Vršac, Vršca, Vršcu],
      [Pančevo, Pančeva, Pančevu], [Vranje, Vranja, Vranju], [Prokuplje, Prokuplja, Prokuplju],
      [Pećinci, Pećinaca, Pećincima], [Gornji Milanovac, Gornjeg Milanovca, Gornjem Milanovcu],
      [Bačka Palanka, Bačke Palanke, Bačkoj Palanci], [Novi Pazar, Novog Pazara, Novom Pazaru],
      [Sisak, Siska, Sisku], [Zadar, Zadra, Zadru], [Pljevlja, Pljevalja, Pljevljima], [Loznica, Loznice, Loznici],
      [Zaječar, Zaječara, Zaječaru], [Lučani, Lučana, Lučanima], [Berane, Berana, Beranama],
      [Trebinje, Trebinja, Trebinju], [Veliko Gradište, Velikog Gradišta, Velikom Gradištu], [Bečej, Bečeja, Bečeju]]
  rare:
    women: [Milijanka Šćepanić, Vidosava Trbojev, Lenčica Kuzeljević, Svetomirka Paunkić,
      Tanasija Glogovčan, Radojla Čvorkić, Kristin Lagard, Hilari Svonk,
      Džasinda Ardern, Sigrid Kag, Malala Jusufzai, Kaja Kalas, Mete Frederiksen, Đorđa Meloni, Hajke Drehsler,
      Analena Berbok, Šivon Makdona, Gvinet Paltrou]
    men: [Zdravomir Drndarević, Milivoj Šćepanić, Vidosav Trbojev, Lenko Kuzeljević, Ognjeslav Brkušanac,
      Svetolik Paunkić, Tanasko Glogovčan, Radojko Čvorkić, Džon Mejdžor, Toni Bler,
      Kir Starmer, Riši Sunak, Erling Haland, Mateuš Moravjecki, Džastin Trudo, Narendra Modi]
    places: [[Drenovljak, Drenovljaka, Drenovljaku], [Glogošnica, Glogošnice, Glogošnici],
      [Brezičevac, Brezičevca, Brezičevcu], [Vrbljanci, Vrbljanaca, Vrbljancima],
      [Stubljevo, Stubljeva, Stubljevu], [Kozjane, Kozjana, Kozjanama], [Grabušići, Grabušića, Grabušićima],
      [Donja Lipnička, Donje Lipničke, Donjoj Lipničkoj], [Jasikovlje, Jasikovlja, Jasikovlju],
      [Tibingen, Tibingena, Tibingenu], [Salamanka, Salamanke, Salamanki], [Bilbao, Bilbaa, Bilbau],
      [Trondhajm, Trondhajma, Trondhajmu], [Peruđa, Peruđe, Peruđi], [Grenobl, Grenobla, Grenoblu],
      [Pitsburg, Pitsburga, Pitsburgu]]

he:
  frames:
    women: {Nom: ["{} זכתה במקום הראשון.", "הפרס הוענק ל{} בטקס חגיגי.", "שוחחנו אתמול עם {} על התוכנית.",
                  "נמסר ש{} תעזוב בקרוב."]}
    men: {Nom: ["{} זכה במקום הראשון.", "הפרס הוענק ל{} בטקס חגיגי.", "שוחחנו אתמול עם {} על התוכנית.",
                "נמסר ש{} יעזוב בקרוב."]}
    places: {Nom: ["תושבי {} יצאו להפגין.", "המפעל החדש יוקם ב{} בשנה הבאה.", "הם חזרו מ{} עייפים.",
                   "הרכבת ל{} יצאה באיחור.", "{} מושכת תיירים רבים.", "ביקרנו גם את {} בקיץ."]}
  # Each place opens with a prefix's letter.
  common:
    women: [מיכל אברמוב, שירה בן דוד, ליאת מזרחי, הדס שפירו, ורד כהן, בתיה לוין, כרמית פרץ, נועה ביטון, רים חורי, תמר וייס]
    men: [משה אברמוב, שלמה בן דוד, ליאור מזרחי, הראל שפירו, ויקטור כהן, ברוך לוין, כפיר פרץ, יואב ביטון, מוחמד חורי, אורי וייס,
      לודומיר הרשטיק, כרמון לובשיץ]
    places: [בולגריה, בוסטון, בריסל, בנימינה, הונגריה, הלסינקי, הרצליה, וילנה, ונקובר, כרמיאל, כווית, ליטא,
      ליברפול, לימה, מדריד, מרוקו, מינכן, מודיעין, שיקגו, שדרות, ברגנץ, שמוני, שפהאוזן, שיבניק]
  rare:
    women: [מירנה זלוטוגורה, שולינה ברטוסיק, לוטמית הרשטיק, הלנורה כצלבוגן, ויולנה מרגונטי, בלומית שטרנגולד, כנרית לובשיץ, אודלינה פרצוב]
    men: [מנשיאל זלוטוגורה, שמריאל ברטוסיק, הרמוט כצלבוגן, ולדיבור מרגונטי, בנצלי שטרנגולד, אודלין פרצוב]
    places: [בורנהולם, בלינצונה, הלשטאט, הונפלר, ולדמוסה, ויטרבו, כרסוניסוס, ליפארי, לוטרברונן, מונטלצ'ינו,
      מרבורג, מטסובו]
