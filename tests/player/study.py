"""The replies of two models, at three sizes."""

REPLIES = {
    "<b>large</b>": {1: ["AC", "AC"], 2: ["AB AC BC", "AB AC BC"], 10: ["AC", "?"]},
    "small": {1: ["AC", "AB BC"], 2: ["AB AC BC", "AB AB"], 10: ["AC", "AC"]},
}
STUDY = [
    {"model": model, "disks": disks, "completion": reply}
    for model, sizes in REPLIES.items()
    for disks, replies in sizes.items()
    for reply in replies
]
