"""The manual's snippets run, and its generated tables are those of the code. Run this file to rewrite the tables."""

import dataclasses
import inspect
import itertools
import os
import pkgutil
import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from leaderboard_tables import TABLES
from paths import ROOT
from snippets import BLOCK

import hegemon
from hegemon.configs.games import shared_grid
from hegemon.configs.interfaces import INTERFACES
from hegemon.observations.columns import Group
from hegemon.observations.layout import EXTRAS, Layout, rule_rows
from hegemon.sim.versions import NEWEST
from hegemon.staff.choices.choice import PURPOSE_NAMES

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
GENERATED = re.compile(r"(<!-- (\w+) of (\S+) -->\n).*?(<!-- end -->)", re.DOTALL)


def listed(names):
    """Long runs with one prefix are given by their first and last."""
    parts = []
    for _, run in itertools.groupby(names, lambda name: re.split(r"[:(]", name)[0].rstrip("0123456789")):
        run = list(run)
        parts.append(
            f"`{run[0]}` to `{run[-1]}` ({len(run)})" if len(run) > 11 else ", ".join(f"`{name}`" for name in run)
        )
    return ", ".join(parts)


def column_rows(columns):
    for column in columns:
        names = column.names(rule_rows(), NEWEST)
        if not isinstance(column, Group):
            for version in range(column.since, NEWEST + 1):
                if added := names[column.widths[version - 1] if version else 0 : column.widths[version]]:
                    meaning = f"{column.meaning} (from v{version})" if version else column.meaning
                    yield f"| {listed(added)} | {meaning} | {column.scale} |"
        elif column.prefixes == [""]:
            yield from column_rows(column.inner.columns)
        else:
            prefixes = " to ".join(
                dict.fromkeys(f"`{prefix}…`" for prefix in (column.prefixes[0], column.prefixes[-1]))
            )
            yield f"| {prefixes} | *The next {len(column.inner.columns)} rows, {column.meaning}* | |"
            yield from (row.replace("| `", "| `…", 1) for row in column_rows(column.inner.columns))


def column_tables():
    """A section for each key. Columns that an earlier section has explained are not given again."""
    users, explained, lines = {}, {}, []
    everybody = {row.name for row in INTERFACES.values()}
    for row in INTERFACES.values():
        for key in Layout(row.id, observe=EXTRAS).canvas.contents():
            users.setdefault(key, {})[row.name] = None
    for key, names in users.items():
        title = f"`{key.name}`" + ("" if names.keys() == everybody else f" in {', '.join(names)}")
        lines += [f"### {title}", "", key.meaning, "", "| Name | Meaning | Scale |", "|---|---|---|"]
        for column in key.table.columns:
            inner = column.inner if isinstance(column, Group) and column.prefixes == [""] else None
            lines += [f"| | *As in {explained[inner]}* | |"] if inner in explained else column_rows([column])
            explained.setdefault(inner or key.table, title)
        lines.append("")
    return "\n".join(lines)


def table(match):
    if match[3] == "leaderboard":
        return match[1] + TABLES[match[2]]() + match[4]
    if match[2] == "columns":
        return match[1] + column_tables() + match[4]
    layout = Layout(match[3], shared_grid(32, 20, False))
    if match[2] == "observation":
        rows = ["| Key | Shape on `duel` | Holds |", "|---|---|---|"]
        rows += [
            f"| `{key.name}` | {' x '.join(map(str, field.shape))} | {key.meaning} |"
            for key, field in zip(layout.canvas.contents(), layout.fields.values(), strict=True)
        ]
    elif len(layout.choices) > 1:
        rows = ["| Part | Choices, from 0 |", "|---|---|"]
        for names, parts in itertools.groupby(layout.action_names, layout.action_names.get):
            run = [f"`{part}`" for part in parts]
            rows.append(f"| {' to '.join(dict.fromkeys([run[0], run[-1]]))} | {listed(names)} |")
    else:
        rows = ["| Actions | Names |", "|---|---|"]
        numbered = enumerate(layout.action_names["action"])
        for _, run in itertools.groupby(
            numbered, lambda entry: entry[1].split(":")[0] if ":" in entry[1] else entry[1].startswith("go_to")
        ):
            numbers, names = zip(*run, strict=True)
            rows.append(f"| {' to '.join(map(str, dict.fromkeys([numbers[0], numbers[-1]])))} | {listed(names)} |")
    return match[1] + "\n".join(rows) + "\n" + match[4]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_tables_are_current(page):
    """`make site` checks the links."""
    text = page.read_text()
    assert GENERATED.sub(table, text) == text, "run: make docs"


def test_the_api_page_has_every_public_name_and_member():
    """The site leaves out a member that has no docstring."""
    listed = list(map(pkgutil.resolve_name, re.findall(r"(?m)^::: (\S+)", (ROOT / "docs" / "api.md").read_text())))
    assert {getattr(hegemon, name) for name in hegemon.__all__ if name != "__version__"} <= set(listed)
    for record in filter(dataclasses.is_dataclass, listed):
        fields = {field.name for field in dataclasses.fields(record) if field.name[0] != "_"}
        assert set(re.findall(r"(?m)^    (\w+): ", inspect.getdoc(record))) == fields, record
    for kind in (hegemon.Seat, hegemon.View):
        assert [name for name, member in vars(kind).items() if name[0] != "_" and not member.__doc__] == []


def test_every_purpose_is_explained():
    assert set(PURPOSE_NAMES) <= set(re.findall(r"`(\w+)`", (ROOT / "docs" / "seat.md").read_text()))


def shrunk(recipe):
    """It trains six runs."""
    return recipe.replace("ppo: {", "ppo: {num_envs: 4, n_steps: 8, batch_size: 32, ").replace("maps: 50", "maps: 1")


@pytest.mark.parametrize("page", [page for page in PAGES if BLOCK.search(page.read_text())], ids=lambda page: page.name)
def test_snippets_run(page, cli, monkeypatch):
    """In order, in an empty folder. Commands are cut short, by options that override those given."""
    shorter = (
        {"train": ["--steps", "1", "--max-turns", "5", "--workers", "1"]}
        | dict.fromkeys(("evaluate", "compare", "tournament"), ("--maps", "2"))
        | {"gauntlet": ("--maps", "1")}
    )
    monkeypatch.setenv("MINARI_DATASETS_PATH", os.path.abspath("minari"))
    for language, name, code in BLOCK.findall(page.read_text()):
        if name:
            Path(name).write_text(shrunk(code) if page.name == "experiment.md" else code)
        elif language == "python":
            code = code.replace("50_000", "64").replace("maps=200", "maps=2").replace("GAMES = 300", "GAMES = 3")
            if page.name == "own-network.md":  # here, since each of its scripts would import torch anew
                Path("snippet.py").write_text(code)
                sys.path.append(os.getcwd())
                runpy.run_path("snippet.py", run_name="__main__")
            else:
                subprocess.run([sys.executable, "-c", code], check=True, env=os.environ | {"PYTHONPATH": "."})
        elif language == "console":
            for _, *arguments in (
                shlex.split(line[2:], comments=True) for line in code.splitlines() if line.startswith("$ hegemon")
            ):
                result = cli(*arguments, *shorter.get(arguments[0], ()))
                assert result.code == 0, result.err


if __name__ == "__main__":
    for page in PAGES:
        page.write_text(GENERATED.sub(table, page.read_text()))
