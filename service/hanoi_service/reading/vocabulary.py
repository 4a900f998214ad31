"""The words that the reader knows. Beyond English they only name pegs and disks, and the way."""


def _numbered(*groups: str) -> dict[str, int]:
    return {word: index for index, group in enumerate(groups) for word in group.split()}


PLACES = _numbered(
    "left leftmost links gauche izquierda esquerda sinistra venstre 左 左边 左邊",
    "middle mid center centre central mitte milieu centro medio meio midten 中 中央 中间 中間",
    "right rightmost rechts droite derecha direita destra højre 右 右边 右邊",
)
ROLES = _numbered(
    "source src start starting origin initial beg begin origen origem origine quelle "
    "sorgente kaynak asal",
    "auxiliary auxillary aux spare helper help temp tmp temporary intermediate buffer via extra "
    "auxiliar auxiliaire ausiliario yardımcı bantu",
    "destination dest dst target goal end final destino destinazione ziel hedef tujuan",
)
ORDINALS = _numbered("first", "second", "third", "fourth", "fifth")
NUMBERS = _numbered("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
FROM, TO, FROM_AFTER = (
    frozenset(words.split())
    for words in (
        "from von vom de del du da do dal dalla desde depuis van från fra z ze od из с со от з із "
        "від 从 從 由 من از dari từ από จาก",
        "to nach zu zum auf a à al alla au vers sur hacia hasta para naar till til do na на в к до "
        "到 至 إلى الى به ke sang đến στο στον",
        "か ら 에서 से থেকে dan den tan ten",
    )
)
_WORDS = {  # by the classes of `words`
    " ": "the of top topmost upper uppermost most hand sized back over directly again number nr id "
    "across straight aside away",
    "s": " ".join(PLACES),
    "m": "middle mid",
    "r": " ".join(ROLES),
    "o": " ".join(ORDINALS) + " next last",
    "z": "small smallest smaller medium tiny little large largest larger big biggest bigger bottom",
    "k": "peg rod pole tower stick post pin needle spindle pillar column stack pile position "
    "torre turm tour stab tige poste pino haste piolo varilla",
    "d": "disk disc ring plate piece block disco disque scheibe schijf dysk диск",
    "D": "disks discs rings plates pieces all every entire whole subtower substack call calling "
    "height solve solving recursively discos disques dischi scheiben",
    "v": "move moves moved moving transfer transferred transferring shift take put place pick "
    "drop bring goes go placed placing puts putting set lay slide park send carry return returns "
    "land lands",
    "f": "from off",
    "t": "to onto into towards",
    "u": "on upon atop",
    "S": "step",
    "j": "then now finally lastly and so after afterwards also we you let will ll please",
    "x": "must should would could can might may need needs had has have was were is are means if "
    "example instance because since when before until this these which that",
    "!": "not cannot never",
    "a": "ii iii iv",
    "w": "ok no hi be de da",
}
CLASSES = {word: code for code, words in _WORDS.items() for word in words.split()}
