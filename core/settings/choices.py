"""The values of the settings that are a choice among a few words."""

from enum import StrEnum


class Kind(StrEnum):
    NUMBER = "number"
    CATEGORY = "category"
    DATE = "date"
    TEXT = "text"


class Family(StrEnum):
    FULL = "full"
    DIAGONAL = "diagonal"
    SHARED_FULL = "shared-full"
    SHARED_DIAGONAL = "shared-diagonal"


class Criterion(StrEnum):
    BIC = "bic"
    AIC = "aic"
    ICL = "icl"


class Method(StrEnum):
    MATCHED = "matched"
    INFORMATIVE = "informative"
    RANDOM = "random"
    CLASSIC = "classic"


class ExportedRows(StrEnum):
    KEPT = "kept"
    REMOVED = "removed"
    ALL = "all"


class Growth(StrEnum):
    MIXTURE = "mixture"
    REPEAT = "repeat"
