"""Joining the HTML, CSS and JavaScript of a page."""

from importlib import resources
from typing import Any

import jinja2

from .map.scene import PALETTE

PAGES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(str(resources.files(__package__))),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
)
PAGES.globals["palette"] = PALETTE


def page(template: str, **values: Any) -> str:
    return PAGES.get_template(template).render(**values)
