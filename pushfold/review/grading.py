"""Solving one of the hero's decisions. This is what a worker process runs."""

from typing import NamedTuple

import pushfold
from pushfold.cards.deck import hand_class
from pushfold.game.spot import Spot
from pushfold.histories.hand import HandHistory
from pushfold.review.results import GradedDecision
from pushfold.review.situation import Situation
from pushfold.review.verdict import judge, margin_of_error

_RARE_PERCENT = 1


class Job(NamedTuple):
    hand: HandHistory
    situation: Situation
    spot: Spot
    tournament: str
    currency: str | None


def grade(job: Job, threads: int | None = 1) -> tuple[GradedDecision, list[str]]:
    """The decision, and doubts about it in which `{}` stands for the hand."""
    hand, situation, cards = job.hand, job.situation, job.hand.hero_cards or ""
    solution = pushfold.solve(job.spot, threads=threads)
    node = solution.node(history=situation.history)
    values = {action: node.value(cards, action) for action in node.actions}
    lead = values.pop(situation.played) - max(values.values())
    # More deals are worth their time only if they could change the verdict or the size of the loss.
    if lead < 2 * margin_of_error(node):
        solution = solution.sharpen(node.name, threads=threads)
        node = solution.node(node.name)
    verdict = judge(node, cards, situation.played)
    faced = [(rival, node.history[len(rival.history)] == "R") for rival in solution.facing(node)]
    widths = [(rival.seat, raised, rival.percent("raise" if raised else "allin")) for rival, raised in faced]
    doubts = [] if solution.converged else ["The solve did not converge for {}."]
    if verdict.loss and any(percent < _RARE_PERCENT for _, _, percent in widths):
        doubts.append(
            f"In {{}}, an opponent's play is one that the solution makes with under {_RARE_PERCENT}% of "
            "hands, so the loss rests on a range that may be far from the real one."
        )
    in_money = solution.unit == "money"
    scale = 1 if in_money else job.spot.big_blind
    graded = GradedDecision(
        id=hand.id,
        site=hand.site,
        source=hand.source,
        tournament=job.tournament,
        spot=job.spot,
        name=node.name,
        seat=node.seat,
        hand=pushfold.HANDS[hand_class(cards)],
        cards=cards,
        depth=situation.depth,
        kind="pushing" if all(raised for _, raised in faced) else "calling",
        played=situation.played,
        best=verdict.best,
        loss=verdict.loss / scale,
        error=verdict.error / scale,
        unit="money" if in_money else "bb",
        currency=job.currency if in_money else None,
        loss_bb=verdict.loss / solution.big_blind_worth,
        against=", ".join(
            f"{seat} {'raising' if raised else 'all in with'} {percent:.1f}%"
            for seat, raised, percent in widths
        ),
        action=hand.describe(),
        strategy=dict(node.strategy),
    )
    return graded, doubts
