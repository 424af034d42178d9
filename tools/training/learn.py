"""Learn the weights of `search` in squad battles: python tools/training/learn.py FOLDER ROUNDS

FOLDER holds what `battles.py` made, and the state from which a run that was stopped goes on. It needs PyTorch.
The method is proximal policy optimisation, with a critic that judges the position from every unit.
"""

import copy
import json
import multiprocessing
import os
import sys
import time
from pathlib import Path
from typing import NamedTuple

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np
import torch
from playing import UNIT_FEATURES, Episode, Weights, episode
from torch import Tensor, nn

from hexwright.engine.bots.search.squads.description import NAMES, Battle

HIDDEN = 80
GAMES = 660
"""In one round of learning."""
FADING = 0.85
"""The share of a later surprise that is put down to each earlier choice."""
CLIP = 1.3
"""The most by which a round gains from making a choice more or less likely. Larger steps learn mostly luck."""
CURIOSITY = 0.016
RATE = 2e-3
SETTLED = 0.3
"""The share of those two that is left by the end of a run."""
AVERAGED = 16
PASSES, BATCH = 3, 2500


class Critic(nn.Module):
    """What a position is worth, and what each success of the dice is then worth."""

    def __init__(self, seats: int) -> None:
        super().__init__()
        self.unit = nn.Sequential(nn.Linear(UNIT_FEATURES + len(Battle._fields), 32), nn.ReLU())
        self.seat = nn.Embedding.from_pretrained(torch.zeros(seats, 4), freeze=False)
        self.whole = nn.Sequential(
            nn.Linear(64 + len(NAMES) + 4, 96), nn.ReLU(), nn.Linear(96, 48), nn.ReLU(), nn.Linear(48, 3)
        )

    def forward(self, units: Tensor, usual: Tensor, seats: Tensor) -> tuple[Tensor, Tensor]:
        battle = usual[:, None, : len(Battle._fields)].expand(-1, units.shape[1], -1)
        each = self.unit(torch.cat([units, battle], 2))
        sides = torch.stack([units[..., 0] > 0, units[..., 0] < 0], 1).float() / 4
        found = self.whole(torch.cat([(sides @ each).flatten(1), usual, self.seat(seats)], 1))
        return 1.2 * torch.sigmoid(found[:, 0]), 0.05 * found[:, 1:]


class Batch(NamedTuple):
    features: Tensor
    priors: Tensor
    """Very low where a choice has fewer options."""
    chances: Tensor
    taken: Tensor
    units: Tensor
    luck: Tensor
    seats: Tensor
    usual: Tensor
    """The features of the average option."""


def _padded(arrays: list[np.ndarray], filler: float = 0) -> Tensor:
    lengths = np.array([len(each) for each in arrays])
    found = np.full((len(arrays), lengths.max(), *arrays[0].shape[1:]), filler, np.float32)
    found[np.arange(lengths.max()) < lengths[:, None]] = np.concatenate(arrays)
    return torch.from_numpy(found)


def _batch(episodes: list[Episode], seats: list[int]) -> Batch:
    choices = [choice for each in episodes for choice in each.choices]
    features, chances = _padded([c.features for c in choices]), _padded([c.chances for c in choices])
    return Batch(
        features,
        _padded([c.priors for c in choices], -1e4),
        chances,
        torch.tensor([c.taken for c in choices]),
        _padded([c.units for c in choices]),
        torch.tensor([c.luck for c in choices], dtype=torch.float32),
        torch.tensor([seat for each, seat in zip(episodes, seats, strict=True) for _ in each.choices]),
        (chances[:, None] @ features)[:, 0],
    )


def _weights(policy: nn.Module) -> Weights:
    first, bias, output = (each.detach().numpy().copy() for each in policy.parameters())
    return first.T.copy(), bias, output[0]


class Learning:
    def __init__(self, seats: int) -> None:
        self.policy = nn.Sequential(
            nn.Linear(len(NAMES), HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, 1, bias=False)
        )
        nn.init.zeros_(self.policy[2].weight)
        nn.init.normal_(self.policy[0].weight, std=0.25)
        self.critic = Critic(seats)
        self.steps = [torch.optim.Adam(each.parameters(), RATE) for each in (self.policy, self.critic)]
        self.rounds = 0
        self.average = copy.deepcopy(self.policy)
        """Of the policy over many rounds. It is what is saved, since it has less of the last round's luck."""

    def _surprises(self, batch: Batch, episodes: list[Episode]) -> tuple[Tensor, Tensor, Tensor]:
        """For each choice: its advantage, what its position proved to be worth, and the surprise until the next."""
        with torch.no_grad():
            values, rates = self.critic(batch.units, batch.usual, batch.seats)
        ends = torch.tensor([len(each.choices) for each in episodes]).cumsum(0) - 1
        following = values.roll(-1)
        following[ends] = torch.tensor([each.reward for each in episodes])
        earned, is_last = (following - values - (rates * batch.luck).sum(1)).tolist(), set(ends.tolist())
        for index in reversed(range(len(earned))):
            earned[index] += 0 if index in is_last else FADING * earned[index + 1]
        advantages = torch.tensor(earned)
        return advantages, advantages + values, following - values

    def learn(self, episodes: list[Episode], seats: list[int], progress: float) -> str:
        batch, left = _batch(episodes, seats), 1 - (1 - SETTLED) * progress
        self.steps[0].param_groups[0]["lr"] = RATE * left
        for _ in range(PASSES):
            advantages, worths, surprises = self._surprises(batch, episodes)
            spread = float(advantages.std())
            advantages = (advantages - advantages.mean()) / spread
            order = torch.randperm(len(advantages))
            for part in order.chunk(len(order) // BATCH):
                for some in part.chunk(4):
                    values, rates = self.critic(batch.units[some], batch.usual[some], batch.seats[some])
                    errors = (values - worths[some]) ** 2 + (
                        (rates * batch.luck[some]).sum(1) - surprises[some]
                    ) ** 2
                    self._step(1, errors.mean())
                is_real = batch.priors[part] > -1e3
                scores = batch.priors[part].masked_scatter(
                    is_real, self.policy(batch.features[part][is_real])[:, 0] + batch.priors[part][is_real]
                )
                logs, taken = scores.log_softmax(1), batch.taken[part, None]
                ratio = (logs.gather(1, taken).exp() / batch.chances[part].gather(1, taken))[:, 0]
                gain = torch.min(ratio * advantages[part], ratio.clamp(1 / CLIP, CLIP) * advantages[part])
                entropy = -(logs.exp() * logs).sum(1).mean()
                # The critic has a head start.
                if self.rounds >= 2:
                    self._step(0, -gain.mean() - CURIOSITY * left * entropy)
        self.rounds += 1
        for mean, latest in zip(self.average.parameters(), self.policy.parameters(), strict=True):
            mean.data.lerp_(latest.data, 1 / AVERAGED)
        drift = float((ratio - 1 - ratio.log()).mean().detach())
        return f"{len(order)} choices, spread {spread:.3f}, entropy {entropy.item():.2f}, drift {drift:.4f}"

    def _step(self, which: int, loss: Tensor) -> None:
        self.steps[which].zero_grad()
        loss.backward()
        self.steps[which].step()

    def save(self, path: Path) -> None:
        first, bias, output = _weights(self.average)
        rows = zip((*NAMES, "bias", "output"), (*first, bias, output), strict=True)
        lines = (f'"{name}": {json.dumps([round(float(each), 3) for each in row])}' for name, row in rows)
        path.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


def main(folder: str, rounds: str) -> None:
    files, state = sorted(Path(folder).glob("*.yaml")), Path(folder, "state.pt")
    with multiprocessing.Pool() as pool:
        torch.manual_seed(0)
        learning = torch.load(state, weights_only=False) if state.exists() else Learning(2 * len(files))
        while learning.rounds < int(rounds):
            start, first, weights = time.monotonic(), learning.rounds * GAMES, _weights(learning.policy)
            seats = [game % (2 * len(files)) for game in range(first, first + GAMES)]
            jobs = [(files[seat // 2], seat % 2, first + n, weights) for n, seat in enumerate(seats)]
            played = zip(pool.starmap(episode, jobs, 10), seats, strict=True)
            episodes, seats = map(list, zip(*(each for each in played if each[0].choices), strict=True))
            middle = time.monotonic()
            report = learning.learn(episodes, seats, learning.rounds / int(rounds))
            won = np.mean([each.won for each in episodes])
            print(
                f"{learning.rounds}: won {won:.1%}, {report}, {middle - start:.0f} + {time.monotonic() - middle:.0f} s",
                flush=True,
            )
            torch.save(learning, state)
            learning.save(Path(folder, "weights.json"))


if __name__ == "__main__":
    main(*sys.argv[1:])
