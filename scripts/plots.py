"""Redraw the plots of docs/scripting.md by running the code on that page."""

import re
from contextlib import chdir
from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent / "docs"

if __name__ == "__main__":
    page = (DOCS / "scripting.md").read_text("utf-8")
    with chdir(DOCS / "plots"):
        for study in re.findall(r"^```python\n(.*?)^```", page, flags=re.M | re.S):
            exec(study, {})
