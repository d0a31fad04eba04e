"""A rule set as plain JSON data, for a replay or a benchmark to carry."""

from typing import Any

from blocfall.core import Game, Rules, rule_set, rules_snapshot

Recipe = str | dict[str, Any]  # the name of a built-in one, or the arguments of `Rules`


def recipe_of(game: Game) -> Recipe:
    if game.rules.built_in:
        return game.rules.name
    made: Any = rules_snapshot(game.rules)
    return {"name": made["name"], "like": made["like"], **made["fields"]}


def name_in(recipe: Recipe) -> str:
    return recipe if isinstance(recipe, str) else str(recipe["name"])


def rules_of(recipe: Recipe) -> Rules:
    """Raises ValueError."""
    if not isinstance(recipe, dict):
        return rule_set(recipe)
    try:
        return Rules(**recipe)
    except TypeError as error:
        raise ValueError("its rule set has no name, or a field that no rule set has") from error
