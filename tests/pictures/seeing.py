"""Reading a picture as a viewer would: from where its words stand, and from its pixels."""

from io import BytesIO
from xml.etree import ElementTree

from PIL import Image, ImageSequence

SVG = "{http://www.w3.org/2000/svg}"


def parsed(svg):
    return ElementTree.fromstring(svg)


def words(element):
    return [text.text for text in element.iter(f"{SVG}text")]


def cards(handout):
    return [group for group in parsed(handout).iter(f"{SVG}g") if "scale" in group.get("transform")]


def stacks_in(board):
    """The numbers above each name in the lowest line, bottom first."""
    texts = [(-float(t.get("y")), t.get("x"), t.text) for t in board.iter(f"{SVG}text")]
    texts.sort(key=lambda text: (text[0], float(text[1])))
    names = {x: name for y, x, name in texts if y == texts[0][0]}
    numbers = [(x, int(text)) for y, x, text in texts if y > texts[0][0] and text.isdigit()]
    return {name: [disk for at, disk in numbers if at == x] for x, name in names.items()}


def middle_of(rect):
    x, y, width, height = (float(rect.get(name)) for name in ("x", "y", "width", "height"))
    return x + width / 2, y + height / 2


def images(file):
    return [frame.convert("RGB") for frame in ImageSequence.Iterator(Image.open(BytesIO(file)))]
