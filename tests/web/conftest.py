import pytest
from viewing import recorded

from hegemon.web.viewer.export import as_html

PICTURE = """const picture = () => {
  const { pen } = (viewer.map.draw(), viewer.map.painter);
  const pixels = new Int32Array(pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height).data.buffer);
  return pixels.reduce((hash, pixel) => Math.imul(hash, 31) + pixel | 0);
}"""


@pytest.fixture(scope="session")
def war():
    return recorded("duel", "classic", "skirmish-rush", seed=1)


@pytest.fixture
def view(page, tmp_path):
    page.set_viewport_size({"width": 900, "height": 560})

    def open_page(replay, link="", page=page):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.html"
        path.write_text(as_html(replay))
        page.goto(f"{path.as_uri()}#{link}")
        page.wait_for_function("window.viewer")
        page.add_script_tag(content=PICTURE)
        return page

    return open_page
