"""Take the screenshot for testing-a-rule.md, from the variant that the page holds.

From the top of a clone, with the `dev` extra and Chromium: python -m docs.images.take_variant
"""

import re
import tempfile
from pathlib import Path

from docs.images.take import PHONE, save, shoot
from tests.chromium import WHOLE_BROWSERS, Chromium
from tests.servers import Server
from tests.web.screens import Screen

GUIDE = Path(__file__).parents[1] / "testing-a-rule.md"
FIGHT = {
    "game": "gentle",
    "title": "A duel",
    "characters": [
        {"name": "Ruth", "traits": {"Stubborn": 5}},
        {"name": "Tall Man", "npc": True, "traits": {"Patient": 5}},
    ],
    "script": [
        "GM: conflict cool Tall Man vs Ruth",
        "Ruth: bring Stubborn rolled 2 2 2 1 1",
        "Tall Man: bring Patient rolled 6 4 3 2 1",
        "Tall Man: challenge Ruth with 6",
    ],
}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        code = re.findall(r"```python\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.DOTALL)
        (file := Path(folder, "gentle.py")).write_text(code[0], encoding="utf-8")
        with (
            Server(Path(folder, "fracas.db"), "--game", str(file), afresh=True) as server,
            Chromium() as chromium,
            chromium.lent("chromium-headless-shell", *WHOLE_BROWSERS) as browser,
        ):
            ruth = Screen(browser, server, PHONE).sit(server.table(FIGHT), "Ruth")
            ruth.prepare("Ruth", "Answer", dice=[2, 2, 2])
            answering = shoot(ruth)
            ruth.follow("Variant: Gentle Harvest")
            save("variant", shoot(ruth), answering)
            ruth.close()


if __name__ == "__main__":
    main()
