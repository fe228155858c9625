"""Arguments and options that several commands have."""

import click

from kakuro_cp.cli.extensions import ending_in
from kakuro_cp.encoders.encoding import Encoding
from kakuro_cp.formats.registry import WRITERS
from kakuro_cp.language.catalogue import languages
from kakuro_cp.shared.symmetries import SYMMETRIES


def own_encodings() -> dict[str, Encoding]:
    """Those that `--kinds` has defined for the running command, by name."""
    found: dict[str, Encoding] = click.get_current_context().meta.setdefault(__name__, {})
    return found


files_argument = click.argument("files", nargs=-1, required=True, metavar="FILE...")
encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    callback=lambda context, option, name: own_encodings().get(name, name),
    help="An encoding, such as diagram or tables, or one of --kinds.",
)
time_limit_option = click.option(
    "--time-limit", type=click.FloatRange(min=0), metavar="SECONDS", help="Limit for each puzzle."
)
jobs_option = click.option(
    "-j", "--jobs", type=click.IntRange(min=1), metavar="N", help="Work on N cores."
)
output_option = click.option(
    "-o", "--output", metavar="OUT", help="Write to this file, whole or not at all."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
seed_option = click.option(
    "--seed", type=click.IntRange(min=0), metavar="N", help="The same seed gives the same puzzles."
)
svg_option = click.option(
    "--svg", metavar="OUT", callback=ending_in(".svg"), help="Also draw it, with the cells marked."
)
language_option = click.option(
    "--language", type=click.Choice(languages()), default="en", show_default=True
)
symmetry_option = click.option(
    "--symmetry", type=click.Choice(list(SYMMETRIES)), help="That of the pattern of givens."
)
to_option = click.option(
    "--to",
    type=click.Choice(list(WRITERS)),
    help="The format to write [default: by OUT's extension, else text, or JSON for a kind "
    "that has no text].",
)


def comma_separated(typed: tuple[str, ...]) -> list[str]:
    """The names of an option that may be repeated, or list several at once."""
    return [name.strip() for listed in typed for name in listed.split(",")]
