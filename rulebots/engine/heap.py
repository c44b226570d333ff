"""A binary heap of ints in a scratch array, for kernels. The caller keeps its size, and makes sure of its room."""

from rulebots.engine.fields import Cells


def heap_push(heap: Cells[int], size: int, key: int) -> int:
    """Returns the new size."""
    place = size
    while place and heap[(place - 1) >> 1] > key:
        heap[place], place = heap[(place - 1) >> 1], (place - 1) >> 1
    heap[place] = key
    return size + 1


def heap_pop(heap: Cells[int], size: int) -> tuple[int, int]:
    """Returns the least key, and the new size."""
    size, place = size - 1, 0
    least, last = heap[0], heap[size]
    while (child := 2 * place + 1) < size:
        child += heap[child + 1] < heap[child]
        if heap[child] >= last:
            break
        heap[place], place = heap[child], child
    heap[place] = last
    return least, size
