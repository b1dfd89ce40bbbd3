# Names to put in the place of others. Model-written.
#
# Each declines regularly and has a plain possessive. A woman's is its own vocative, and a man's
# takes -e, unless it ends in -o.
Fem: >
  Aleksandra Andrijana Anđela Biljana Bojana Branislava Danijela Dijana Dragana Emilija Gordana Isidora Ivana Jasmina
  Jelena Jovana Julijana Katarina Kristina Ksenija Lidija Ljiljana Magdalena Marija Marijana Marina Melanija Milena
  Mirjana Natalija Nataša Nevena Nikolina Olivera Radmila Sanja Slađana Snežana Sofija Sonja Suzana Svetlana Tamara
  Tatjana Teodora Tijana Valentina Viktorija Violeta Zorana
# For a woman whose own name doesn't decline, so that its case can't be told.
undeclined: Alis Dolores Doris Edit Ester Ines Ingrid Iris Izabel Karmen Mirjam Natali Rut Silvi Vivijen
Masc: >
  Boban Bogdan Bojan Boris Borislav Božidar Branimir Branislav Dalibor Damir Damjan David Dejan Dragan Dragomir
  Dragoslav Dušan Goran Igor Ivan Jovan Lazar Ljubomir Milan Milorad Milovan Milutin Miroslav Mladen Momir Nenad
  Obrad Ognjen Radomir Radovan Slobodan Srđan Stefan Stevan Stojan Svetozar Tihomir Todor Tomislav Velibor Veselin
  Viktor Vladan Vladimir Zoran
# For a man whose own name ends in a vowel, and so may be a vocative as it stands.
own_vocative: >
  Borko Boško Branko Danilo Danko Darko Duško Gojko Janko Marinko Marko Milenko Mirko Momčilo Nedeljko Rajko Ranko Rastko
  Ratko Slavko Srećko Stanko Veljko Zdravko Zlatko Zvonko Žarko Željko Živko
surnames: >
  Aleksić Andrić Antić Arsić Babić Blagojević Bogdanović Bojanić Božić Cvetković Cvijić Ćirić Ćosić Davidović Despotović
  Dimitrijević Dinić Dragić Đokić Đorđević Đukić Đurić Filipović Gajić Gavrilović Glišić Golubović Grujić Ignjatović
  Ilić Isaković Ivanović Ivković Jakovljević Janjić Janković Jeftić Jeremić Jevtić Jocić Jokić Jovanović Jović Karić
  Kojić Kostić Kovačević Krstić Kuzmanović Lazarević Lazić Lukić Maksimović Mandić Marić Marinković Marjanović Marković
  Matić Mihajlović Mijatović Miladinović Milanović Milenković Miletić Milić Milojević Milovanović Milutinović Mirković
  Mitić Mitrović Mladenović Nedeljković Nešić Nikolić Ninković Novaković Obradović Ognjanović Ostojić Pantić Paunović
  Pavić Pavlović Pejić Perić Pešić Petković Petrović Popović Radić Radojević Radosavljević Radovanović Radulović
  Rajković Rakić Ranković Ristić Savić Sekulić Simić Simonović Spasić Sretenović Stamenković Stanić Stanisavljević
  Stanković Stanojević Stefanović Stevanović Stojanović Stojković Stošić Šarić Tasić Terzić Todorović Tomić Tošić
  Trajković Urošević Vasić Vasiljević Veličković Veljković Vesić Vidaković Vujić Vukić Vuković Zarić Zdravković
  Zečević Zlatković Žarković Živanović Živković
places:
  Masc Sing: >
    Apatin Bor Brus Despotovac Knjaževac Kovin Kruševac Leskovac Negotin Paraćin Pirot Požarevac Sombor
    Svilajnac Temerin Titel Vrbas Zaječar Zrenjanin
  Fem Sing: >
    Ada Batočina Ćuprija Inđija Ivanjica Jagodina Kanjiža Kikinda Kula Kuršumlija Loznica Mionica Rača Ruma Senta
    Sjenica Subotica Surdulica Topola
  Neut Sing: Arilje Kladovo Kraljevo Kučevo Lapovo Opovo Pančevo Preševo Prijepolje Prokuplje Smederevo Valjevo Vranje
  Masc Plur: Banovci Karlovci Lučani Pećinci Radinci Šimanovci Vinkovci
  Fem Plur: Berane Divčibare Ponikve Lipe Kamenjare
