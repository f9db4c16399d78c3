"""From hand histories to a review."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import closing
from pathlib import PurePath
from typing import Any

from pushfold.errors import InputError
from pushfold.files.storage import FilePath
from pushfold.game.amounts import Amount, parse_amount
from pushfold.game.doubts import NEXT_BLINDS_UNUSED, doubts_about_field, doubts_about_payouts
from pushfold.game.spot import Spot
from pushfold.histories.hand import HandHistory, SkippedHand
from pushfold.histories.reading import read_hands
from pushfold.parallel.workers import map_on_workers, worker_count
from pushfold.review.grading import Job, grade
from pushfold.review.keys import GAME
from pushfold.review.results import GradedDecision, Review
from pushfold.review.situation import NO_FLAT_CALLS, NotCovered, Situation, outside_the_game, situation_of
from pushfold.review.structures import EVERY_OTHER, Structure, by_key, load_structures, tournament_key
from pushfold.review.tournaments import Tournament, listed, warnings_about
from pushfold.solver.progress import Progress, counted

MAX_DEPTH = 15
_WORTH_A_POOL = 12  # Fewer decisions are solved before worker processes would have started.

Structures = Mapping[str, Mapping[str, Any]]


def review_hands(
    *sources: FilePath | Iterable[HandHistory],
    structures: FilePath | Structures | None = None,
    max_depth: Amount = MAX_DEPTH,
    workers: int | None = None,
    progress: Callable[[Progress], object] | None = None,
    **fields: Any,
) -> Review:
    """Solve each push/fold decision of the hero with an effective stack under `max_depth` big blinds.

    A source is a file, a folder, a zip archive, or hands already read. `fields`, such as `payouts`, describe
    every tournament that `structures` does not list, but `raise_to`, `locks`, `fgs` and `next_blinds` hold
    in all of them.
    """
    limit, count = parse_amount(max_depth, "max_depth", big_blind=1), worker_count(workers)
    if not limit:
        raise InputError("max_depth", "must be more than 0")

    def report(done: int, total: int) -> None:
        if progress:
            progress(counted(done, total))

    intake = _Intake(_checked(structures, fields), limit)
    for hand in _hands(sources, intake.skipped.append):
        intake.add(hand)
        report(0, 0)
    jobs, decisions = intake.jobs(), list[GradedDecision]()
    with closing(_graded(jobs, count)) as results:
        for decision, doubts in results:
            decisions.append(decision)
            intake.note(decision.id, doubts)
            report(len(decisions), len(jobs))
    decisions.sort(key=lambda decision: (decision.unit_name, -decision.loss))
    return Review(tuple(decisions), tuple(intake.skipped), tuple(intake.warnings(jobs)))


def _hands(sources: tuple[Any, ...], on_skip: Callable[[SkippedHand], object]) -> Iterator[HandHistory]:
    paths = [source for source in sources if isinstance(source, str | os.PathLike)]
    if paths or not sources:
        yield from read_hands(*paths, on_skip=on_skip)
    for source in (source for source in sources if not isinstance(source, str | os.PathLike)):
        for item in source if isinstance(source, Iterable) else [source]:
            if not isinstance(item, HandHistory | str | os.PathLike):
                raise InputError("files", f"must be paths or hands, not {type(item).__name__}")
            yield from [item] if isinstance(item, HandHistory) else read_hands(item, on_skip=on_skip)


def _checked(structures: FilePath | Structures | None, fields: dict[str, Any]) -> dict[str, Structure]:
    tables = (
        structures if isinstance(structures, Mapping) else load_structures(structures) if structures else {}
    )
    own = {tournament_key(name): table for name, table in tables.items()}
    given = by_key({key: value for key, value in fields.items() if value is not None})
    checked = {EVERY_OTHER: Structure.of(by_key(own.pop(EVERY_OTHER, {})) | given)}
    for key, table in own.items():
        try:
            checked[key] = Structure.of(by_key(table) | {name: given[name] for name in GAME if name in given})
        except InputError as error:
            raise InputError("structures", f"tournament {key[:60]}: {error}") from None
    return checked


def _graded(jobs: list[Job], workers: int) -> Generator[tuple[GradedDecision, list[str]], None, None]:
    # The first is always solved here, so that on a first run the workers need not each compile.
    here = len(jobs) if len(jobs) < _WORTH_A_POOL else 1
    for job in jobs[:here]:
        yield grade(job, threads=workers)
    yield from map_on_workers(grade, jobs[here:], workers=workers)


def _doubts_about(spot: Spot) -> Iterator[str]:
    """Whether a field is missing is judged for the tournament, which shows more than one hand does."""
    yield from doubts_about_payouts(spot.payouts or (), spot.players_left, has_field=True)
    yield from doubts_about_field(spot.stacks, spot.others) if spot.others else ()
    if spot.next_blinds and not spot.fgs:
        yield NEXT_BLINDS_UNUSED
    elif (
        spot.next_blinds and not 1 <= spot.next_blinds.get("big_blind", spot.big_blind) / spot.big_blind <= 2
    ):
        yield "The next blinds are lower than those posted, or more than double. Are they for another level?"


class _Intake:
    """Sorts hands into those to solve and those to skip, and gathers what is worth a warning."""

    def __init__(self, structures: dict[str, Structure], max_depth: float) -> None:
        self.skipped: list[SkippedHand] = []
        self._structures, self._max_depth = structures, max_depth
        self._tournaments: dict[tuple[str, str], Tournament] = {}
        self._covered: list[tuple[HandHistory, Situation, Tournament]] = []
        self._seen: set[tuple[object, ...]] = set()
        self._doubts: dict[str, list[str]] = {}

    def add(self, hand: HandHistory) -> None:
        try:
            if hand.problems:
                raise NotCovered(f"does not add up: {' '.join(hand.problems)}")
            tournament = self._tournament_of(hand)
            tournament.note(hand)
            if tournament.structure.heads(hand):
                self.note(hand.id, [f"In {{}}: {doubt}" for doubt in hand.warnings if "bounty" in doubt])
            self._covered.append((hand, self._gradable(hand, tournament.structure), tournament))
        except NotCovered as reason:
            self.skipped.append(SkippedHand(hand.id, str(reason), hand.source))

    def note(self, hand_id: str, doubts: list[str]) -> None:
        for doubt in doubts:
            self._doubts.setdefault(doubt, []).append(hand_id)

    def jobs(self) -> list[Job]:
        jobs = []
        for hand, situation, tournament in self._covered:
            try:
                spot = tournament.structure.spot(hand, tournament.bounty_cash, situation)
            except InputError as error:
                self.skipped.append(SkippedHand(hand.id, f"does not fit its structure: {error}", hand.source))
                continue
            jobs.append(Job(hand, situation, spot, tournament.name, tournament.currency))
            self.note(hand.id, [f"In {{}}: {doubt}" for doubt in hand.warnings if "bounty" not in doubt])
            self.note(hand.id, [f"In {{}}: {doubt}" for doubt in _doubts_about(spot)])
        return jobs

    def warnings(self, jobs: list[Job]) -> Iterator[str]:
        tournaments = list(self._tournaments.values())
        yield from warnings_about(tournaments)
        used = {EVERY_OTHER, *(tournament_key(tournament.name) for tournament in tournaments)}
        if unused := [key for key in self._structures if key not in used]:
            yield f"There is a structure but no hand for {listed('tournament', unused)}."
        locks = {
            name: None for tournament in tournaments for name in tournament.structure.given.get("locks", ())
        }
        held = {name for job in jobs for name in job.spot.locks or ()}
        if unused := [name for name in locks if name not in held]:
            yield f"No opponent in a graded hand fits the {listed('lock', unused)}. The hero is never locked."
        if any(job.spot.raise_to for job in jobs):
            yield NO_FLAT_CALLS
        for doubt, ids in self._doubts.items():
            yield doubt.replace("{}", listed("hand", ids), 1)

    def _tournament_of(self, hand: HandHistory) -> Tournament:
        name = hand.tournament or PurePath(hand.source).name
        if (hand.site, name) not in self._tournaments:
            own = self._structures.get(tournament_key(name))
            structure = own or self._structures[EVERY_OTHER]
            self._tournaments[hand.site, name] = Tournament(name, structure, is_listed=own is not None)
        return self._tournaments[hand.site, name]

    def _gradable(self, hand: HandHistory, structure: Structure) -> Situation:
        situation = situation_of(hand)
        if situation.depth >= self._max_depth:
            raise NotCovered(
                f"the effective stack is {situation.depth:.1f} bb, not under {self._max_depth:g}"
            )
        if situation.hero_opens and "raise_to" not in structure.given:
            raise NotCovered("the hero raised without going all in, which is graded only with raise_to")
        if situation.played not in ("fold", "allin") and not situation.hero_opens:
            raise NotCovered(f"the hero {outside_the_game(situation.played, situation.raise_to)}")
        if hand.hero_cards is None:
            raise NotCovered("the hero's cards are not shown")
        identity = hand.site, hand.id, hand.hero, hand.hero_cards, hand.stacks
        if identity in self._seen:
            raise NotCovered("a second copy of the hand")
        self._seen.add(identity)
        return situation
