# One-word names that Serbian text mostly uses for something else, in lower-case Latin. The first
# four are those that Lee and Bloem (2023) leave out; the others are model-written.
clashes: [niko, keša, selena, pink, mina, nena, sara, sandra, tina, maja, ivana, marina, aleksandra,
          ana, dana, rita, viktorija, barbara, sija, lara, ina, nada, vera]
