"""What each tone looks like, in the dark theme and the light."""

# Every tone from `ink` on reads at 4.5:1 or better on `ground`, `panel` and `raised`, and they on it.
COLOURS = {  # name: (dark, light)
    "ground": ("#14171a", "#ebe6da"),
    "panel": ("#1e2328", "#f8f5ed"),
    "raised": ("#2b323a", "#ffffff"),
    "line": ("#434d58", "#bdb5a2"),
    "ink": ("#f1ede3", "#1d2023"),
    "quiet": ("#a9b2ba", "#565c62"),
    "accent": ("#f2b93b", "#7d5200"),
    "green": ("#93cf5a", "#33650f"),
    "blue": ("#7db9f2", "#175a99"),
    "red": ("#f5968a", "#a3281e"),
    "purple": ("#c4a5f5", "#63389e"),
    "yellow": ("#e6d460", "#665700"),
    "orange": ("#f0a868", "#8f4508"),
    "teal": ("#62d3bd", "#08635a"),
    "pink": ("#f59ad0", "#9c2468"),
    "grey": ("#c3c8cd", "#4c5258"),
    "shield": ("#66d8e0", "#00636c"),
    "fire": ("#ff9d4d", "#a04200"),
    "danger": ("#ff8b80", "#b3231a"),
    "good": ("#8fdca0", "#1c6a33"),
}
ART = {  # tone: (body, plate) in the dark, then in the light
    "green": (("#4f7234", "#74593a"), ("#b5c995", "#d6bf9c")),
    "blue": (("#43658a", "#87693a"), ("#aec4da", "#e2cc98")),
    "red": (("#8c3b34", "#87693a"), ("#dfaaa2", "#e2cc98")),
    "purple": (("#634889", "#8a7c62"), ("#c7b3df", "#e3d9c0")),
    "yellow": (("#8c7a2e", "#54585e"), ("#e3d588", "#bfc2c6")),
    "orange": (("#8f5a2c", "#5a6144"), ("#e6b98f", "#c3c9a8")),
    "teal": (("#33776c", "#8a8268"), ("#a0d2c8", "#e6dfc4")),
    "pink": (("#863f68", "#7a6234"), ("#dfb0cb", "#dcc48f")),
    "grey": (("#5d656d", "#74593a"), ("#c2c6ca", "#d6bf9c")),
    "quiet": (("#33393f", "#3c434a"), ("#d3cfc5", "#c6c2b8")),
}


def art_colours(tone: str, dark: bool) -> dict[str, str]:
    """The colour of each role in a drawing."""
    body, plate = ART.get(tone, ART["quiet"])[0 if dark else 1]
    ink, holes, accent = ("#0b0d0f", "#2a2f35", "#c9bf9d") if dark else ("#33373b", "#5b5f63", "#fffaf0")
    return {"ink": ink, "body": body, "plate": plate, "dark": holes, "accent": accent}
