"""Takes a drawing apart by its structure: rows lie between rules, and cells between separators.

         a   b   c        labels
       +---+---+---+      a rule
       |   |   |   |      padding
     1 | X | O |   |      a row, with its label and its frame
       +---+---+---+

A blank, a dash or a number may be a square, or a part of the drawing. So `labels`, `rows` and
`columns` each yield every way in which it could go, and `choosing` alone decides.
"""

import re
from collections.abc import Iterator
from itertools import groupby

from inarow.errors import InputError
from inarow.game.notation.captions import two_boards
from inarow.game.notation.cells import BARS, Clues, Reading, shows_open_squares
from inarow.game.notation.columns import cut_at, cut_at_letters, cut_at_spaces
from inarow.game.notation.labels import ways_past_the_header, without_row_labels
from inarow.game.notation.rows import is_rule, ways_to_find_rows

MOST_DIFFERENT_LINES = 200
"""Each is compared with all the lines, to tell if it is a rule."""

_STROKES = (
    dict.fromkeys(range(ord("─"), ord("╿") + 1), "+")
    | dict.fromkeys(map(ord, BARS), "|")
    | dict.fromkeys(map(ord, "─━═┄┅┈┉╌╍‾¯"), "=")
)
_BOXES_MEET = re.compile(r"(?<=\| [^/] )\|\|(?= [^/] \|)")
_ROUND_CORNER = re.compile(r"(?<=---)[.']|[.'](?=---)")
_CROSSING = re.compile("[-=_] ?[+|] ?[-=_]|-- --")


def ways_to_read(text: str, clues: Clues) -> Iterator[Reading]:
    text = _BOXES_MEET.sub("|", text.translate(_STROKES))
    text = _ROUND_CORNER.sub("+", text) if "|" in text and "\n" in text else text
    if has_spaced_slashes := text.count(" / ") == text.count("/") > 0:
        yield from _ways_to_cut(re.split(" / |\n", text), clues)
    if not has_spaced_slashes or "|" not in text:
        yield from _ways_to_cut(re.split("[/\n]", text), clues)
    if " " in text and not {*text} & {*"\n\t"}:
        rows = text.split("/")
        if {*map(len, rows)} == {clues.size[1] if clues.size else len(rows)}:
            yield cut_at_letters(rows)


def _ways_to_cut(lines: list[str], clues: Clues) -> Iterator[Reading]:
    if len({*lines}) > MOST_DIFFERENT_LINES:
        raise InputError(f"that is too many lines for a board: over {MOST_DIFFERENT_LINES}")
    if sum(len([*run]) > 1 for filled, run in groupby(lines, bool) if filled) > 1:
        raise two_boards()
    separator = next((each for each in "|,;\t" if each in "".join(lines)), None)
    rules = {line for line in {*lines} if is_rule(line, lines)}
    if separator == "|" and rules:  # a rule shows where the drawing starts
        lines, rules = _without_indent(lines, rules)
    if separator or shows_open_squares("".join({*lines} - rules)):
        lines = [line for line in lines if line.strip(" ")]
    elif not any(lines[1::2]):
        lines = lines[::2]
    crossed = [len(re.findall("[-=_]+", rule)) for rule in rules if _CROSSING.search(rule)]
    rule_end = max((len(rule.rstrip()) for rule in rules), default=0)
    for body, labeled, step in ways_past_the_header(lines, rules, clues.gravity):
        cols = clues.size[1] if clues.size else labeled or max(crossed, default=None)
        for found, is_likely in ways_to_find_rows(body, rules):
            has_long_rules = rule_end > max((line.rfind("|") + 1 for line in found), default=0)
            rows = without_row_labels(found, bool(labeled), clues)
            if separator:
                cuts = [*cut_at(separator, rows, cols, rows != found, has_long_rules)]
            else:
                cuts = [*cut_at_spaces(rows, cols, step)]
            fitting = [cut for cut in cuts if len(cut.rows[0]) == cols]
            for cut in fitting or ([] if labeled else cuts):
                yield cut if is_likely else cut._replace(is_likely=False)


def _without_indent(lines: list[str], rules: set[str]) -> tuple[list[str], set[str]]:
    """A paste may start at its first rule, which then lacks the indent of its twins."""
    twins = [rule for rule in rules if rule.lstrip(" ") == lines[0]]
    lines = [max(twins, key=len, default=lines[0]), *lines[1:]]
    indent = min(len(line) - len(line.lstrip(" ")) for line in lines if line.strip())
    return [line[indent:] for line in lines], {line[indent:] for line in lines if line in rules}
