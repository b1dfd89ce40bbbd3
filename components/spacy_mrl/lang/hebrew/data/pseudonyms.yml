# Names to put in the place of others. Model-written.
#
# None opens with a vav, which a prefix would double.
Fem: >
  אביגיל אדוה אודליה אורית אורלי אורנה איילת אילנה אלישבע אסנת אסתר אפרת ברוריה בתיה גליה גלית דגנית דורית דליה דנה דפנה
  הדסה הילה זהבה חגית טליה יהודית יעל יערה יפעת כרמית ליאורה ליאת לימור מאיה מיכל מירב מרים נורית נעמה נעמי סיגלית סמדר
  עינת עליזה ענבל ענת רבקה רונית רחל
Masc: >
  אביגדור אבישי אבנר אברהם אהוד איתמר אלחנן אליהו אליעזר אלעד אמנון אסף אפרים בועז בנימין גבריאל גדעון גלעד יגאל יהודה
  יהושע יואב יואל יונתן יוסף יורם יותם יחיאל יניב יעקב יצחק ירון מיכאל מנחם מרדכי משה נדב נחום נפתלי נתנאל עודד עמוס
  עמנואל ערן פנחס ראובן רונן רפאל שמואל שמעון
# For a person whose gender nothing shows.
either: אביב אופיר אליה דניאל יובל ירדן ליאור נועם עדי עמית רוני רותם שחר שקד
surnames: >
  אבוטבול אברמוב אברמוביץ אדלר אדרי אהרוני אוחיון אוחנה אזולאי אטיאס אייזנברג אלבז אלמוג אלקיים אמסלם אסולין אפשטיין
  אשכנזי בוזגלו ביטון בכר בלום ברגר ברוורמן ברזילי ברנשטיין ברקוביץ גבאי גוטמן גולדברג גולדמן גולדשטיין גורדון גרוס
  גרינברג דהן דיין הורוביץ הלפרין הרשקוביץ זילברמן זינגר חדד חזן טולדנו טייטלבאום יעקובי ישראלי כהן כספי כץ לביא לוי לוין
  ליבוביץ לנדאו מזרחי מילר מלול מלכיאלי ממן מרגולין נחמיאס סבג סגל סויסה סולומון סלומון עמר פוגל פולק פישר פלדמן פרידמן
  פרלמן פרץ צדוק צוקרמן צרפתי קדוש קופמן קורן קליין קפלן רבינוביץ רובין רוזן רוזנברג רוזנטל רוטשטיין שוורץ שטיין שטרן
  שמעוני שניידר שפירא שרעבי
places:
  any: >
    אופקים אילת אשדוד אשקלון בנימינה גבעתיים גדרה דימונה הרצליה חדרה חולון חיפה טבריה יבנה יהוד יקנעם ירוחם כרמיאל לוד
    מטולה נהריה נתיבות נתניה עכו עפולה ערד צפת קיסריה קצרין רמלה רעננה
# For names in Latin letters, whose gender is seldom known.
Latin:
  either: &either Adi Alex Amit Ariel Casey Dana Eden Jamie Jordan Lior Morgan Noam Robin Roni Rotem Sam Taylor Yuval
  Fem: *either
  Masc: *either
  surnames: >
    Adler Baker Berger Carter Fisher Foster Gordon Gross Harris Kaplan Klein Landau Miller Morris Parker Porter Rosen Rubin
    Segal Singer Stern Turner Walker Weiss
  any: Acre Arad Ashdod Dimona Eilat Hadera Haifa Holon Nahariya Netanya Ramla Safed Tiberias Yavne
