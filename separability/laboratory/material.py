"""All that the lab knows of one problem, worked out beforehand."""

from separability.arithmetic.numbers import digits, show
from separability.laboratory import ways_out
from separability.laboratory.hints import hints
from separability.learners.rules.delta import delta_rule
from separability.learners.rules.perceptron import perceptron
from separability.learners.trace import Trace
from separability.model.neuron import Neuron
from separability.model.problem import Problem
from separability.reports import embedding
from separability.reports.document import Paragraph
from separability.reports.embedding import Json, neuron_values
from separability.reports.scales import Scale
from separability.reports.sections import statement
from separability.reports.sections.learning import ending_sentence
from separability.reports.titles import title_of
from separability.reports.voice import Voice
from separability.reports.writers.markdown import unicode
from separability.solver.acceptance import checked
from separability.solver.verdict import solve

# Corrections that are embedded. A run that can never end has shown as much after a few passes.
_STEPS, _STEPS_IN_VAIN = 200, 20


def material(say: Voice, given: Problem) -> Json:
    say = Voice(say.language, say.convention.on(given))
    rule = say.paragraph(say.rule(given), statement.names_key(say, given))
    say, result = say.on_fed, solve(given).fed(say.convention)
    problem, words = result.problem, say.language
    scale = Scale.reaching(problem.points, bool(problem.levels), result.neuron)
    solution = result.neuron and checked(problem, scale.snapped(result.neuron) or result.neuron)
    verdict, title = "verdict.yes" if result else "verdict.no", title_of(given, words)
    multipliers = result.proof.multipliers if result.proof else {}
    caveats = [block for block in statement.caveats(say, given) if isinstance(block, Paragraph)]
    steps = _STEPS if result else _STEPS_IN_VAIN
    traces = {
        "delta": delta_rule(
            problem, convention=say.convention, max_steps=steps, damped=_damping(problem)
        ),
        "perceptron": perceptron(
            problem, order="table", convention=say.convention, max_steps=steps
        ),
    }
    return {
        **embedding.bench(say, problem, scale),
        **ways_out.features(say, problem),
        "title": unicode(title),
        "question": unicode(words(f"title.{given.kind}", subject=title)),
        "rule": unicode(rule.text),
        "caveats": [unicode(paragraph.text) for paragraph in caveats],
        "hints": list(map(unicode, hints(say, result, solution))),
        "verdict": f"{words(verdict)} {words(f'{verdict}_because')}",
        "solution": solution and neuron_values(say, solution),
        "proof": [digits(multipliers.get(row, 0)) for row in problem.rows.tolist() if multipliers],
        "network": ways_out.hidden_layer(say, problem, scale),
        "runs": {name: _run(say, trace) for name, trace in traces.items()},
    }


def _damping(problem: Problem) -> bool:
    """The handout's rule is for inputs of 0 and 1, and overshoots on others."""
    return not problem.points.matrix.is_binary


def _run(say: Voice, trace: Trace) -> Json:
    """Each step is a row's place, and how many times that row is added to the weights."""
    start, ending = trace.walk.start, ending_sentence(say, trace)
    why = None if trace.converged else "lab.never" if trace.proof else "lab.slow"
    return {
        "rule": "damped" if trace.damped else trace.rule,
        "constant": show(trace.constant),
        "fixedBias": trace.walk.fixed_bias,
        "start": neuron_values(say, Neuron(start.weights, start.threshold)),
        "steps": [[e.row, show(e.amount)] for e in trace.events() if e.amount is not None],
        "ending": unicode(say.paragraph(ending, why).text),
    }
