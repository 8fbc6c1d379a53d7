"""The pages for a reviewer: each reduced class, and the classifier check."""

from app.charts.classifier import confusion_table, score_table
from app.charts.fidelity import column_table, correlation_sentence, strata_table
from app.charts.model import component_table, criteria_table, fit_summary
from app.charts.profiles import profile_table, share_note
from app.plots.axis_names import axis_recipe
from app.report.findings import StudiedClass
from app.report.markup import Pictures, Section, bullets, images, section, table, tables, tag
from app.widgets.language import tr, translated
from core.analysis.clusters.names import cluster_names, cluster_title
from core.analysis.scores import CLASSIFIER_TITLES, THRESHOLD_STEPS, Check, Classifier, Training
from core.analysis.values import Analysis

_CLUSTERS_ACROSS = 5


def class_pages(analysis: Analysis, studied: StudiedClass, pictures: Pictures) -> list[Section]:
    group, scene = studied.sampled, studied.scene
    assert group.comparison
    heading = tr("Before and after") if group.name is None else tr("Class “{name}”", name=group.name)
    recipes = [axis_recipe(scene, axis) for axis in range(scene.dimensions)] if scene else []
    opening = section(
        tag("h2", heading),
        tag("p", translated(group.comparison.fidelity.verdict)),
        images(pictures, group.name, clusters=tr("Before and after")),
    )
    return [
        opening,
        section(*(tag("p", line, "aside") for recipe in recipes for line in recipe.splitlines())),
        *_fidelity(studied, pictures),
        *_clusters(analysis, studied, pictures),
        *_model(studied, pictures),
    ]


def check_pages(check: Check, pictures: Pictures) -> list[Section]:
    setup = tr(
        "Minority class “{name}”, {done} of {folds} folds",
        name=check.minority,
        done=check.folds_done,
        folds=check.folds,
    )
    notes = bullets(translated(note.message) for note in check.notes)
    opening = [
        tag("h2", tr("Classifier check")),
        tag("p", setup),
        notes,
        tag("p", translated(check.correction())),
    ]
    sections: list[Section] = []
    for classifier, title in CLASSIFIER_TITLES.items():
        sections.append(
            section(
                *opening * (not sections),
                tag("h3", translated(title)),
                tag("p", translated(check.verdict(classifier))),
                _scores(check, classifier, on_test=False),
                images(
                    pictures, classifier, precision=tr("Precision and recall"), calibration=tr("Calibration")
                ),
            )
        )
        if check.test_scores:
            confusion = confusion_table(
                check.minority, check.test_scores[classifier, Training.SAMPLE], THRESHOLD_STEPS // 2
            )
            sections.append(
                section(
                    tag("h4", tr("{classifier}, test set", classifier=title)),
                    _scores(check, classifier, on_test=True),
                    tag("p", tr("Test rows flagged at a probability of 0.5, after training on this sample")),
                    table(*confusion),
                )
            )
    return sections


def _scores(check: Check, classifier: Classifier, on_test: bool) -> str:
    headings, rows = score_table(check, classifier, on_test)
    turned = list(zip(headings, *rows, strict=True))
    return table(turned[0], turned[1:])


def _fidelity(studied: StudiedClass, pictures: Pictures) -> list[Section]:
    group = studied.sampled
    assert group.comparison
    fidelity = group.comparison.fidelity
    return [
        section(
            tag("h3", tr("Fidelity")),
            tag("p", correlation_sentence(fidelity)),
            images(pictures, group.name, worst=tr("Histograms"), second_worst=tr("Histograms")),
        ),
        *tables(tag("h4", tr("Columns, worst first")), *column_table(fidelity.columns), 2),
    ]


def _clusters(analysis: Analysis, studied: StudiedClass, pictures: Pictures) -> list[Section]:
    group, names = studied.sampled, cluster_names(analysis, studied.sampled.name)
    columns = analysis.prepared.features.names
    headings, rows = profile_table(studied.profiles, names)
    if not any(names):
        headings, *rows = ([number, *rest] for number, _, *rest in (headings, *rows))
    of_columns, of_clusters = component_table(group.fitted.search.best.mixture, columns, len(columns))
    turned = list(zip(of_columns, *of_clusters, strict=True))[1:]
    return [
        *tables(
            tag("h3", tr("Clusters")) + tag("p", share_note(), "aside"), headings, rows, len(headings) - 3
        ),
        section(images(pictures, group.name, profiles=tr("Means by cluster"))),
        *tables(
            tag("h4", tr("Each cluster’s mean ± standard deviation in the mixture")),
            [tr("Cluster"), *(cluster_title(*each) for each in enumerate(names))],
            turned,
            most_figures=_CLUSTERS_ACROSS,
        ),
        *tables(
            tag("h4", tr("Rows per cluster and band, before → after")), *strata_table(group), most_figures=5
        ),
    ]


def _model(studied: StudiedClass, pictures: Pictures) -> list[Section]:
    search, name = studied.sampled.fitted.search, studied.sampled.name
    charts = images(pictures, name, criterion=tr("Model choice"), convergence=tr("Convergence"))
    opening = section(tag("h3", tr("Model choice")), tag("p", fit_summary(search.best)), charts)
    return [opening, *(tables("", *criteria_table(search.candidates)) if len(search.candidates) > 1 else ())]
