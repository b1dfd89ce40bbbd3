# What a woman is called where a man is called by the key. Model-written.
{premijer: premijerka, predsednik: predsednica, potpredsednik: potpredsednica, ministar: ministarka,
 direktor: direktorka, lider: liderka, ambasador: ambasadorka, sekretar: sekretarka,
 komesar: komesarka, predstavnik: predstavnica, zvaničnik: zvaničnica, poslanik: poslanica,
 gradonačelnik: gradonačelnica, načelnik: načelnica, zamenik: zamenica, savetnik: savetnica,
 izaslanik: izaslanica, analitičar: analitičarka, novinar: novinarka, profesor: profesorka,
 urednik: urednica, portparol: portparolka, šef: šefica, kolega: koleginica, član: članica,
 kandidat: kandidatkinja, tužilac: tužiteljka, sudija: sutkinja, advokat: advokatica,
 režiser: režiserka, reditelj: rediteljka, glumac: glumica, pevač: pevačica, pisac: spisateljica,
 autor: autorka, umetnik: umetnica, student: studentkinja, stanovnik: stanovnica,
 vlasnik: vlasnica, guverner: guvernerka, kancelar: kancelarka, političar: političarka,
 stručnjak: stručnjakinja, ekonomista: ekonomistkinja, teniser: teniserka, trener: trenerka,
 gospodin: gospođa, doktor: doktorka, prijatelj: prijateljica, kralj: kraljica}
