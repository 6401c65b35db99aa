"""MkDocs' hooks. The pages are written for a repository host, and these make their links work in the site too."""

import json
import posixpath
import re
from pathlib import Path

import material
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

ROOT = Path(__file__).resolve().parents[1]
BESIDE_DOCS = {"README.md": "index.md", "CHANGELOG.md": "CHANGELOG.md"}
LINK = re.compile(r"(?<=\]\()[^)#:\s]+(?=[)#])")
UNSEARCHED = "---\nsearch: {exclude: true}\n---\n"

# A browser starts no worker from a file: address, so search gets its own from text. The theme's offline plugin would
# fetch a script for this from the internet, unless one of this name is given.
WORKER_SHIM = "assets/iframe-worker.js"
WORKER_FROM_TEXT = "Worker = class extends Worker { constructor() { super(URL.createObjectURL(new Blob([%s]))); } };"


def on_files(files: Files, config: MkDocsConfig) -> Files:
    for name, uri in BESIDE_DOCS.items():
        files.append(File.generated(config, uri, abs_src_path=str(ROOT / name)))
    linked = {path for page in files.documentation_pages() for path in _linked_from(page)}
    shown = {path for path in linked if path.exists() and _uri_of(path).startswith("source/")}
    for path in sorted(shown.union(*(_files_in(path) for path in shown if path.is_dir()))):
        files.append(File.generated(config, _uri_of(path), content=_source_page(path)))
    (worker,) = Path(material.__file__).parent.glob("templates/assets/javascripts/workers/search.*.min.js")
    files.append(File.generated(config, WORKER_SHIM, content=WORKER_FROM_TEXT % json.dumps(worker.read_text("utf-8"))))
    return files


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    if page.file.abs_src_path is None:
        return markdown
    folder = Path(page.file.abs_src_path).parent
    return LINK.sub(lambda link: _uri_of((folder / link[0]).resolve()), markdown)


def _linked_from(page: File) -> list[Path]:
    return [(Path(page.abs_src_path).parent / link).resolve() for link in LINK.findall(page.content_string)]


def _uri_of(path: Path) -> str:
    name = path.relative_to(ROOT).as_posix()
    if name.startswith("docs/") and not path.is_dir():
        return name.removeprefix("docs/")
    return BESIDE_DOCS.get(name, f"source/{name}.md")


def _files_in(folder: Path) -> list[Path]:
    """Those that need a page. What is under docs/ is in the site as it is."""
    return [path for path in _listed(folder) if _uri_of(path).startswith("source/")]


def _listed(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.suffix in (".py", ".csv", ".yaml", ".json"))


def _source_page(path: Path) -> str:
    if path.is_dir():
        here = posixpath.dirname(_uri_of(path))
        body = "\n".join(f"- [`{each.name}`]({posixpath.relpath(_uri_of(each), here)})" for each in _listed(path))
    else:
        body = f"````{path.suffix[1:]}\n{path.read_text('utf-8')}````"
    return f"{UNSEARCHED}# `{path.relative_to(ROOT).as_posix()}`\n\n{body}\n"
