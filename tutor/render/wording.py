"""Runs the wording templates over recorded steps, and so makes a `Document`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import Any, Literal

from jinja2.environment import TemplateModule

from tutor.algebra.expressions import Quantity
from tutor.algebra.rounding import decimal_text
from tutor.derivation.engine import Derivation
from tutor.derivation.formulas import Formulary
from tutor.regression import catalogue, design, plots, residuals, summaries, transforms
from tutor.regression import quantities as q
from tutor.regression.problem import Model, Part, Problem
from tutor.regression.recorder import Passage
from tutor.render.displays import Displays
from tutor.render.document import Blanks, Document, Heading, Listing, Room, Title
from tutor.render.environment import reporting_faults, wording_environment
from tutor.render.layout.numerals import Numerals
from tutor.render.layout.symbols import Symbols
from tutor.render.scribe import NewParagraph, Scribe
from tutor.render.settings import Settings
from tutor.render.vocabulary import Vocabulary
from tutor.styles import Style

_WORDS = ("sym", "math", "val", "ans", "size", "percent", "eq", "p_value", "inline")
_MORE_WORDS = ("apart", "gained_digits", "scaled", "strong", "authored")
_DISPLAYS = ("work", "rework", "show", "data_matrices", "table", "across", "grid", "chart")
# Where r² is no longer r squared, and rows and predictors would compete for the subscript.
_IN_LARGER_MODELS = {"r_squared": "multiple_r_squared", "ss_total": "model_ss_total"}
_IN_LARGER_MODELS |= {"x": "line_x", "y": "line_y", "fitted": "prediction"}
Kind = Literal["solution", "sheet", "key"]


class Writer:
    """Writes one document, from the template pages/NAME.j2."""

    def __init__(self, settings: Settings, kind: Kind = "solution") -> None:
        self.settings, self.kind = settings, kind
        self.scribe = Scribe()
        self.environment = wording_environment(settings.templates)
        keep, spans = self.scribe.keep, self.scribe.spans
        point = "," if settings.decimal_comma else "."
        self.context: dict[str, Any] = {
            **self.environment.globals,
            "settings": settings,
            "in_key": kind != "solution",
            "p": keep(NewParagraph()),
            "lead": keep(NewParagraph("lead")),
            "note": keep(NewParagraph("note")),
            "title": lambda text, *details: keep(
                Title(spans(text), tuple(filter(None, map(spans, details))))
            ),
            "heading": lambda role, label, text="", aside="": keep(
                Heading(role, label, spans(text), " ".join(aside.split()))
            ),
            "listing": lambda entries, title="": keep(
                Listing(tuple((label, spans(text)) for label, text in entries), title)
            ),
            "blanks": lambda *fields: keep(Blanks(tuple(map(tuple, fields)))),
            "room": lambda lines: keep(Room(lines)),
            "plain": lambda value: decimal_text(value, 4).replace(".", point),
            "commonest": lambda items: Counter(items).most_common(1)[0][0] if items else None,
        }

    def about(self, problem: Problem, style: Style, derivation: Derivation) -> Topic:
        return Topic(self, problem, style, derivation)

    def document(self, page: str, printout: bool = False, **context: Any) -> Document:
        """The template prints the body, and sets `document_title` and perhaps `document_owner`."""
        with reporting_faults(self.settings.templates):
            module = self.module(f"pages/{page}.j2", self.context | context)
            words = vars(self.module("pages/words.j2", self.context))["words"]
        blocks = tuple(self.scribe.blocks(str(module)))
        texts = vars(module)["document_title"], vars(module).get("document_owner", "")
        title, owner = (" ".join(each.split()) for each in texts)
        paper, comma = self.settings.paper, self.settings.decimal_comma
        return Document(blocks, title, self.kind, paper, comma, printout, words, owner)

    def module(self, names: str | Sequence[str], context: dict[str, Any]) -> TemplateModule:
        names = [names] if isinstance(names, str) else list(names)
        # The context is shared as it is, since copying it would be a tenth of the time.
        return self.environment.select_template(names).make_module(context, shared=True)


class Topic:
    """One problem within a document: its nouns, its symbols and its passages."""

    def __init__(self, writer: Writer, problem: Problem, style: Style, derivation: Derivation):
        self.writer, self.problem, self.style, self.derivation = writer, problem, style, derivation
        self.terms = dict(style.terms)
        if problem.family == "matrix":
            self.terms |= {"line": style.terms["equation"], "fit": style.terms["model"]}
        self._terms = design.terms_of(problem)
        self._nouns: dict[bool, dict[str, Any]] = {}
        self._worded: dict[int, Worded] = {}

    @cached_property
    def say(self) -> Phrases:
        """The shared phrases, for what belongs to the problem and not to a passage."""
        say: Phrases = self.context(Passage("", Part(), self.derivation))["say"]
        return say

    def word(self, passage: Passage) -> Worded:
        if id(passage) not in self._worded:
            self._worded[id(passage)] = Worded(self, passage)
        return self._worded[id(passage)]

    def word_all(self, passages: Sequence[Passage]) -> list[Worded]:
        return list(map(self.word, passages))

    def symbols(self, derivation: Derivation, is_original: bool = True) -> Symbols:
        model, comma = self.problem.model, self.writer.settings.decimal_comma
        is_line = self.problem.family == "line"
        return _symbols(self.style, derivation.formulary, model, is_line, is_original, comma)

    def context(self, passage: Passage) -> dict[str, Any]:
        writer, derivation, problem = self.writer, passage.derivation, self.problem
        is_original = not problem.model.transform or passage.kind in catalogue.ON_ORIGINAL_SCALE
        symbols, digits = self.symbols(derivation, is_original), passage.part.digits
        words = Vocabulary(writer.scribe, self.style, writer.settings, derivation, symbols, digits)
        displays = Displays(words, passage.workings, passage.asked)
        context = {
            **writer.context,
            **{name: getattr(words, name) for name in (*_WORDS, *_MORE_WORDS)},
            **{name: getattr(displays, name) for name in _DISPLAYS},
            "problem": problem if is_original else transforms.on_linear_scale(problem),
            "style": self.style,
            "terms": self.terms,
            "passage": passage,
            "part": passage.part,
            "known": lambda key: derivation.get(Quantity.parse(key)) is not None,
            "equation_of": lambda line: residuals.equation_of(line, self.style),
            "term_named": lambda name: design.find_term(name, problem),
            "scatter_of": lambda index: plots.scatters(derivation)[index],
            "line_x": q.line_x,
            "model_terms": self._terms,
            "lacking": lambda wanted: summaries.lacking(derivation, *wanted),
            # Sentences that teach are for a trace. A key and a printout go without them.
            "explain": writer.kind == "solution" and not self.style.printout,
            **passage.facts,
        }
        if is_original not in self._nouns:
            nouns = vars(writer.module("steps/nouns.j2", context))
            self._nouns[is_original] = {k: v for k, v in nouns.items() if not k.startswith("_")}
        say = context["say"] = Phrases(writer, self._nouns[is_original], context)
        displays.on_abridging = lambda: say.on_abridging()
        return context


@lru_cache(maxsize=32)
def _symbols(
    style: Style, formulary: Formulary, model: Model, is_line: bool, is_original: bool, comma: bool
) -> Symbols:
    """Shared between documents, since a class set spells the same formulas hundreds of times."""
    spellings = style.symbols
    if model.transform:
        spellings = transforms.spellings(spellings, model, is_original)
    elif not is_line:
        spellings = {**spellings, **{k: spellings[v] for k, v in _IN_LARGER_MODELS.items()}}
    return Symbols(spellings, formulary, Numerals(comma, style.printout))


class Phrases:
    """`say` in a template: the problem's nouns and, once one is wanted, the passage's phrases."""

    def __init__(self, writer: Writer, nouns: dict[str, Any], context: dict[str, Any]) -> None:
        self._load: Callable[[], TemplateModule] = lambda: writer.module(
            "steps/phrases.j2", context | nouns
        )
        vars(self).update(nouns)

    @cached_property
    def _phrases(self) -> TemplateModule:
        return self._load()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._phrases, name)


class Worded:
    """A passage's question, solution and final answer, each from its template's macro."""

    def __init__(self, topic: Topic, passage: Passage) -> None:
        self.topic, self.passage = topic, passage
        self._context = topic.context(passage)
        self.say = self._context["say"]
        self._modules: dict[str, TemplateModule] = {}

    def __getitem__(self, macro: str) -> str:
        """A macro that the template leaves out says nothing."""
        folders = ("steps/printout", "steps") if self.topic.style.printout else ("steps",)
        is_blocked = self.passage.obstacle and macro != "question"
        name = "obstacles" if is_blocked else self.passage.kind
        for folder in folders:
            found = vars(self._module(f"{folder}/{name}.j2")).get(macro)
            if found:
                try:
                    return str(found()).strip()
                except (AttributeError, LookupError, TypeError) as error:
                    # Jinja would take these to mean that there is no such item.
                    raise RuntimeError(f"{name}.j2: {error!r}") from error
        return ""

    def _module(self, name: str) -> TemplateModule:
        fallback = f"steps/{name.rpartition('/')[2]}"
        if name not in self._modules:
            self._modules[name] = self.topic.writer.module([name, fallback], self._context)
        return self._modules[name]
