"""The compiled side of `Population.ask`."""

from collections.abc import Iterator

from rtneat.core.compiling import Ints, kernel
from rtneat.core.generational import breed_generation
from rtneat.core.parcels import Parcel, pack
from rtneat.core.pool import Pool
from rtneat.core.realtime import breed_round

BREED_ROUND, BREED_GENERATION = -1, -2


@kernel
def serve(pool: Pool, request: Ints, born: Ints, parcel: Parcel) -> Iterator[int]:
    """Each `next` breeds into `born`, or packs the slot in `request[0]` and yields the size.

    A generator unpacks its arguments once, and that takes longer than a birth. It keeps no
    reference to them, so its owner must. The pool has two slots for each member.
    """
    while True:
        size = 0
        if request[0] == BREED_ROUND:
            breed_round(pool, born, len(pool.members) // 2)
        elif request[0] == BREED_GENERATION:
            breed_generation(pool, born)
        else:
            size = pack(pool, request[0], parcel)
        yield size
