"""The entry point of the tests' stand-in for SearXNG's image: Debian's searx, held to that image's contract.

It reads /etc/searxng/settings.yml, listens where its variables say, and serves JSON only if the settings say so. Like
the image where IPv6 is off, it crashes without GRANIAN_HOST. Whatever engines the settings
name, it searches only the pages in $PAGES, and so contacts no other host.
"""

import json
import os
import signal
import sqlite3
import sys
from pathlib import Path

import yaml

GIVEN = Path("/etc/searxng/settings.yml")
CACHE = Path("/var/cache/searxng")
QUERY = """SELECT url, title, snippet(pages, 2, '', '', '…', 30) AS content FROM pages
    WHERE pages MATCH '"' || replace(replace(:query, '"', ''), ' ', '" OR "') || '"' ORDER BY rank"""


def index_pages():
    path = CACHE / "pages.db"
    path.unlink(missing_ok=True)
    with sqlite3.connect(path) as index:
        index.execute("CREATE VIRTUAL TABLE pages USING fts5(url UNINDEXED, title, body)")
        index.executemany("INSERT INTO pages VALUES (?, ?, ?)", json.loads(os.environ.get("PAGES", "[]")))
    return str(path)


def write_searx_settings(secret):
    settings = yaml.safe_load(Path("/usr/share/doc/searx/examples/settings.yml").read_text())
    settings.pop("checker", None)
    port = int(os.environ.get("SEARXNG_PORT", 8080))
    settings["server"].update(port=port, bind_address=os.environ["GRANIAN_HOST"], secret_key=secret)
    engine = {"name": "pages", "engine": "sqlite", "shortcut": "p", "categories": "general", "timeout": 30}
    settings["engines"] = [engine | {"database": index_pages(), "query_str": QUERY, "result_template": "default.html"}]
    path = CACHE / "searx.yml"
    path.write_text(yaml.safe_dump(settings))
    return str(path)


def main():
    signal.signal(signal.SIGTERM, lambda *_: os._exit(0))
    given = yaml.safe_load(GIVEN.read_text()) if GIVEN.exists() else {}
    secret = given.get("server", {}).get("secret_key", os.urandom(16).hex())
    if secret == "ultrasecretkey":
        sys.exit("server.secret_key is not changed")
    os.environ["SEARX_SETTINGS_PATH"] = write_searx_settings(secret)

    # searx reads its settings when it is imported.
    import flask
    from searx import webapp

    @webapp.app.before_request
    def refuse_formats_that_are_off():
        if flask.request.values.get("format", "html") not in given.get("search", {}).get("formats", ["html"]):
            flask.abort(403)

    @webapp.app.route("/given-settings")
    def given_settings():
        return given

    webapp.run()


main()
