"""The words of hints, in each language. A language is one catalogue here, such as fr.toml.

A `Phrase` names an entry of the catalogues, and is put into words only when it is read:

>>> phrase = Phrase("house.one_place", house="box 2", digit=6)
>>> str(phrase)
'box 2 has only one place left for 6'
>>> say(phrase, "fr")
'il ne reste qu’une place pour le 6 dans le bloc 2'

An argument is a number, a phrase, a `list` ("a, b and c"), a `Listing` ("a, b or c"), or anything
that prints in English: a cell's name, a constraint's label, a checker's message, a rule.

>>> say(Listing(["r3c5", "row 2", "the moat"], "or"), "fr")
'l3c5, la ligne 2 ou the moat'

Such English text is looked up in a catalogue's `[written]` table, and stays as it is when it is not
there. So a kind keeps plain strings, and translating one is one line.

In an entry:

    {house}         the argument;
    {cells:is|are}  the singular or the plural, by a number or by the length of a list;
    {house:il/elle} the masculine or the feminine, by `grammar.feminine`;
    {house:de}      any other word is put before the argument, or before each item of a list, and
                    joined to it by `grammar.joins`: "du bloc 2", "de la ligne 3".

A step that may grow long is a `Fitting`: its wordings, fullest first.

Type plain spaces and apostrophes: `grammar.typography` sets them.
"""

from kakuro_cp.language.catalogue import checked_language, languages
from kakuro_cp.language.phrases import Aside, Fitting, Listing, Phrase, say

__all__ = ["Aside", "Fitting", "Listing", "Phrase", "checked_language", "languages", "say"]
