"""Controls that several pages share: choosing the game, and choosing files."""

from prophecies import catalog, files
from prophecies.drawing.html import Content, Html, button, h
from prophecies.drawing.kit import Kit


def game_tabs(kit: Kit, section: str, more: str = "") -> Content:
    tabs = [
        button(
            title, "go", f"{section}?kind={game}{more}", aria_pressed=str(game == kit.id).lower()
        )
        for game, title in catalog.GAMES.items()
    ]
    return len(tabs) > 1 and h("div.pp-row.pp-small", tabs, role="group", aria_label="Game")


def upload_button(label: str, act: str, look: str = "", **more: object) -> Html:
    endings = ",".join(files.READ_ENDINGS)
    field = h("input.pp-unseen", type="file", accept=endings, data_upload=act, **more)
    return h(f"label.pp-btn{look}", label, field)
