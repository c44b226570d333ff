from rulebots import Character


def is_free(me: Character) -> bool:
    """For `When`. True while it has nobody to fight."""
    return not me.has_enemy
