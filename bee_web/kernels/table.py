"""Tables: the named arrays that kernels work on."""

from __future__ import annotations

import json
from array import array
from typing import TYPE_CHECKING, Any, ClassVar
from weakref import WeakSet

from bee_web.quick_attributes import keep_quick

if TYPE_CHECKING:
    Floats = array[float]
    Ints = array[int]
else:
    Floats = Ints = array


class Table:
    """Its attributes are columns, which grow together, arrays of fixed size, and other tables.

    A translated kernel sees the same attributes, as views of the same memory. It sees nothing
    else, so a count that kernels share is an array of one number.
    """

    bridge: ClassVar[Any] = None
    """``static/bridges/kernels.js``, while kernels run translated."""
    is_singleton = False
    """Whether an interpreter has just one, which seldom grows. Kernels reach such a one sooner."""
    _shared: ClassVar[WeakSet[Table]] = WeakSet()
    _address = 0
    """Its own ``id`` once it is shared."""

    def __init__(self, capacity: int = 0) -> None:
        self.capacity = capacity
        """The number of rows."""
        self._columns: list[tuple[array[Any], int]] = []

    def floats(self, width: int = 1) -> Floats:
        """A new column with ``width`` doubles in each row."""
        return self._column("d", width)

    def singles(self, width: int = 1) -> Floats:
        """A new column of 32-bit floats."""
        return self._column("f", width)

    def ints(self, width: int = 1) -> Ints:
        """A new column of 32-bit integers."""
        return self._column("i", width)

    def flags(self) -> Ints:
        """A new column of bytes."""
        return self._column("B", 1)

    def _column(self, typecode: str, width: int) -> array[Any]:
        column = array(typecode, [0]) * (width * self.capacity)
        self._columns.append((column, width))
        return column

    def reserve(self, rows: int) -> None:
        """Make room for at least this many rows. New ones are zero."""
        if rows > self.capacity:
            rows = max(rows, self.capacity * 3 // 2)
            try:
                for column, width in self._columns:
                    column.frombytes(bytes(max(rows * width - len(column), 0) * column.itemsize))
                self.capacity = rows
            finally:
                # Even if memory or time ran out, no kernel may write where a column used to be.
                self.share_again()

    def share_again(self) -> None:
        """Tell the bridge that an array has moved, or has another length."""
        if self._address == id(self):
            self._share()

    def take_free_row(self, free_rows: list[int]) -> int:
        """Take one of ``free_rows``, growing to make more if there is none."""
        if not free_rows:
            first = self.capacity
            self.reserve(first + 1)
            free_rows.extend(range(self.capacity - 1, first - 1, -1))
        return free_rows.pop()

    def __float__(self) -> float:
        """The number by which the bridge knows the table. A kernel's call asks for it once."""
        if self._address != id(self):
            self._share()
        return float(self._address)

    def _share(self) -> None:
        self._address = id(self)
        self._shared.add(self)
        keep_quick(self)
        fields: dict[str, object] = {}
        for name, value in vars(self).items():
            if isinstance(value, array):
                fields[name] = (value.typecode, *value.buffer_info())
            elif isinstance(value, Table):
                fields[name] = float(value)
        singleton = type(self).__name__ if self.is_singleton else ""
        self.bridge.share(self._address, json.dumps(fields), singleton)

    def __getstate__(self) -> dict[str, Any]:
        """A copy is not shared, even one that is made where a shared table used to be."""
        return vars(self) | {"_address": 0}

    def __del__(self) -> None:
        if self._address == id(self):
            self.bridge.forget(self._address)

    @classmethod
    def use_bridge(cls, bridge: Any) -> None:
        """Share tables with another bridge from now on."""
        for table in cls._shared:
            table.__del__()
            table._address = 0
        cls._shared.clear()
        Table.bridge = bridge
