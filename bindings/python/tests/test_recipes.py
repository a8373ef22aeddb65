"""Runs each recipe of the manual on its own, and checks that its picture shows what it gives.

A picture's title names the variables that are drawn over the map `level`.
"""

import doctest
import os
import re
from pathlib import Path
from typing import Any

import pytest
from pictures import draw

DOCS = Path(__file__).resolve().parents[3] / "docs"
INTRODUCTION, *RECIPES = (DOCS / "recipes.md").read_text().split("\n## ")
PICTURE = re.compile(r'^!\[.+\]\((\S+) "(.+)"\)$', re.MULTILINE)


def run(text: str, variables: dict[str, Any]) -> dict[str, Any]:
    # A fence would otherwise be read as an example's output.
    examples = doctest.DocTestParser().get_doctest(text.replace("```", "\n"), variables, "recipe", None, 0)
    assert not doctest.DocTestRunner().run(examples, clear_globs=False).failed
    return examples.globs


@pytest.mark.parametrize("recipe", RECIPES, ids=lambda recipe: recipe.splitlines()[0])
def test_recipe(recipe: str, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(DOCS / "recipes")
    before, file, names, after = PICTURE.split(recipe)
    variables = run(INTRODUCTION + before, {})
    picture = draw(variables["level"], {name: variables[name] for name in names.split(", ")})
    if "REWRITE_PICTURES" in os.environ:
        (DOCS / file).write_text(picture)
    is_current = (DOCS / file).read_text() == picture
    assert is_current, f"{file} is out of date: run this test with REWRITE_PICTURES=1, and look at it"
    run(after, variables)


def test_each_picture_belongs_to_one_recipe() -> None:
    shown = [DOCS / file for recipe in RECIPES for file, _ in PICTURE.findall(recipe)]
    assert sorted(shown) == sorted(DOCS.glob("recipes/*.svg"))
