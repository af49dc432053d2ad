"""`x _||_ y | z`: separated or connected. With a `*` in it, the question lists instead."""

from reasoner.engine.engine import Engine
from reasoner.errors import Place
from reasoner.language.written import Names, Piece, Star
from reasoner.questions.base import AboutStatement, Question, Statement
from reasoner.questions.verdict import Verdict


def make(place: Place, x: Names, y: Names, evidence: list[Piece] | None) -> Question:
    pieces = evidence or []
    star = next((piece for piece in pieces if isinstance(piece, Star)), None)
    statement = Statement.of(x, y, [piece for piece in pieces if piece is not star])
    if x and y and star is None:
        return Separation(statement)
    from reasoner.questions.listing import Search

    return Search(statement, star)


class Separation(AboutStatement):
    is_yes_or_no = True

    def answer(self, engine: Engine) -> Verdict:
        engine, query = self.statement().look_up(engine, may_overlap=True)
        return Verdict(engine.graph, query, engine.separated(query))
