"""Words in each language. A language is one catalogue here, such as fr.toml.

phrases:    what a kind says, written in English where it is used;
messages:   what the library says, by a key of the catalogues, and `say`, which translates both;
catalogue:  reading a language's file.

In an entry of a catalogue:

    {house}         the argument;
    {cells:is|are}  the singular or the plural, by a number or by the length of a list;
    {house:il/elle} the masculine or the feminine, by `grammar.feminine`;
    {house:de}      any other word is put before the argument, or before each item of a list, and
                    joined to it by `grammar.joins`: "du bloc 2", "de la ligne 3".

The table `[game]` is filled in by the page, which knows only the first two forms.
Type plain spaces and apostrophes: `grammar.typography` sets them.
"""
