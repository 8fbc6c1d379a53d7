"""How many rows each class keeps. Imports nothing heavy, so the window can show sizes before a run."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import Decimal, InvalidOperation
from fractions import Fraction

from core.settings.declarations import Settings
from core.settings.notation import folded
from core.support.errors import InputError
from core.support.messages import Message, Note, Remedy, quoted

Sizes = Mapping[str | None, int]
Amounts = dict[str | None, Fraction | int]

DEFAULT_SHARE = Fraction(1, 3)
_WHOLE = Fraction(1)
_LEAST_WORTH_REMOVING = Fraction(1, 10)
_WIPED_OUT_SHARE = Fraction(1, 20)
_TINY_CLASS = 100


@dataclass(frozen=True)
class Target:
    rows: int
    share: Fraction
    """What `classic` multiplies each stratum by."""


def class_targets(sizes: Sizes, settings: Settings) -> dict[str | None, Target]:
    """A target for every class, in the same order. A class whose target is its size is left alone."""
    stated = stated_amounts(sizes, settings)
    enlarged = {**sizes, **{find_class(name, sizes): count for name, count in settings.grow}}
    if settings.ratio is None:
        amounts = _default_amounts(enlarged)
    else:
        # Through its text, so that 2.3 × 100 is 230 and not 229.99….
        most = math.floor(Fraction(str(settings.ratio)) * min(filter(None, enlarged.values()), default=0))
        amounts = dict.fromkeys(sizes, most)
    return {name: _target(size, (amounts | stated).get(name, size)) for name, size in sizes.items()}


def stated_amounts(sizes: Sizes, settings: Settings) -> Amounts:
    """The amounts that follow from neither the ratio nor the default rule."""
    _check(sizes, settings)
    named = [find_class(name, sizes) for name in settings.classes or ()]
    stated: Amounts = {}
    if settings.keep is not None or (named and settings.ratio is None):
        stated = dict.fromkeys(sizes, _WHOLE)
        stated.update(dict.fromkeys(named or _default_amounts(sizes), settings.keep or DEFAULT_SHARE))
    elif named:
        stated = {name: _WHOLE for name in sizes if name not in named}
    stated.update({find_class(name, sizes): amount for name, amount in settings.targets})
    stated.update({find_class(name, sizes): _WHOLE for name, _ in settings.grow})
    return stated


def scaled_amounts(settings: Settings, share: float) -> Settings:
    """For a share of the rows, such as a fold: counts shrink, so that it is thinned as the whole is."""

    def scaled[Amount](amount: Amount) -> Amount | int:
        return max(1, round(amount * share)) if isinstance(amount, int) else amount

    return replace(
        settings,
        keep=scaled(settings.keep),
        targets=tuple((name, scaled(amount)) for name, amount in settings.targets),
        grow=tuple((name, scaled(count)) for name, count in settings.grow),
    )


def target_notes(sizes: Sizes, after: int, settings: Settings) -> tuple[Note, ...]:
    """Warnings about a total, `after`, that the user may not have meant."""
    before = sum(sizes.values())
    if settings.grow:
        return ()
    if after == before:
        return (
            Note(
                Message("No rows are removed, because the amount to keep covers them all."),
                needs_decision=True,
            ),
        )
    smallest = min(sizes, key=sizes.__getitem__)
    if (
        settings.ratio
        and smallest is not None
        and sizes[smallest] < _TINY_CLASS
        and after < before * _WIPED_OUT_SHARE
    ):
        message = Message(
            "The smallest class, “{name}”, has only {size:,} {size:row|rows}, "
            "so this ratio leaves {after:,} of {before:,} rows.",
            name=smallest,
            size=sizes[smallest],
            after=after,
            before=before,
        )
        return (
            Note(message, Remedy(Message("Use the default amount"), {"ratio": None}), needs_decision=True),
        )
    return ()


def _check(sizes: Sizes, settings: Settings) -> None:
    if settings.keep is not None and settings.ratio is not None:
        raise InputError("Give either an amount to keep or a ratio to the smallest class, not both.")
    if None in sizes and settings.ratio is not None and not settings.within:
        raise InputError("A ratio needs a class column. Choose one, or give an amount to keep instead.")
    if None in sizes and (settings.classes or settings.targets or settings.grow):
        raise InputError("Classes were named, but there is no class column. Choose one, or name no classes.")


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


def find_class(name: str, sizes: Sizes) -> str | None:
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
