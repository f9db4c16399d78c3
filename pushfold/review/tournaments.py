"""What a tournament's hands say about its field and its bounties, and the doubts that this raises."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pushfold.histories.hand import PROGRESSIVE_CASH, HandHistory
from pushfold.review.structures import PERCENT, Structure

_MOST_NAMED = 4


@dataclass
class Tournament:
    name: str
    structure: Structure
    is_listed: bool
    """Whether the structure is its own, rather than the one for all the others."""
    buy_in_currency: str | None = None
    bounty_cash: float | None = None
    has_bounties: bool = False
    counts_bounties: bool = False
    most_seated: int = 0
    fewest_chips: float = float("inf")
    most_chips: float = 0.0
    has_other_tables: bool = False

    def note(self, hand: HandHistory) -> None:
        seated, chips = len(hand.stacks) + len(hand.not_dealt), sum(hand.stacks) + sum(hand.not_dealt)
        self.buy_in_currency = self.buy_in_currency or hand.currency
        self.bounty_cash = self.bounty_cash or hand.bounty_cash
        self.has_bounties |= hand.has_bounties
        self.counts_bounties |= bool(self.structure.heads(hand))
        self.most_seated = max(self.most_seated, seated)
        self.fewest_chips, self.most_chips = min(self.fewest_chips, chips), max(self.most_chips, chips)
        self.has_other_tables |= (hand.worst_finish or 0) > seated

    @property
    def currency(self) -> str | None:
        """Payouts of its own are in the money of its buy-in, unless they say otherwise."""
        is_known = self.is_listed and self.structure.is_money
        return self.structure.currency or (self.buy_in_currency if is_known else None)

    def doubts(self) -> Iterator[str]:
        """Each is about `{}`, which stands for one tournament or several."""
        given = self.structure.given
        if not self.structure.payouts:
            yield "No payouts were given for {}, so the review uses chip EV without bounties."
            return
        yield from self._doubts_about_field()
        if self.counts_bounties and not self.structure.is_money:
            yield "The payouts of {} add up to 100, and are taken as money, since bounties are added to them."
        if self.counts_bounties and "bounty_cash" not in given and not self.bounty_cash:
            yield f"The bounties of {{}} are taken as progressive, with a bounty_cash of {PROGRESSIVE_CASH}."
        if self.has_bounties and not self.counts_bounties and "bounties" not in given:
            in_percent = self.structure.currency == PERCENT
            why = (
                "payouts in percent need a prize_pool" if in_percent else "the hands do not show the amounts"
            )
            yield f"The bounties of {{}} are left out: {why}."

    def _doubts_about_field(self) -> Iterator[str]:
        given, remedy = self.structure.given, "Give players_left and average_stack, or chips."
        if given.get("chips", self.most_chips) * (1 + 1e-6) < self.most_chips:
            yield "A table of {} has more chips than its structure gives the whole tournament."
        elif given.get("chips", 0) > self.fewest_chips and not given.keys() & {"players_left", "others"}:
            yield "The players left in {} are estimated from all its chips and each table's average stack."
        if self.structure.has_field:
            return
        if self.has_other_tables or self.most_chips > self.fewest_chips * (1 + 1e-6):
            sign = "players finish below its last seat" if self.has_other_tables else "its chips come and go"
            yield f"The table cannot be the whole field of {{}}, as it is taken to be: {sign}. {remedy}"
        elif len(self.structure.payouts) > self.most_seated:
            sign = "there are more prizes than players"
            yield f"The table is taken as the whole field of {{}}, though {sign}. {remedy}"


def warnings_about(tournaments: Sequence[Tournament]) -> Iterator[str]:
    named: dict[str, list[str]] = {}
    for tournament in tournaments:
        for doubt in tournament.doubts():
            named.setdefault(doubt, []).append(tournament.name)
    if len(sharing := [t.name for t in tournaments if t.structure.payouts and not t.is_listed]) > 1:
        named["The same payouts are used for {}. A structures file can give each its own."] = sharing
    for doubt, names in named.items():
        yield doubt.replace("{}", listed("tournament", names))


def listed(noun: str, names: Sequence[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
    return f"{noun}{'s' * (len(names) > 1)} {', '.join(names[:_MOST_NAMED])}{more}"
