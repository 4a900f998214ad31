"""What the fields of a row are usually called, in lower case and the likeliest first."""

IDS = ("id", "custom_id", "name", "student")
PUZZLES = ("disks", "pos", "goal", "puzzle")
# Beside any of the others, the last two tend to be the answer key.
ANSWERS = (
    "moves",
    "completion",
    "response",
    "reply",
    "output",
    "prediction",
    "generation",
    "messages",
    "answer",
    "solution",
)
LISTS_OF_ROWS = (
    "results",
    "rows",
    "records",
    "data",
    "items",
    "samples",
    "examples",
    "answers",
    "completions",
    "responses",
    "predictions",
    "puzzles",
)


def folded(name: object) -> str:
    """Names are compared without regard to letter case, spacing or line breaks."""
    return " ".join(str(name).split()).lower()


def first_step(path: str) -> str:
    return folded(path).partition(".")[0]
