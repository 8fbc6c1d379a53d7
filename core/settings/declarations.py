"""Every setting, declared once for the panel, the command line and the record."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from enum import Enum, auto
from fractions import Fraction
from typing import Any

from core.settings import notation as syntax
from core.settings.choices import Criterion, ExportedRows, Family, Growth, Kind, Method
from core.settings.conditions import Condition, Conditions
from core.support import limits
from core.support.errors import InputError
from core.support.messages import Message

NO_LABEL = ""


class Stage(Enum):
    """The first stage that a change to a setting invalidates."""

    READ = auto()
    PREPARE = auto()
    FIT = auto()
    SAMPLE = auto()
    EXPORT = auto()
    CHECK = auto()
    RUN = auto()
    """How the work is done, which changes no result."""


CHOOSING_STAGES = (Stage.READ, Stage.PREPARE, Stage.FIT, Stage.SAMPLE)
"""Those that decide which rows are kept."""
FITTING_STAGES = CHOOSING_STAGES[:-1]


@dataclass(frozen=True)
class Declaration:
    stage: Stage
    notation: syntax.Notation
    title: Message
    help: Message


def _setting(default: Any, stage: Stage, notation: syntax.Notation, title: Message, help: Message) -> Any:
    return field(default=default, metadata={"declaration": Declaration(stage, notation, title, help)})


@dataclass(frozen=True)
class Settings:
    """`None` always means that Gaussieve decides. A value may also be given as a user would type it."""

    # fmt: off
    encoding: str | None = _setting(
        None, Stage.READ, syntax.Encoding(), Message("Encoding"),
        Message("How the file stores its characters, such as utf-8, gbk or cp1252."),
    )
    separator: str | None = _setting(
        None, Stage.READ,
        syntax.Mark({"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "spaces": " "}),
        Message("Separator"), Message("What stands between the cells of a row."),
    )
    decimal: str | None = _setting(
        None, Stage.READ, syntax.Mark({"point": ".", "comma": ","}), Message("Decimal mark"),
        Message("Whether one and a half is written 1.5 or 1,5."),
    )
    header: bool | None = _setting(
        None, Stage.READ, syntax.YesNo(), Message("Header"),
        Message("Whether the first row holds the names of the columns."),
    )
    skip_rows: int | None = _setting(
        None, Stage.READ, syntax.Whole(0, 100_000), Message("Rows to skip"),
        Message("How many lines, such as a title, stand above the table."),
    )
    sheet: str | None = _setting(
        None, Stage.READ, syntax.Name(), Message("Sheet"), Message("The sheet of a workbook to read.")
    )
    variables: tuple[str, ...] | None = _setting(
        None, Stage.READ, syntax.Names(), Message("Variables"),
        Message("The variables of a MATLAB file to read side by side, such as X,y."),
    )
    kinds: tuple[tuple[str, Kind], ...] = _setting(
        (), Stage.READ, syntax.Pairs(syntax.Choice(Kind)), Message("Column kinds"),
        Message("Read columns as number, category, date or text, such as zip=category."),
    )
    missing: tuple[str, ...] | None = _setting(
        None, Stage.READ, syntax.Names(), Message("Missing values"),
        Message("More spellings of a missing cell, such as -999. Such cells are exported as written."),
    )

    label: str | None = _setting(
        None, Stage.PREPARE, syntax.Name(blank="none"), Message("Class column"),
        Message("The column that names each row's class, or none to reduce the whole table."),
    )
    columns: tuple[str, ...] | None = _setting(
        None, Stage.PREPARE, syntax.Names(), Message("Columns"),
        Message("The columns whose shape the sample should keep. Every column is exported."),
    )
    where: tuple[Condition, ...] = _setting(
        (), Stage.PREPARE, Conditions(), Message("Use only rows"),
        Message("Use only the rows that meet every such condition. The others take no part."),
    )
    group: str | None = _setting(
        None, Stage.PREPARE, syntax.Name(blank="none"), Message("Subject"),
        Message("The column whose rows belong together, such as a patient's visits, or none. They are never "
                "split between training and testing."),
    )
    time: str | None = _setting(
        None, Stage.PREPARE, syntax.Name(), Message("Time"),
        Message("A date or number column. The test set is then the latest rows, and the check's folds go "
                "forward in time."),
    )
    holdout: Fraction = _setting(
        Fraction(0), Stage.PREPARE, syntax.Share(Fraction(9, 10)), Message("Test set"),
        Message("The share of each class to put aside, untouched, before anything is fitted."),
    )
    seed: int = _setting(
        0, Stage.PREPARE, syntax.Whole(0, 2**31 - 1), Message("Seed"),
        Message("The same seed gives the same rows again; another seed gives another sample."),
    )

    components: tuple[int, int] = _setting(
        (1, 9), Stage.FIT, syntax.Span(1, limits.COMPONENTS, automatic=(1, 9)), Message("Components"),
        Message("The number of clusters, K: a number, or a range such as 1-15 to search."),
    )
    criterion: Criterion = _setting(
        Criterion.BIC, Stage.FIT, syntax.Choice(Criterion), Message("Criterion"),
        Message("The score that picks K. AIC favours more clusters than BIC, and ICL well separated ones."),
    )
    covariance: Family | None = _setting(
        Family.FULL, Stage.FIT, syntax.Choice(Family, automatic=True), Message("Covariance"),
        Message("The clusters' shape: tilted (full) or along the axes (diagonal), their own or shared."),
    )
    regularization: float | None = _setting(
        None, Stage.FIT, syntax.Real(0, 10), Message("Regularisation"),
        Message("The share of each column's variance added to every cluster. 0 is plain maximum likelihood."),
    )
    restarts: int | None = _setting(
        None, Stage.FIT, syntax.Whole(1, 1000), Message("Restarts"),
        Message("How many starting points to try for each K. More is slower and may fit better."),
    )
    tolerance: float | None = _setting(
        None, Stage.FIT, syntax.Real(0, 1), Message("Tolerance"),
        Message("Fitting stops when the mean log-likelihood per row gains less than this."),
    )
    max_iterations: int = _setting(
        500, Stage.FIT, syntax.Whole(1, 1_000_000), Message("Iteration limit"),
        Message("Fitting stops after this many iterations, converged or not."),
    )

    keep: Fraction | int | None = _setting(
        None, Stage.SAMPLE, syntax.Amount(), Message("Keep"),
        Message("How much of each reduced class to keep: 1/3, 0.25, 25% or a row count such as 5000."),
    )
    classes: tuple[str, ...] | None = _setting(
        None, Stage.SAMPLE, syntax.Names(), Message("Classes"),
        Message("The classes that the amount to keep applies to."),
    )
    ratio: float | None = _setting(
        None, Stage.SAMPLE, syntax.Real(1, 1e9), Message("Ratio"),
        Message("Cut every class to at most this multiple of the smallest."),
    )
    targets: tuple[tuple[str, Fraction | int], ...] = _setting(
        (), Stage.SAMPLE, syntax.Pairs(syntax.Amount()), Message("Class targets"),
        Message("Amounts for single classes, such as no=5000,yes=100%. They override the other amounts."),
    )
    within: tuple[str, ...] | None = _setting(
        None, Stage.SAMPLE, syntax.Names(), Message("Within"),
        Message("The amounts hold inside each value of these columns. For a number column, price:5 makes "
                "five equal ranges, and age@18/65 cuts at those values."),
    )
    always_keep: tuple[Condition, ...] = _setting(
        (), Stage.SAMPLE, Conditions(), Message("Always keep"),
        Message("Keep every row that meets any such condition. These rows count towards the amount."),
    )
    whole_subjects: bool = _setting(
        False, Stage.SAMPLE, syntax.YesNo(), Message("Keep whole subjects"),
        Message("Keep or remove all of a subject's rows together, as near to the amount as that allows."),
    )
    method: Method = _setting(
        Method.MATCHED, Stage.SAMPLE, syntax.Choice(Method), Message("Method"),
        Message(
            "Keep the shape (matched) picks the rows closest to the original. Train a classifier "
            "(informative) "
            "keeps more of the rows that resemble other classes. Random draws within each stratum. Classic "
            "does "
            "too, but rounds each stratum down."
        ),
    )
    bands: tuple[float, ...] = _setting(
        (0.4, 0.7), Stage.SAMPLE, syntax.Edges(), Message("Band edges"),
        Message("The posteriors at which each cluster is split into bands, such as 0.4,0.7."),
    )
    grow: tuple[tuple[str, int], ...] = _setting(
        (), Stage.SAMPLE, syntax.Pairs(syntax.Whole(1, 50_000_000)), Message("Enlarge"),
        Message("Enlarge classes to these counts with made rows, such as rare=1500."),
    )
    grow_by: Growth = _setting(
        Growth.MIXTURE, Stage.SAMPLE, syntax.Choice(Growth), Message("Enlarge by"),
        Message("Draw the made rows from the class's mixture, or repeat its real rows."),
    )

    rows: ExportedRows = _setting(
        ExportedRows.KEPT, Stage.EXPORT, syntax.Choice(ExportedRows), Message("Rows"),
        Message("Which rows to write: kept, removed or all."),
    )
    annotate: bool = _setting(
        False, Stage.EXPORT, syntax.YesNo(), Message("Add analysis columns"),
        Message("Add each row's source row, component, posterior, band and weight."),
    )
    per_cluster: bool = _setting(
        False, Stage.EXPORT, syntax.YesNo(), Message("One file per cluster"),
        Message("Write each cluster's rows to a file of their own."),
    )
    standard_csv: bool = _setting(
        False, Stage.EXPORT, syntax.YesNo(), Message("Standard CSV"),
        Message("Write UTF-8 with commas and a header, whatever the source file used."),
    )
    exact_text: bool = _setting(
        False, Stage.EXPORT, syntax.YesNo(), Message("Exact text"),
        Message("No apostrophe before text that a spreadsheet would run. For files that only programs read."),
    )
    cluster_names: tuple[tuple[str, str], ...] = _setting(
        (), Stage.EXPORT, syntax.Pairs(syntax.Name(), free_values=True), Message("Cluster names"),
        Message("Names for clusters, such as 1=savers,2=spenders. With several classes, write no:1=savers."),
    )

    folds: int = _setting(
        5, Stage.CHECK, syntax.Whole(2, 20), Message("Folds"),
        Message("The number of cross-validation folds in the classifier check."),
    )
    enough: Fraction = _setting(
        Fraction(1, 100), Stage.CHECK, syntax.Share(Fraction(1, 2)), Message("Acceptable loss"),
        Message("A size is enough when it loses no more than this: in average precision, or in any column."),
    )

    memory: int | None = _setting(
        None, Stage.RUN, syntax.Bytes(), Message("Memory"),
        Message("The most working memory to use, such as 1GB. It changes the speed, never the rows."),
    )
    # fmt: on

    def __post_init__(self) -> None:
        for each in fields(self):
            if (value := getattr(self, each.name)) is not each.default:
                object.__setattr__(self, each.name, parse_setting(each.name, value))

    def of(self, *stages: Stage) -> dict[str, Any]:
        """The values that belong to those stages."""
        return {name: getattr(self, name) for name in names_of(stages)}

    def written(self) -> dict[str, Any]:
        """Every setting as a JSON value that `parse_settings` reads back."""
        return {name: write_setting(name, getattr(self, name)) for name in DECLARATIONS}


DECLARATIONS: dict[str, Declaration] = {each.name: each.metadata["declaration"] for each in fields(Settings)}
DEFAULTS = Settings()
_SUPERSEDES = {
    "label": ("classes", "targets", "ratio", "grow"),
    "keep": ("ratio", "targets"),
    "ratio": ("keep", "classes", "targets"),
}


def names_of(stages: Iterable[Stage]) -> list[str]:
    return [name for name, declaration in DECLARATIONS.items() if declaration.stage in stages]


def write_setting(name: str, value: Any) -> Any:
    return None if value is None else DECLARATIONS[name].notation.write(value)


def parse_setting(name: str, written: Any) -> Any:
    """A setting's value from what a user typed or a record holds."""
    notation = DECLARATIONS[name].notation
    may_be_automatic = getattr(DEFAULTS, name) is None or notation.automatic_allowed
    if may_be_automatic and (written is None or notation.means_automatic(written)):
        return None
    try:
        return notation.parse(written)
    except ValueError, ArithmeticError, LookupError, TypeError:
        raise InputError(
            "{setting} cannot be “{value}”. Give {expected}.",
            setting=DECLARATIONS[name].title,
            value=(", ".join(map(str, written)) if isinstance(written, list) else str(written))[:60],
            expected=notation.expected(),
        ) from None


def parse_settings(written: Mapping[str, Any]) -> dict[str, Any]:
    return {name: parse_setting(name, value) for name, value in written.items() if name in DECLARATIONS}


def overridden(settings: Settings, changes: Mapping[str, Any]) -> Settings:
    """Applies `changes`, and drops what they make meaningless, such as the old class column's targets."""
    outdated = {name for changed in changes for name in _SUPERSEDES.get(changed, ())}
    if any(changes.get(name, value) != value for name, value in settings.of(*FITTING_STAGES).items()):
        outdated.add("cluster_names")  # Another fit numbers its clusters afresh.
    return replace(settings, **{name: getattr(DEFAULTS, name) for name in outdated} | dict(changes))


def option_name(name: str) -> str:
    return "--" + name.replace("_", "-")
