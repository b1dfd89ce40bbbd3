# Given names by gender, with foreign ones in Serbian spelling. Model-written.
# A name that both have, such as Saša or Nikol, is under both.
Fem: >
  Aleksandra Ana Anastasija Andrea Andrijana Anđela Anđelija Anđelka Anica Anita Anja Anka Antonija Biljana
  Biserka Blaženka Bogdana Bojana Borka Bosiljka Božana Božica Branislava Branka Brankica Cveta Dajana Dalija
  Danica Danijela Danka Dara Darija Darinka Dejana Desanka Dijana Divna Dobrila Dragana Dragica Draginja Dubravka
  Dunja Dušanka Dušica Đurđa Đurđica Elena Ema Emilija Emina Eva Gordana Gorica Grozdana Helena Irena Irina Isidora
  Iva Ivana Ivanka Ivona Jadranka Jagoda Jana Jasmina Jasminka Jasna Jelena Jelica Jelisaveta Jovana Jovanka Julija
  Julijana Katarina Katica Kosana Kristina Ksenija Lana Lara Lazarela Lena Lenka Leposava Lidija Lola Ljerka Ljiljana
  Ljubica Ljubinka Magdalena Maja Marica Marija Marijana Marina Marta Martina Maša Melanija Mia Mihaela Mila Milana
  Milanka Milena Mileva Milica Milijana Milka Miljana Mina Minja Mira Mirela Mirjana Miroslava Nada Nadežda Nađa
  Natalija Nataša Neda Nela Nevena Nevenka Nikolina Nina Olga Olivera Olja Petra Radmila Radojka Rajka Ranka Renata
  Ruža Ružica Sandra Sanja Sara Saša Senka Slađana Slavica Slavka Slobodanka Smilja Smiljana Snežana Sofija Sonja
  Spomenka Stana Stanislava Stanka Staša Stojanka Sunčica Suzana Svetlana Tamara Tanja Tara Tatjana Tea Teodora
  Tijana Una Valentina Vanja Vera Verica Veronika Vesna Vida Vidosava Viktorija Vinka Violeta Višnja Vladana
  Vladislava Vlasta Vukica Zagorka Zdenka Zlata Zora Zorana Zorica Zorka Žaklina Žana Željka Živana Živka
  Aida Alma Amela Amira Amra Azra Edita Elma Elvira Fatima Hatidža Lejla Medina Merima Sabina Samira Sanela Selma
  Abigejl Ada Adel Adrijana Agata Agnes Agnješka Aiša Ajlin Ajris Ajša Alba Aleks Aleksis Alis Alison Alisija Amal
  Amanda Amber Ameli Amelija Analena Anabel Anet Angela Ani Anik Anika Anuk Arijana Arina Astrid Audri Barbara Beata
  Beatris Beatriče Beki Benazir Bernadet Bet Beti Beverli Bijonse Birgit Bjanka Blanš Boni Brenda Bridžit Brižit
  Britni Brunhilde Debi Debora Dejzi Demi Deniz Dilma Dolores Doli Dominik Dona Dora Doris Doroti Džejn Dženet
  Dženi Dženifer Džesi Džesika Džil Džoan Džoana Džodi Džojs Džozefin Džudi Džudit Džuli Džulija Džulijan Džulijet
  Džun Edit Ejmi Ejpril Ela Elen Eleonor Elfride Elizabet Elke Elsa Emili Endži Erika Erin Erna Estel Ester Ešli
  Evelin Fani Federika Fiona Florens Fler Fransis Fransoaz Frančeska Frida Gabrijela Gejl Gertrud Glorija Grejs Greta
  Gudrun Gven Hajdi Hana Hanelore Harijet Heder Hejli Hejzel Hele Helen Helga Hilari Hilde Holi Ilze Inge Ingeborg
  Ingrid Ines Iris Irmgard Ivet Ivon Izabel Izabela Janet Jasmin Joko Judit Julijet Kajli Kamala Kamila Kamij Karen
  Karin Karla Karmen Karolin Karolina Katrin Kejt Kejti Kejtlin Keli Keri Kerol Kerolajn Keti Ketlin Ketrin Kim
  Kimberli Kirsten Klara Klaudija Kler Kloi Koko Kolinda Kondoliza Koni Konstans Kortni Kristel Kristen Kristi
  Kristin Laura Lesli Lili Lilijan Lin Linda Lindsi Lis Liv Liz Lora Loren Lori Lucija Luiz Luiza Lurdes Lusi Madlen
  Madona Megi Manon Margaret Margo Margot Margrete Mari Marijam Marijan Marin Marion Marisol Marlen Matilda Megan
  Mej Melani Melinda Melisa Mercedes Meredit Meri Meril Merilin Mišel Mirej Mirjam Moli Monik Monika Morin Mjuriel
  Nadin Naomi Natali Neli Nensi Nikol Nobuko Odri Oksana Olivija Opra Pamela Paola Patriša Patricija Pegi Penelopa
  Penelopi Pilar Polin Rakel Rebeka Rejčel Rijana Rita Roberta Robin Romi Rouz Rouzi Rozalind Rozmari Rubi Rut
  Sabin Sabine Samanta Sana Segolen Seli Selin Serena Sesil Silke Silvi Silvija Simon Simona Sindi Skarlet Sofi
  Solveig Stefani Stejsi Sju Suzan Suzi Šakira Šantal Šarlot Šarliz Šenon Šeril Šeron Širli Šila Šinejd Štefi Tansu
  Tejlor Tereza Tifani Tilda Tina Trejsi Ulrike Ursula Ute Valeri Vanesa Vendi Veronik Venus Viki Vitni Vivijan
  Virdžinija Vjosa Zoi Zejnep Žaklin Žanet Žizel Žilijet
Masc: >
  Aca Aleksa Aleksandar Aljoša Andrej Andrija Anđelko Ante Antonije Arsenije Blagoje Blaža Boban Bogdan Bogoljub Bojan
  Bora Boris Borislav Borivoje Borko Boško Božidar Božo Branimir Branislav Branko Bratislav Budimir Cvetko Čedomir
  Dalibor Damir Damjan Danijel Danilo Danko Darko David Davor Dejan Denis Desimir Dimitrije Dino Dobrica Dobrivoje
  Dragan Dragiša Drago Dragoljub Dragomir Dragoslav Dragutin Draško Dražen Dubravko Dušan Duško Đorđe Đura Đuro Filip
  Franjo Gavrilo Gojko Goran Gradimir Grujica Igor Ilija Ivan Ivica Ivo Jakov Janko Josip Jovan Jovica Jovo Jugoslav
  Konstantin Kosta Krsto Lazar Luka Ljuba Ljubiša Ljubomir Marijan Marin Marinko Mario Marko Mateja Matija Mića Mihailo
  Mihajlo Milan Mile Milenko Mileta Milić Milisav Milivoje Milo Milojko Milomir Milorad Miloš Milovan Milutin
  Miljan Miodrag Miomir Mirko Miroljub Miroslav Miša Mitar Mladen Momčilo Momir Nebojša Nedeljko Nemanja Nenad Nikola
  Nikša Novak Novica Obrad Ognjen Oliver Pavle Pera Perica Petar Predrag Rade Radenko Radiša Radivoje Radmilo Radojko
  Radomir Radoslav Radoš Radovan Rajko Ranko Rastko Ratko Ratomir Relja Saša Sava Savo Simo Siniša Slaven Slaviša
  Slavko Slavoljub Slobodan Spasoje Srđan Srećko Sreten Stanislav Stanko Stefan Stevan Stevo Stipe Stjepan Stojan
  Strahinja Svetislav Svetlan Svetozar Tadija Teodor Tihomir Todor Toma Tomislav Uglješa Uroš Vanja Vasa Vasilije Velibor
  Velimir Veljko Veselin Viktor Vinko Vlada Vladan Vladeta Vladica Vladimir Vladislav Vlado Vlastimir Vojin Vojislav
  Vuk Vukašin Zdenko Zdravko Zlatan Zlatko Zoran Zvonimir Zvonko Žarko Želimir Željko Žika Živko Živojin Živorad Života
  Adem Adnan Agim Alija Amir Bakir Edin Emir Enes Fatmir Haris Hasan Hašim Husein Ibrahim Ismet Kemal Mehmed Mirsad
  Muamer Muhamed Mustafa Nedim Ramuš Rasim Safet Sali Samir Senad Sulejman Tarik
  Abdulah Adam Adolf Ahmed Ahmet Alan Albert Alberto Aleks Aleksej Aleksis Alen Alfred Ali Andre Andrea Andreas Andres
  Anri Anton Antonio Arnold Artur Barak Bari Ben Bendžamin Benjamin Bernar Bernard Berni Bil Bili Bob Bobi Brajan Bred
  Bruno Brus Čarli Čarls Dejv Dejvid Dejmijan Den Deni Dijego Din Dmitrij Dominik Donald Daglas Džastin Džef Džefri
  Džejk Džejms Džejson Džek Džeremi Džeri Džim Džimi Džo Džon Džonatan Džoni Džordž Džozef Edi Edvard Emanuel Emil Endi
  Endru Enrike Entoni Erik Ernest Feliks Fernando Francisko Frank Fransis Fransoa Fred Frederik Frenk Fridrih Gabrijel
  Gari Gerhard Ginter Gordon Greg Hans Hari Harold Havijer Helmut Henri Hjuz Horhe Hose Huan Ijan Jan Jens Johan
  Jorgos Jozef Jurij Karl Karlo Karlos Ken Kevin Kim Klaus Klod Kofi Kolin Kostas Kreg Kris Kristijan Kristof Kristofer
  Lari Leo Leon Leonardo Lionel Luiđi Luis Majk Majkl Maks Manuel Mark Markus Martin Mehmet Met Metju Migel Mihail
  Mišel Nik Nikita Nikolaj Nikolas Nil Olaf Oli Omar Oskar Oto Pablo Paolo Patrik Pedro Peter Piter Pjer Pol Rafael
  Rajan Redžep Rej Ričard Robert Roberto Robin Rodžer Ronald Rudolf Sajmon Sebastijan Sem Sergej Silvio Simon Skot Stiv
  Stiven Šarl Šon Ted Tim Timoti Tom Tomas Tomi Toni Vilijam Vili Vinston Volfgang Volodimir Volter Žak Žan Žoze
