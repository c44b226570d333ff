"""How turns are seen and played: the board, the animation, orders by hand, and the queue's card.

It imports `frame` and the rest of `turns`, and no drawing library.
"""
