"""The marks of a final answer: an <answer> block, or words such as "final answer"."""

import re

from hanoi_service.reading.scope import only
from hanoi_service.reading.words import verbose

AFRESH = verbose(
    r"""(?im) final \s (?: answer | solution | sequence | list | moves? )
    | start \s (?: over | again ) | try \s again | corrected \s (?: solution | sequence | list )
    | ^ \W{0,9} (?: solution \W{0,9} $ | answer \W{0,3} : )
    | (?: \b moves \W{0,3} = | "moves" \s? : ) \s{0,9} (?= \[ )"""
)
_LONGEST_MENTION = 999  # characters
_ANSWER = re.compile(r"<(/?)(?i:answer)>")
# What stands between two tags that a sentence only speaks of.
_MENTION = re.compile(
    r"""[\s`'".…]* (?: (?: and | or | then ) [\s`'".…]* )+    # <answer> and </answer>
    | [`'"]? \s tags? \b .*                                  # the <answer> tag, up to </answer>
    | [ ]? [`'".…,]+ [ ]?                                    # <answer>...</answer>
    | (?<= `<answer> )                                       # `<answer></answer>`""",
    re.VERBOSE,
)


def answer_block(text: str) -> str | None:
    """What the last closed <answer> holds."""
    closed, _ = answer_tags(text)
    return text[slice(*closed)] if closed else None


def after_answer(text: str) -> str:
    """What follows the last closed <answer>."""
    closed, _ = answer_tags(text)
    return only(text, closed[1]) if closed else ""


def answers(text: str) -> list[str]:
    """The texts to try: the last closed <answer>, or else an open one and then the whole."""
    closed, opened = answer_tags(text)
    if closed:
        return [only(text, *closed)]
    return [only(text, opened), text] if opened else [text]


def answer_tags(text: str) -> tuple[tuple[int, int] | None, int]:
    """The span of the last closed block, and the start of one that is still open."""
    closed, opened = None, 0
    for tag in _ANSWER.finditer(text):
        if tag[1] and opened:
            is_short = tag.start() - opened < _LONGEST_MENTION
            if not (is_short and _MENTION.fullmatch(text, opened, tag.start())):
                closed = opened, tag.start()
        opened = 0 if tag[1] else tag.end()
    return closed, opened
