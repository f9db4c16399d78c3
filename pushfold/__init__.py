"""A poker push/fold Nash and ICM calculator."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pushfold.batch.many import solve_many as solve_many
    from pushfold.cards.ranges import Range as Range
    from pushfold.charts.build import build_table as build_table
    from pushfold.charts.chart import Chart as Chart
    from pushfold.charts.export import export as export
    from pushfold.charts.face_up import sklansky_chubukov as sklansky_chubukov
    from pushfold.charts.grid import ChartKey as ChartKey
    from pushfold.charts.limits import StackLimits as StackLimits
    from pushfold.charts.limits import stack_limits as stack_limits
    from pushfold.charts.table import ChartTable as ChartTable
    from pushfold.charts.table import chart as chart
    from pushfold.charts.verify import verify_table as verify_table
    from pushfold.compiled import on_first_compile as on_first_compile
    from pushfold.drill.dealing import Drill as Drill
    from pushfold.drill.log import DrillLog as DrillLog
    from pushfold.drill.question import DrillAnswer as DrillAnswer
    from pushfold.drill.question import DrillQuestion as DrillQuestion
    from pushfold.errors import InputError as InputError
    from pushfold.files.payouts import load_payouts as load_payouts
    from pushfold.files.spots import load_spot as load_spot
    from pushfold.files.spots import save_spot as save_spot
    from pushfold.game.amounts import format_amount as format_amount
    from pushfold.game.amounts import parse_amount as parse_amount
    from pushfold.game.amounts import parse_amounts as parse_amounts
    from pushfold.game.payouts import parse_payouts as parse_payouts
    from pushfold.game.spot import Spot as Spot
    from pushfold.histories.hand import HandAction as HandAction
    from pushfold.histories.hand import HandHistory as HandHistory
    from pushfold.histories.hand import SkippedHand as SkippedHand
    from pushfold.histories.reading import find_hand as find_hand
    from pushfold.histories.reading import parse_hands as parse_hands
    from pushfold.histories.reading import read_hands as read_hands
    from pushfold.matrix.game import MatrixGame as MatrixGame
    from pushfold.matrix.game import load_game as load_game
    from pushfold.matrix.solve import GameSolution as GameSolution
    from pushfold.matrix.solve import solve_game as solve_game
    from pushfold.review.results import GradedDecision as GradedDecision
    from pushfold.review.results import Review as Review
    from pushfold.review.reviewing import review_hands as review_hands
    from pushfold.review.situation import HeroSpot as HeroSpot
    from pushfold.review.situation import hero_spot as hero_spot
    from pushfold.review.structures import load_structures as load_structures
    from pushfold.showdown.equity import Equity as Equity
    from pushfold.showdown.equity import equity as equity
    from pushfold.solver.audit import Audit as Audit
    from pushfold.solver.audit import audit as audit
    from pushfold.solver.decision import HANDS as HANDS
    from pushfold.solver.decision import Decision as Decision
    from pushfold.solver.progress import Progress as Progress
    from pushfold.solver.solution import Options as Options
    from pushfold.solver.solution import Solution as Solution
    from pushfold.solver.solve import solve as solve
    from pushfold.studies.future import FutureEffect as FutureEffect
    from pushfold.studies.future import future_effect as future_effect
    from pushfold.studies.locks import LockEffect as LockEffect
    from pushfold.studies.locks import lock_effect as lock_effect
    from pushfold.studies.widths import WidthCurve as WidthCurve
    from pushfold.studies.widths import ev_by_width as ev_by_width
    from pushfold.tournament.deal import Deal as Deal
    from pushfold.tournament.deal import deal as deal
    from pushfold.tournament.icm import icm as icm
    from pushfold.tournament.pressure import Pressure as Pressure
    from pushfold.tournament.pressure import bounty_worth as bounty_worth
    from pushfold.tournament.pressure import pressure as pressure

__version__ = "0.1.0"

# Names load on first use, so that `import pushfold` costs neither numpy nor numba.
_HOMES = {
    "Equity": "showdown.equity",
    "equity": "showdown.equity",
    "MatrixGame": "matrix.game",
    "load_game": "matrix.game",
    "GameSolution": "matrix.solve",
    "solve_game": "matrix.solve",
    "Range": "cards.ranges",
    "InputError": "errors",
    "Spot": "game.spot",
    "parse_amount": "game.amounts",
    "parse_amounts": "game.amounts",
    "format_amount": "game.amounts",
    "load_spot": "files.spots",
    "save_spot": "files.spots",
    "Chart": "charts.chart",
    "ChartKey": "charts.grid",
    "ChartTable": "charts.table",
    "chart": "charts.table",
    "build_table": "charts.build",
    "verify_table": "charts.verify",
    "StackLimits": "charts.limits",
    "stack_limits": "charts.limits",
    "sklansky_chubukov": "charts.face_up",
    "export": "charts.export",
    "solve_many": "batch.many",
    "Decision": "solver.decision",
    "HANDS": "solver.decision",
    "Options": "solver.solution",
    "Solution": "solver.solution",
    "solve": "solver.solve",
    "Progress": "solver.progress",
    "on_first_compile": "compiled",
    "audit": "solver.audit",
    "Audit": "solver.audit",
    "icm": "tournament.icm",
    "load_payouts": "files.payouts",
    "parse_payouts": "game.payouts",
    "ev_by_width": "studies.widths",
    "WidthCurve": "studies.widths",
    "future_effect": "studies.future",
    "FutureEffect": "studies.future",
    "lock_effect": "studies.locks",
    "LockEffect": "studies.locks",
    "pressure": "tournament.pressure",
    "Pressure": "tournament.pressure",
    "bounty_worth": "tournament.pressure",
    "deal": "tournament.deal",
    "Deal": "tournament.deal",
    "HandAction": "histories.hand",
    "HandHistory": "histories.hand",
    "SkippedHand": "histories.hand",
    "read_hands": "histories.reading",
    "parse_hands": "histories.reading",
    "find_hand": "histories.reading",
    "hero_spot": "review.situation",
    "HeroSpot": "review.situation",
    "review_hands": "review.reviewing",
    "Review": "review.results",
    "GradedDecision": "review.results",
    "load_structures": "review.structures",
    "Drill": "drill.dealing",
    "DrillLog": "drill.log",
    "DrillQuestion": "drill.question",
    "DrillAnswer": "drill.question",
}
__all__ = list(_HOMES)


def __dir__() -> list[str]:
    return list(_HOMES)


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'pushfold' has no attribute {name!r}")
        return getattr(import_module(f"pushfold.{_HOMES[name]}"), name)
