"""The tree of advances that the pages share."""

from pages import fits_wide_and_narrow

import hegemon
from hegemon.web import templates
from hegemon.web.map.tree import tree_of


def test_each_advance_stands_below_its_needs_and_a_pick_marks_the_way_that_a_seat_would_take(page):
    seat = hegemon.take_seat("ages")
    advances = tree_of(seat.rules, True)
    page.set_content("<div id=host></div>")
    page.add_style_tag(content=templates.page("hegemon.css") + templates.page("map/page/tree.css"))
    page.add_script_tag(content=templates.page("map/page/tree.js"))
    page.evaluate(
        """([advances, known]) => {
          const tree = new AdvanceTree(host, advances);
          tree.addEventListener("pick", ({ detail }) => tree.show({ known, picked: detail }));
        }""",
        [advances, seat.view.advances],
    )
    page.click("[name=Navigation]")
    assert set(page.locator(".on-the-way b").all_inner_texts()) == set(seat.way_to("Navigation"))
    assert set(page.locator("[data-standing=open] b").all_inner_texts()) == set(seat.view.can_research)
    assert page.locator(".for-space b").all_inner_texts() == ["Space Flight", "Plastics", "Robotics"]
    fits_wide_and_narrow(page)
    tops = page.evaluate("Object.fromEntries([...host.querySelectorAll('button')].map((b) => [b.name, b.offsetTop]))")
    assert all(tops[need] < tops[each["name"]] for each in advances for need in each["needs"])
