from rulebots import Character


def is_free(me: Character) -> bool:
    """For `When`. Without it, a rule below AttackEnemy would walk off between blows."""
    return not me.has_enemy
