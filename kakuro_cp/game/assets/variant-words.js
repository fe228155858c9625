// The rules of variant Sudoku in French. Each pattern matches a whole sentence of kakuro_cp.rules.

WORDS.fr.rules.push(
  ...Object.entries({
    "Each row, column and region holds every digit from (\\S+) to (\\S+) once":
      "Chaque ligne, chaque colonne et chaque région contient une fois chaque chiffre de $1 à $2",
    "The digits in a cage differ, and add up to the number in its corner":
      "Les chiffres d’une cage sont différents, et leur somme est le nombre dans son coin",
    "No digit repeats in a shaded region": "Aucun chiffre ne se répète dans une zone teintée",
    "Two outlined areas of the same shape hold the same digits in the same places":
      "Deux zones encadrées de même forme ont les mêmes chiffres aux mêmes places",
    "The digits in a circle on a corner all appear in the cells around it":
      "Les chiffres d’un cercle posé sur un coin figurent tous dans les cases qui l’entourent",
    "A grey circle holds an odd digit": "Un disque gris contient un chiffre impair",
    "A grey square holds an even digit": "Un carré gris contient un chiffre pair",
    "A cell with small digits printed in it holds one of them":
      "Une case où de petits chiffres sont imprimés contient l’un d’eux",
    "A cell with inward arrows is less than its neighbours without them":
      "Une case aux flèches rentrantes est inférieure à ses voisines qui n’en ont pas",
    "A cell with outward arrows is greater than its neighbours without them":
      "Une case aux flèches sortantes est supérieure à ses voisines qui n’en ont pas",
    "Digits rise along a thermometer, from its bulb":
      "Les chiffres croissent le long d’un thermomètre, à partir du réservoir",
    "The digits along an arrow add up to the number in its circle":
      "La somme des chiffres d’une flèche est le nombre dans son cercle",
    "A plain grey line \\(palindrome\\) reads the same both ways":
      "Une simple ligne grise (palindrome) se lit de même dans les deux sens",
    "The digits on a line between two circles lie strictly between those in the circles":
      "Les chiffres d’une ligne qui relie deux cercles sont strictement entre ceux des cercles",
    "An outlined purple line \\(renban\\) holds consecutive digits, in any order":
      "Une ligne violette bordée (renban) porte des chiffres consécutifs, dans un ordre quelconque",
    "Neighbours on a dashed green line \\(whisper\\) differ by at least (\\d+)":
      "Sur une ligne verte en tirets (murmure), deux voisins diffèrent d’au moins $1",
    "Neighbours on a dashed green line \\(whisper\\) differ by at least the number at its end":
      "Sur une ligne verte en tirets (murmure), deux voisins diffèrent au moins du nombre à son bout",
    "Digits joined by a white dot differ by 1, or by the number in it":
      "Deux chiffres liés par un point blanc diffèrent de 1, ou du nombre qu’il porte",
    "Of two digits joined by a black dot, one is twice the other, or the number in it times":
      "Deux chiffres liés par un point noir ont pour rapport 2, ou le nombre qu’il porte",
    "Digits joined by an X add up to 10, and by a V to 5":
      "Deux chiffres liés par un X ont pour somme 10, et par un V, 5",
    "Neighbours that no dot joins never differ by 1":
      "Deux voisins sans point entre eux ne diffèrent jamais de 1",
    "Neighbours that no dot joins are never in the ratio of a black dot":
      "Deux voisins sans point entre eux n’ont jamais le rapport d’un point noir",
    "Neighbours that no X or V joins never add up to 10 or 5":
      "Deux voisins sans X ni V entre eux n’ont jamais pour somme 10 ou 5",
    "A number with a slanting arrow is the sum of its diagonal, where digits may repeat":
      "Un nombre à flèche oblique est la somme de sa diagonale, où un chiffre peut se répéter",
    "A number beside a row or column is the sum of the digits between its 1 and its (\\d+)":
      "Un nombre face à une ligne ou une colonne est la somme des chiffres entre son 1 et son $1",
    "No digit repeats on the diagonal from the top left":
      "Aucun chiffre ne se répète sur la diagonale qui part d’en haut à gauche",
    "No digit repeats on the diagonal from the bottom left":
      "Aucun chiffre ne se répète sur la diagonale qui part d’en bas à gauche",
    "Cells a knight's move apart hold different digits":
      "Deux cases à un saut de cavalier l’une de l’autre ont des chiffres différents",
    "Cells that touch at a corner hold different digits":
      "Deux cases qui se touchent par un coin ont des chiffres différents",
    "Cells at the same place in their regions hold different digits":
      "Deux cases à la même place dans leurs régions ont des chiffres différents",
  }).map(([english, french]) => [new RegExp(`^${english}\\.$`), `${french}.`]),
);
