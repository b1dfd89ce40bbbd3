# How one person, place or organisation is named in several ways, in lower-case Latin. Model-written.

# Words that a name may have or lack.
generic: [republika, kraljevina, država, grad, selo, opština, reka, ostrvo, kompanija, firma, preduzeće,
          korporacija, list, dnevnik, televizija, fk, kk, doo, ad, the]
# Those that an acronym may skip.
minor: [i, za, u, na, o, od, of, the, and, for]
# Those within a person's name that are no name by themselves.
particles: [al, el, bin, ibn, da, de, del, dela, den, der, di, do, dos, du, fon, van, la, le, sen, mlađi, stariji]
# Those before it that are no part of it.
honorifics: [g, gđa, gđica, gdin, dr, mr, prof, gospodin, gospođa]
# Those that open a message, before the name of its reader.
greetings: [zdravo, ćao, cao, pozdrav, hvala, poštovani, poštovana, postovani, postovana]
# The usual short forms of each name.
aliases:
  - [sjedinjene američke države, sjedinjene države, sad, amerika, usa]
  - [ujedinjeno kraljevstvo, velika britanija, britanija, uk]
  - [bosna i hercegovina, bih, bosna]
  - [ruska federacija, rusija]
  - [kosovo i metohija, kosmet, kim]
  - [evropska unija, unija]
  - [severnoatlantski savez, nato, alijansa]
  - [haški tribunal, mksj, tribunal]

# Words that come before a number and say what it is.
phone_cues: [tel, telefon, telefona, telefonu, mob, mobilni, fiksni, faks, fax, viber, pozovi, pozovite, zovi, zovite]
id_cues: [jmbg, matični, matičnim, matičnog, lk, lična, lične, pasoš, pasoša, oib, lbo]
phone_regions: [RS, BA, ME, HR]
