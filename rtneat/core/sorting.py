"""Sorting inside kernels, where numpy's sorts would need to allocate."""

from rtneat.core.compiling import Doubles, Ints, inner


@inner
def sort_by_key(items: Ints, keys: Doubles, count: int) -> None:
    """Shell-sort the first `count` items by rising `keys[item]`."""
    gap = 1
    while gap < count // 3:
        gap = 3 * gap + 1
    while gap > 0:
        for start in range(gap, count):
            item = items[start]
            place = start
            while place >= gap and keys[items[place - gap]] > keys[item]:
                items[place] = items[place - gap]
                place -= gap
            items[place] = item
        gap //= 3
