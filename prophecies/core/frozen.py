"""Values that views and games can share, since nobody can change them."""

from typing import NoReturn, Self, TypeVar

K = TypeVar("K")
T = TypeVar("T")


class FrozenDict(dict[K, T]):
    """Unlike a MappingProxyType it pickles, and is as quick to read as a dict."""

    __slots__ = ()

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("This belongs to the game, which only a move can change.")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[type[Self], tuple[dict[K, T]]]:
        return type(self), (dict(self),)


def swapped(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    index = items.index(item)
    return items[:index] + items[index + 1 :]
