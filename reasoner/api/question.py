"""A question as users hold it."""

from reasoner.api.answer import Answer
from reasoner.engine.engine import Engine
from reasoner.errors import Place, ReasonerError
from reasoner.graph.graph import Query
from reasoner.language.written import Written
from reasoner.questions.base import make_question


class Question:
    """A question of the language whose form has been checked. Any model can be asked it.

    `text` is the question as it was written, and `place` is where.

    >>> from reasoner import parse
    >>> question = Question("assert a _||_ b")
    >>> question.is_claim, bool(parse("a; b").ask(question)), bool(parse("a -> b").ask(question))
    (True, True, False)
    """

    def __init__(self, text: str | Written) -> None:
        if not isinstance(text, Written):
            from reasoner.language.parser import parse_question

            text = parse_question(text)
        self._written, self._question = text, make_question(text)
        self.place: Place = text.place
        self.text = " ".join(text.place.text.removeprefix("?").strip().splitlines())
        self.is_claim = text.rule == "claim"
        # Whether it is about one X, Y and Z, as `Model.derived` and `Model.facts` need.
        self.is_one_statement = self._question.statement() is not None

    def __repr__(self) -> str:
        return self.text if self.is_claim else f"? {self.text}"

    def _answer(self, engine: Engine) -> Answer:
        try:
            return Answer(self._question.answer(engine))
        except ReasonerError as error:
            raise error.located(self.place) from None

    def _with_reasons(self, engine: Engine) -> Answer:
        """The answer to `why` for a plain question about separation, which has more to show in a picture."""
        if not self.is_one_statement or self._written.rule == "moralize":
            return self._answer(engine)
        from reasoner.questions.paths.why import explain

        return Answer(explain(*self._look_up(engine)))

    def _look_up(self, engine: Engine) -> tuple[Engine, Query]:
        statement = self._question.statement()
        if statement is None:
            raise ReasonerError("this needs a yes-or-no question", "Write one such as 'x _||_ y | z'.", self.place)
        try:
            return statement.look_up(engine, may_overlap=True)
        except ReasonerError as error:
            raise error.located(self.place) from None


def as_question(question: str | Question) -> Question:
    return question if isinstance(question, Question) else Question(question)
