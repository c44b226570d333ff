"""One HTML file that needs nothing else: the client's modules and styles are in it, and it may fetch nothing."""

import base64
import functools
import html
import json
import posixpath
import re

from rulebots.web.plain import CLIENT

_IMPORT = re.compile(r'^(import [^"]*")(\.[^"]+)"', re.MULTILINE)
_POLICY = "default-src 'none'; script-src 'unsafe-inline' data:; style-src 'unsafe-inline'; img-src data:"
_STYLES = ("theme.css", "why.css", "replay/icons.css", "replay/player.css")

# It comes first and the last script removes it, so it shows wherever the file ends early.
_CUT_OFF = (
    '<p id="cut-off" role="alert">This file is cut off: its end is missing. Copy or download it again.</p>'
    "<style>#cut-off{padding:2em;animation:late 1s step-end}@keyframes late{from{opacity:0}}</style>"
)
_WHOLE = '<script>document.getElementById("cut-off").remove()</script>'


def page(title: str, module: str, body: str, *styles: str) -> str:
    """`module` and `styles` are paths in `client/`. `body` is HTML."""
    css = "".join((CLIENT / name).read_text("utf-8") for name in (*_STYLES, *styles))
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<link rel="icon" href="data:,">{_CUT_OFF}<title>{html.escape(title)}</title><style>{css}</style>\n'
        f"<noscript><p>Replays need JavaScript.</p></noscript>{body}\n"
        f'<script type="importmap">{_import_map(module)}</script>{_WHOLE}'
        f'<script type="module">import "rulebots/{module}"</script></html>\n'
    )


def reel_element(reel: bytes) -> str:
    return f'<script type="application/octet-stream" class="reel">{base64.b64encode(reel).decode()}</script>'


@functools.cache
def _import_map(first: str) -> str:
    """A module at a `data:` address has no folder, so each gets a name by which the others import it."""
    addresses, wanted = {}, [first]
    for name in wanted:

        def renamed(found: re.Match[str], folder: str = posixpath.dirname(name)) -> str:
            if (other := posixpath.normpath(posixpath.join(folder, found[2]))) not in wanted:
                wanted.append(other)
            return f'{found[1]}rulebots/{other}"'

        source = _IMPORT.sub(renamed, (CLIENT / name).read_text("utf-8")) + f"//# sourceURL=rulebots/{name}"
        addresses[f"rulebots/{name}"] = f"data:text/javascript;base64,{base64.b64encode(source.encode()).decode()}"
    return json.dumps({"imports": addresses})
