"""`aoc stress`. It starts in `hunt`, which uses the other modules in this order.

- `contenders` says who is compared with whom, and makes their jobs.
- `supply` makes the trials: the inputs to try.
- `judging` runs trials, and `doubts` weighs answers that were read from printed text.
- `shrinker` runs ever smaller trials. `deleting` proposes their texts, within what `forms` allows,
  and `shrinking` takes the finer steps.
- `gaps` words the faults that keep a run with no finding from passing.
- `keeping` saves a finding.

With `--against` it starts in `against`: `others` copies the other solution, and `rehearsal` tries
it on the examples.

`trials` has the values that pass between them.
"""
