"""Prints trafilatura's text for each page of a data set, and the time that it took, as JSON."""

import gzip
import json
import sys
import time
from pathlib import Path

import trafilatura


def main(folder: Path, charset: str) -> None:
    texts: dict[str, str] = {}
    seconds = 0.0
    for path in sorted(folder.glob("html/*.html.gz")):
        page = gzip.decompress(path.read_bytes())
        start = time.perf_counter()
        text = trafilatura.extract(page.decode(charset) if charset else page, include_comments=False)
        seconds += time.perf_counter() - start
        texts[path.name.removesuffix(".html.gz")] = text or ""
    json.dump({"version": trafilatura.__version__, "seconds": seconds, "texts": texts}, sys.stdout)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
