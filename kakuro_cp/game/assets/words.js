// The page's data, and its words in the browser's language. Hints and rules come with each puzzle.

const page = JSON.parse(document.getElementById("data").textContent);

const language =
  [...navigator.languages, navigator.language]
    .map((tag) => tag.slice(0, 2).toLowerCase())
    .find((code) => code in page.languages) ?? "en";
const vocabulary = page.languages[language];

// An entry of the catalogue, with its {name} and {count:singular|plural} filled in.
const filler = (entry) => (values) =>
  entry.replace(/\{(\w+)(?::(.*?)\|(.*?))?\}/g, (_, name, singular, plural) => {
    if (singular === undefined) return values[name];
    return vocabulary.singular.includes(values[name]) ? singular : plural;
  });

// An entry that has placeholders is a function of their values.
const words = Object.fromEntries(
  Object.entries(vocabulary.words).map(([key, entry]) => [key, entry.includes("{") ? filler(entry) : entry]),
);

const [ALL, ANY] = ["conjunction", "disjunction"].map((type) => new Intl.ListFormat(language, { type }));
const listed = (items) => ALL.format(items);
const either = (items) => ANY.format(items);
const cellName = ({ cols }, cell) => words.cell({ row: Math.floor(cell / cols) + 1, col: (cell % cols) + 1 });
