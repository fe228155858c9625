// The words of the hint's panel, of the page's own deductions, and of the broken rules.

const either = (items) => new Intl.ListFormat(language, { type: "disjunction" }).format(items);
const MOST_SUMS_TOLD = 6;

const hintWords = {
  en: {
    next: "Next",
    back: "Back",
    hide: "Hide",
    free: "free",
    step: (number, count) => `Step ${number} of ${count}`,
    cellTerm: (name, row, col) => `${name} is the cell in row ${row}, column ${col}.`,
    candidates: "The small digits are the candidates: those that a cell can still take.",
    supposedKey: "A digit in a dashed ring holds only if the supposition does.",
    possible: (digits) => `candidates ${digits}`,
    struck: (digits) => `struck out ${digits}`,
    supposed: (digit) => `supposed ${digit}`,
    write: (cell, digit) => `Write ${digit} in ${cell}.`,
    onlyCandidate: (cell, digit) => `The only candidate left in ${cell} is ${digit}.`,
    onlyPlace: (group, cell, digit) => `In ${group}, only ${cell} can take ${digit}.`,
    lastCell: (group, cell, digit) => `To complete ${group}, ${cell} must be ${digit}.`,
    taken: (group) => `The combination of ${group} is taken. `,
    needs: (group, rest, count, sums) =>
      `In ${group}, the ${count} empty cells make ${rest}` +
      (sums.length && sums.length <= MOST_SUMS_TOLD ? `: ${either(sums)}.` : "."),
    unused: (digits) => `So none of them is ${either(digits)}.`,
    noWay: (cell, digits) =>
      `With ${either(digits)} in ${cell}, the candidates of the others cannot make up the rest.`,
    suppose: (cell, digit) => `Suppose that ${cell} is ${digit}.`,
    noCandidate: (cell) => `Now ${cell} has no candidate left.`,
    noPlace: (group, digit) => `Now ${digit} has no place left in ${group}.`,
    noFilling: (group) => `Now these candidates cannot complete ${group}.`,
    refuted: (cell, digit) => `The supposition fails, so ${cell} cannot be ${digit}.`,
    searched: (cell, digit) =>
      `No short argument helps here, but a computer search finds that ${cell} is ${digit}.`,
    repeat: (digit, group) => `${digit} is repeated in ${group}.`,
    sameCombination: (sum, one, other) => `${sum} is used by both ${one} and ${other}.`,
  },
  fr: {
    next: "Suivant",
    back: "Précédent",
    hide: "Masquer",
    free: "gratuit",
    step: (number, count) => `Étape ${number} sur ${count}`,
    cellTerm: (name, row, col) => `${name} est la case en ligne ${row}, colonne ${col}.`,
    candidates: "Les petits chiffres sont les candidats : ceux qu’une case peut encore recevoir.",
    supposedKey: "Un chiffre cerclé de pointillés ne vaut que dans l’hypothèse.",
    possible: (digits) => `candidats ${digits}`,
    struck: (digits) => `rayés ${digits}`,
    supposed: (digit) => `${digit} par hypothèse`,
    write: (cell, digit) => `Écrivez ${digit} en ${cell}.`,
    onlyCandidate: (cell, digit) => `Le seul candidat qui reste en ${cell} est ${digit}.`,
    onlyPlace: (group, cell, digit) => `Dans ${group}, seule ${cell} peut recevoir le ${digit}.`,
    lastCell: (group, cell, digit) => `Pour compléter ${group}, il faut ${digit} en ${cell}.`,
    taken: (group) => `La combinaison qu’emploie ${group} est prise. `,
    needs: (group, rest, count, sums) =>
      `Dans ${group}, les ${count} cases vides font ${rest}` +
      (sums.length && sums.length <= MOST_SUMS_TOLD ? ` : ${either(sums)}.` : "."),
    unused: (digits) => `Aucune ne peut donc valoir ${either(digits)}.`,
    noWay: (cell, digits) =>
      `Avec ${either(digits)} en ${cell}, les candidats des autres ne peuvent pas faire le reste.`,
    suppose: (cell, digit) => `Supposons que ${cell} vaille ${digit}.`,
    noCandidate: (cell) => `Il ne reste alors aucun candidat en ${cell}.`,
    noPlace: (group, digit) => `Le ${digit} n’a alors plus de place dans ${group}.`,
    noFilling: (group) => `Ces candidats ne peuvent alors plus compléter ${group}.`,
    refuted: (cell, digit) => `L’hypothèse échoue, donc ${cell} ne peut pas valoir ${digit}.`,
    searched: (cell, digit) =>
      `Aucun raisonnement court ne suffit ici, mais l’ordinateur trouve que ${cell} vaut ${digit}.`,
    repeat: (digit, group) => `Le ${digit} est répété dans ${group}.`,
    sameCombination: (sum, one, other) => `${sum} sert deux fois : pour ${one} et pour ${other}.`,
  },
}[language];

const cellName = ({ cols }, cell) => words.cell(Math.floor(cell / cols) + 1, (cell % cols) + 1);
