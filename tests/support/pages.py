"""What the tests of the pages share."""

HOSTILE = "=<img src=x onerror=alert(1)>\"'&{{7*7}}.yaml"


def fits_wide_and_narrow(page):
    for width in (1400, 390):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
