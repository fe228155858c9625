// The words of the controls. Hints and rules come from the library, in English;
// `rules` translates the sentences that it knows.

const plural = (count, one, many) => `${count} ${count === 1 ? one : many}`;

const WORDS = {
  en: {
    choose: "Choose a difficulty",
    easy: "Easy",
    medium: "Medium",
    hard: "Hard",
    expert: "Expert",
    time: "Time",
    score: "Score",
    difficulty: "Difficulty",
    points: (count) => `${count} points`,
    puzzle: (number) => `puzzle ${number}`,
    started: "in progress",
    finished: "solved",
    pencil: "Pencil",
    erase: "Erase",
    undo: "Undo",
    errors: "Show errors",
    missing: "Missing digits",
    hint: "Hint",
    leave: "Choose another puzzle",
    again: "Play it again",
    solved: "Solved!",
    board: "Puzzle grid",
    digits: "Digits",
    digit: "Digit",
    left: "Left",
    wrong: "Wrong",
    directions: new Map([["across", "across"], ["down", "down"]]),
    place: (row, col) => `Row ${row}, column ${col}`,
    block: "block",
    given: "given",
    empty: "empty",
    marks: "pencil marks",
    hinted: "part of the hint",
    ruledOut: "ruled out",
    sum: (name, cells) => `${name}, in ${plural(cells, "cell", "cells")}`,
    errorCount: (count) =>
      count ? `${plural(count, "entry is", "entries are")} wrong.` : "No entry is wrong.",
    missingCount: (count) => `${plural(count, "digit is", "digits are")} still to be found.`,
    mistake: (cell) => `The digit in ${cell} is wrong. Erase it first.`,
    full: "The grid is full, but not yet right.",
    earlierSteps: (count) => `The ${count} steps that lead to it`,
    howTo: "How to play",
    rules: [],
    mouse: "Point at a cell and click a digit. Shift-click pencils it in; a right click erases.",
    keyboard:
      "Arrow keys move, a digit is placed, and Delete erases. Space switches the pencil, " +
      "and Ctrl+Z undoes.",
  },
  fr: {
    choose: "Choisissez la difficulté",
    easy: "Facile",
    medium: "Moyen",
    hard: "Difficile",
    expert: "Expert",
    time: "Temps",
    score: "Score",
    difficulty: "Difficulté",
    points: (count) => `${count} points`,
    puzzle: (number) => `grille ${number}`,
    started: "en cours",
    finished: "résolue",
    pencil: "Crayon",
    erase: "Effacer",
    undo: "Annuler",
    errors: "Montrer les erreurs",
    missing: "Chiffres manquants",
    hint: "Indice",
    leave: "Choisir une autre grille",
    again: "Rejouer cette grille",
    solved: "Grille résolue !",
    board: "Grille de jeu",
    digits: "Chiffres",
    digit: "Chiffre",
    left: "Reste",
    wrong: "Faux",
    directions: new Map([["across", "horizontal"], ["down", "vertical"]]),
    place: (row, col) => `Ligne ${row}, colonne ${col}`,
    block: "case noire",
    given: "donné",
    empty: "vide",
    marks: "notes",
    hinted: "concernée par l’indice",
    ruledOut: "exclue",
    sum: (name, cells) => `${name}, en ${plural(cells, "case", "cases")}`,
    errorCount: (count) =>
      count ? `${plural(count, "chiffre est faux", "chiffres sont faux")}.` : "Aucune erreur.",
    missingCount: (count) => `Il reste ${plural(count, "chiffre", "chiffres")} à trouver.`,
    mistake: (cell) => `Le chiffre en ${cell} est faux. Effacez-le d’abord.`,
    full: "La grille est pleine, mais pas encore juste.",
    earlierSteps: (count) => `Les ${count} étapes qui y mènent`,
    howTo: "Comment jouer",
    rules: [
      [
        /^Each row, column and box holds every digit from (\S+) to (\S+) once\.$/,
        "Chaque ligne, chaque colonne et chaque bloc contient une fois chaque chiffre de $1 à $2.",
      ],
      [
        /^Fill each white cell with a digit from (\S+) to (\S+)\.$/,
        "Placez un chiffre de $1 à $2 dans chaque case blanche.",
      ],
      [
        /^The digits of each run, across or down, differ and add up to its clue\.$/,
        "Dans chaque suite, horizontale ou verticale, les chiffres sont différents, " +
          "et leur somme est le nombre indiqué.",
      ],
      [
        /^No digit combination appears twice\.$/,
        "Aucune combinaison de chiffres n’apparaît deux fois.",
      ],
      [/^Unclued lines may repeat digits\.$/, "Une suite sans somme peut répéter un chiffre."],
    ],
    mouse:
      "Survolez une case et cliquez sur un chiffre. Maj+clic le note au crayon ; " +
      "un clic droit efface.",
    keyboard:
      "Les flèches déplacent, un chiffre se place, Suppr efface. Espace prend ou pose le " +
      "crayon, et Ctrl+Z annule.",
  },
};

const language =
  [...navigator.languages, navigator.language]
    .map((tag) => tag.slice(0, 2).toLowerCase())
    .find((code) => code in WORDS) ?? "en";
const words = WORDS[language];
