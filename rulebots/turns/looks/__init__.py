"""How turns are seen and played: the board, the animation, orders by hand, and the queue's card."""
