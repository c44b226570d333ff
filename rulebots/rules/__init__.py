"""The stock rules. They use nothing that a rule of your own cannot."""

from rulebots.rules.basics import AttackEnemy, Die, FindEnemy, FollowEnemy, default_rules

__all__ = ["AttackEnemy", "Die", "FindEnemy", "FollowEnemy", "default_rules"]
