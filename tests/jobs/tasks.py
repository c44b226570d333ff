"""Functions for workers to import."""

import os
import time
from pathlib import Path

from rulebots.jobs.child import meter


def square(number):
    print("noise on stdout")
    return number * number


def fail(message):
    raise KeyError(message)


def misbehave(how):
    meter()[0] = 7
    if how == "exit":
        os._exit(3)
    while how == "hang":
        pass
    return how


def take_turns(accounts):
    for account in accounts:
        meter()[0] = account
        time.sleep(0.2)
    return "done"


def read(task):
    bundle, name = task
    return (bundle.unpack() / name).read_text()


def linger(file):
    if file:
        Path(f"{file}.part").write_text(str(os.getpid()))
        Path(f"{file}.part").rename(file)
        time.sleep(600)
