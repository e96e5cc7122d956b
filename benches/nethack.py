"""Prints how many turns real NetHack plays in a CPU second, walking at random.

It needs the NetHack Learning Environment: `pip install nle`.
"""

import random
import time

from nle import nethack

KEYS = b"hjklyubn\r"


def main(presses: int = 100_000) -> None:
    dice = random.Random(1)
    game = nethack.Nethack(observation_keys=("glyphs", "blstats", "message"), ttyrec=None)
    game.reset()
    lives: list[int] = [0]
    began = time.process_time()
    for _ in range(presses):
        observation, is_over = game.step(dice.choice(KEYS))
        if is_over:
            lives.append(0)
            game.reset()
        else:
            lives[-1] = max(lives[-1], int(observation[1][nethack.NLE_BL_TIME]))
    print(round(sum(lives) / (time.process_time() - began)))


if __name__ == "__main__":
    main()
