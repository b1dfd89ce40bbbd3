# Model-written. The words in which people head and fill a table of names, in lower-case Latin.
columns:
  name: [names, full name, fullname, first name, given name, person, people, ime, imena, puno ime,
         ime i prezime, imena i prezimena, naziv, osoba, osobe, ličnost, ličnosti, שם, שם מלא, שמות]
  surname: [last name, family name, prezime]
  gender: [sex, pol, spol, rod, מין, מגדר]
genders:
  Fem: [fem, f, female, feminine, woman, w, ž, z, žena, ženski, žensko]
  Masc: [masc, m, male, masculine, man, muškarac, muški, muško]
