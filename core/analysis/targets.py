"""How many rows each class keeps. Imports nothing heavy, so the window can show sizes before a run."""

import math
from collections.abc import Mapping
from decimal import Decimal, InvalidOperation
from fractions import Fraction

from core.sampling.target import Target
from core.settings.declarations import Settings
from core.settings.notation import folded
from core.support.errors import InputError
from core.support.messages import Message, Note, Remedy, quoted

Sizes = Mapping[str | None, int]
Amounts = dict[str | None, Fraction | int]

DEFAULT_SHARE = Fraction(1, 3)
_LEAST_WORTH_REMOVING = Fraction(1, 10)
_WIPED_OUT_SHARE = Fraction(1, 20)
_TINY_CLASS = 100


def class_targets(sizes: Sizes, settings: Settings) -> dict[str | None, Target]:
    """A target for every class, in the same order. A class whose target is its size is left alone."""
    _check(sizes, settings)
    amounts = _general_amounts(sizes, settings)
    amounts.update({_find_class(name, sizes): amount for name, amount in settings.targets})
    return {name: _target(size, amounts.get(name, size)) for name, size in sizes.items()}


def target_notes(sizes: Sizes, targets: Mapping[str | None, Target], settings: Settings) -> tuple[Note, ...]:
    """Warnings about targets that the user may not have meant."""
    before, after = sum(sizes.values()), sum(target.rows for target in targets.values())
    if after == before:
        return (Note(Message("No rows are removed, because the amount to keep covers them all.")),)
    smallest = min(sizes, key=sizes.__getitem__)
    if settings.ratio is not None and sizes[smallest] < _TINY_CLASS and after < before * _WIPED_OUT_SHARE:
        message = Message(
            "The smallest class, “{name}”, has only {size:,} {size:row|rows}, "
            "so this ratio leaves {after:,} of {before:,} rows.",
            name=smallest,
            size=sizes[smallest],
            after=after,
            before=before,
        )
        return (Note(message, Remedy(Message("Use the default amount"), {"ratio": None})),)
    return ()


def _check(sizes: Sizes, settings: Settings) -> None:
    if settings.keep is not None and settings.ratio is not None:
        raise InputError("Give either an amount to keep or a ratio to the smallest class, not both.")
    if None in sizes and settings.ratio is not None:
        raise InputError("A ratio needs a class column. Choose one, or give an amount to keep instead.")
    if None in sizes and (settings.classes or settings.targets):
        raise InputError("Classes were named, but there is no class column. Choose one, or name no classes.")


def _general_amounts(sizes: Sizes, settings: Settings) -> Amounts:
    named = [_find_class(name, sizes) for name in settings.classes or ()]
    if settings.ratio is not None:
        # Through its text, so that 2.3 × 100 is 230 and not 229.99….
        most = math.floor(Fraction(str(settings.ratio)) * min(filter(None, sizes.values()), default=0))
        return dict.fromkeys(named or sizes, most)
    defaults: Amounts = dict.fromkeys(named, DEFAULT_SHARE) if named else _default_amounts(sizes)
    return defaults if settings.keep is None else dict.fromkeys(defaults, settings.keep)


def _default_amounts(sizes: Sizes) -> Amounts:
    if len(sizes) > 1:
        largest, runner_up = sorted(sizes, key=sizes.__getitem__, reverse=True)[:2]
        if sizes[largest] * DEFAULT_SHARE >= sizes[runner_up]:
            return {largest: DEFAULT_SHARE}
        if sizes[largest] - sizes[runner_up] >= sizes[largest] * _LEAST_WORTH_REMOVING:
            return {largest: sizes[runner_up]}
    largest_size = max(sizes.values())
    cap = _target(largest_size, DEFAULT_SHARE).rows
    return {
        name: DEFAULT_SHARE if size == largest_size else cap
        for name, size in sizes.items()
        if size > cap or size == largest_size
    }


def _target(size: int, amount: Fraction | int) -> Target:
    rows = amount if isinstance(amount, int) else max(1, math.floor(size * amount + Fraction(1, 2)))
    if rows >= size:
        return Target(size, Fraction(1))
    return Target(rows, Fraction(rows, size) if isinstance(amount, int) else amount)


def _find_class(name: str, sizes: Sizes) -> str | None:
    if name in sizes:
        return name
    known = [each for each in sizes if each is not None]
    matches = [each for each in known if _spelling(each) == _spelling(name)]
    if len(matches) != 1:
        raise InputError(
            "There is no class “{name}”. The classes are {known}.", name=name[:60], known=quoted(known)
        )
    return matches[0]


def _spelling(name: str) -> str | Decimal:
    """What stays the same when a class is typed in another case or spacing, or as 1.0 for 1."""
    text = folded(name)
    try:
        number = Decimal(text)
    except InvalidOperation:
        return text
    return number if number.is_finite() else text
