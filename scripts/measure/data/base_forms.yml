# What the rules make of the gold features of UD Serbian-SET's test set, where that is wrong, with the
# right base form. A model checked each distinct name.
Al Kaide: Al Kaida
Kontakt grupe: Kontakt grupa
Kraljevina Srbi, Hrvata i Slovenaca: Kraljevina Srba, Hrvata i Slovenaca
Sava centru: Sava centar
Saveznica: Saveznici
Vis: Visa
Tit: Tito
