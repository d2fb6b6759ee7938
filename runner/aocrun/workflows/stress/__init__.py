"""`aoc stress`. It starts in `hunt`, which uses the other modules in this order.

- `contenders` says who is compared with whom, and makes their jobs.
- `supply` makes the trials: the inputs to try.
- `judging` runs trials, and `doubts` weighs answers that were read from printed text.
- `shrinker` runs ever smaller trials, whose texts `shrinking` proposes.
- `keeping` saves a finding.

`trials` has the values that pass between them.
"""
