"""What a spot is played for, as a payoff model."""

import numpy as np

from pushfold.game.posts import post
from pushfold.game.spot import Spot
from pushfold.payoffs.model import Payoffs


def payoffs_of(spot: Spot) -> Payoffs:
    seats = len(spot.stacks)
    prizes = np.zeros(seats)
    paid = (spot.payouts or ())[:seats]
    prizes[: len(paid)] = paid
    return Payoffs(
        stacks=np.array(spot.stacks),
        dead=np.array(post(spot).dead),
        rake=0.0,
        rake_cap=np.inf,
        in_money=spot.payouts is not None,
        prizes=prizes,
        field=np.zeros((seats + 2, 0)),
        heads=np.zeros(seats),
        bounty_pool=0.0,
        all_chips=sum(spot.stacks),
    )
