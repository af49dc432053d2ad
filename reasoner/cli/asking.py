"""`reasoner run` and `reasoner ask`."""

from argparse import Namespace
from collections.abc import Sequence
from itertools import chain

from reasoner import Answer, Model, Question, ReasonerError
from reasoner.cli import streams
from reasoner.cli.opening import open_model
from reasoner.cli.supervisor import ANSWERED, DIFFERENT, report


def run(options: Namespace) -> int:
    """A file that fails does not cost the others their answers."""
    outcome = ANSWERED
    for number, file in enumerate(options.files):
        if len(options.files) > 1 and not options.json:
            streams.write_line(f"\n# {file}" if number else f"# {file}")
        try:
            outcome = max(outcome, _run_file(file, options))
        except ReasonerError as error:
            outcome = max(outcome, report(error, options.json))
    return outcome


def _run_file(file: str, options: Namespace) -> int:
    model, first = open_model(options, file), {"file": file} if len(options.files) > 1 else {}
    if model.questions:
        return _answer_all(model, model.questions, options, first, echo=True)
    model.validate()
    streams.write(model.summary().json_pieces(first) if options.json else model.summary().text_pieces())
    if not options.json:
        streams.note(
            "the file has no questions. Ask one with 'reasoner ask', or see them all with 'reasoner list --minimal'."
        )
    return ANSWERED


def ask(options: Namespace) -> int:
    model, questions, outcome = open_model(options, options.file), [], ANSWERED
    for text in options.questions:
        try:
            questions.append(Question(text))
        except ReasonerError as error:
            outcome = report(error, options.json, {"question": text})
    return max(outcome, _answer_all(model, questions, options, {}, echo=len(options.questions) > 1))


def _answer_all(
    model: Model, questions: Sequence[Question], options: Namespace, first: dict[str, str], echo: bool
) -> int:
    """A question that fails does not cost the others their answers."""
    if options.csv and options.show:
        raise ReasonerError("--csv and --show do not go together", "Choose one of them.")
    outcome, told = ANSWERED, set()
    for number, question in enumerate(questions):
        about = first | {"question": question.text}
        try:
            # A file may mix its questions, so `run` shows atoms for those that have any.
            shows_atoms = options.show and (question.is_one_statement or "questions" in options)
            atoms = model.derived(question, options.show) if shows_atoms else None
            answer = model.ask(question)
            if options.json:
                streams.write(answer.json_pieces(about if atoms is None else {**about, "atoms": atoms}))
            elif options.csv:
                streams.write(answer.csv_pieces() if number == 0 else chain(["\n"], answer.csv_pieces()))
            else:
                _write_text(question if echo else None, answer, atoms or [], is_first=number == 0)
        except ReasonerError as error:
            # A fault of the graph would otherwise be told again for each question.
            if options.json or error.cause not in told or not _is_fault_of_graph(model, error):
                outcome = max(outcome, report(error, options.json, about))
            told.add(error.cause)
            continue
        if question.is_claim and not answer:
            streams.flush()
            streams.tell(f"{question.place}: the claim failed")
            outcome = max(outcome, DIFFERENT)
    return outcome


def _is_fault_of_graph(model: Model, error: ReasonerError) -> bool:
    try:
        model.validate()
    except ReasonerError as fault:
        return fault.cause == error.cause
    return False


def _write_text(echoed: Question | None, answer: Answer, atoms: list[str], is_first: bool) -> None:
    if echoed:
        streams.write_line(str(echoed) if is_first else f"\n{echoed}")
    streams.write(answer.text_pieces())
    streams.write(f"{atom}\n" for atom in atoms)
